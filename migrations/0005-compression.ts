import { type Kysely, sql } from 'kysely';

/** Long bodies are compressed as they are stored, and LZ4 does that several times faster. A build without it keeps its own. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`do $$ begin
    alter table ledger_events alter body set compression lz4;
    alter table projected_resources alter body set compression lz4;
  exception when feature_not_supported then null;
  end $$`.execute(db);
}
