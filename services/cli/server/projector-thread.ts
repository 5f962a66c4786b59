// The thread on which a server of the full deployment projects. It is bundled apart, as dist/projector-thread.js.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { kyselyOver } from '@statetrail/eventstore-client/database/kysely-over';
import { postgres } from '@statetrail/eventstore-client/database/postgres';
import { LocalTurns } from '@statetrail/projector/turns/local-turns';
import { offerTurns } from '@statetrail/projector/turns/thread-turns';
import { type PolicySources, policyOf } from '../policy.ts';

export interface ThreadData {
  readonly databaseUrl: string;
  /** What the server read at its start. The files may have changed since. */
  readonly sources: PolicySources;
}

const { databaseUrl, sources }: ThreadData = workerData;
// A database that was replaced is the main thread's to notice.
const db = kyselyOver(postgres(databaseUrl, () => {}));
offerTurns(new LocalTurns(db, await policyOf(sources)), parentPort as MessagePort);
