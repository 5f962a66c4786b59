import { createHmac, randomBytes } from 'node:crypto';
import type { EventStore, Indexer, Writer } from '@statetrail/eventstore-client/event-store';
import type { TokenTable } from '@statetrail/migrations/tables/state-store';
import { StatetrailError } from '@statetrail/schemas/errors';
import type { TokenGrant } from '@statetrail/schemas/events/access';
import { INSTALLATION_WORKSPACE } from '@statetrail/schemas/installation';
import type { Token } from '@statetrail/schemas/routes/access';
import type { Keys } from '@statetrail/state-store/keys';
import { type Stamp, serverEvent } from '@statetrail/state-store/server-event';
import type { Caller } from '../caller.ts';

/** 96 bits. The hash is keyed, so a guess can only be tried by asking a server. */
const ID_LENGTH = 24;

/** The prefix lets a secret scanner find a token that leaked. */
export function newToken(): string {
  return `stt_${randomBytes(32).toString('base64url')}`;
}

function actorOf({ id, name }: TokenTable): string {
  return name === null ? `token:${id}` : `${name} (token:${id})`;
}

function describe(row: TokenTable): Token {
  const { created_at: createdAt, created_by: createdBy, expires_at: expiresAt, revoked_at: revokedAt, ...grant } = row;
  return { ...grant, actor: actorOf(row), createdAt, createdBy, expiresAt, revokedAt };
}

export const indexTokens: Indexer = async (db, { workspace, events }) => {
  if (workspace !== INSTALLATION_WORKSPACE) return;
  for (const { type, data, time, actor } of events) {
    if (type === 'statetrail.token.created.v1') {
      const { expiresAt, ...grant } = data;
      await db
        .insertInto('tokens')
        .values({ ...grant, expires_at: expiresAt, created_at: time, created_by: actor })
        .execute();
    } else if (type === 'statetrail.token.revoked.v1') {
      await db.updateTable('tokens').set({ revoked_at: time }).where('id', '=', data.id).execute();
    }
  }
};

/** A token's id is its keyed hash, and nothing else of it is stored. Without the key file, no row can be forged either. */
export class Tokens {
  readonly #key: Buffer;

  constructor(
    private readonly events: EventStore,
    keys: Keys,
  ) {
    this.#key = keys.derive('token-id');
  }

  /**
   * Asks the database every time, so that a revocation holds at once on every server. Every request starts here, so
   * this is also where it waits if the database may have been set back.
   */
  async authenticate(token: string): Promise<Caller> {
    await this.events.caughtUp();
    const row = await find(this.events, this.#idOf(token));
    if (!row) throw new StatetrailError('unauthenticated', 'This server does not know the token.');
    if (row.revoked_at)
      throw new StatetrailError('unauthenticated', `Token ${row.id} was revoked at ${row.revoked_at}.`);
    if (row.expires_at && row.expires_at <= new Date().toISOString()) {
      throw new StatetrailError('unauthenticated', `Token ${row.id} expired at ${row.expires_at}.`);
    }
    return { actor: actorOf(row), role: row.role, workspaces: row.workspace, pipeline: row.pipeline };
  }

  /** Puts a token on the record. One that is there already stays as it is, even if revoked. */
  grant(token: string, grant: Omit<TokenGrant, 'id'>, stamp: Stamp): Promise<Token> {
    const id = this.#idOf(token);
    return this.events.write(INSTALLATION_WORKSPACE, async (writer) => {
      if (!(await find(writer, id))) {
        await writer.append([serverEvent('token.created', { id, ...grant }, { ...stamp, time: writer.now })]);
      }
      return describe(await get(writer, id));
    });
  }

  revoke(id: string, stamp: Stamp): Promise<Token> {
    return this.events.write(INSTALLATION_WORKSPACE, async (writer) => {
      const { name, revoked_at } = await get(writer, id);
      if (!revoked_at)
        await writer.append([serverEvent('token.revoked', { id, name }, { ...stamp, time: writer.now })]);
      return describe(await get(writer, id));
    });
  }

  async list(): Promise<Token[]> {
    const rows = await this.events.db.selectFrom('tokens').selectAll().orderBy('created_at').orderBy('id').execute();
    return rows.map(describe);
  }

  #idOf(token: string): string {
    return createHmac('sha256', this.#key).update(token).digest('hex').slice(0, ID_LENGTH);
  }
}

function find({ db }: Pick<EventStore, 'db'>, id: string): Promise<TokenTable | undefined> {
  return db.selectFrom('tokens').selectAll().where('id', '=', id).executeTakeFirst();
}

async function get(writer: Writer, id: string): Promise<TokenTable> {
  const row = await find(writer, id);
  if (row) return row;
  // What was given is not repeated: it may be a token, pasted in place of its id.
  throw new StatetrailError('not-found', 'No token has that id. "statetrail token list" shows the ids.');
}
