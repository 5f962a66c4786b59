import { rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { LIMITS, type LimitName } from '@statetrail/ingest/limits';
import { CLI, Installation } from '../installation.ts';
import { median, runNode } from '../measure.ts';
import type { Row } from '../result.ts';

const ROUNDS = 5;
const ALLOWED = { s: 2, MiB: 1024 };
/** Just within `input-size`, so that all of it is read before another limit shows. */
const LARGE = LIMITS['input-size'] - 2 ** 20;

function repeated(piece: string, bytes = LARGE): Buffer {
  return Buffer.alloc(bytes - (bytes % Buffer.byteLength(piece)), piece);
}

const listOf = (member: string): Buffer => Buffer.concat([Buffer.from('['), repeated(`${member},`), Buffer.from('0]')]);

const INPUTS: readonly { limit: LimitName; make: () => Buffer }[] = [
  { limit: 'input-size', make: () => repeated(' ', 2 ** 30) },
  { limit: 'nesting', make: () => repeated('[') },
  { limit: 'json-values', make: () => listOf('0') },
  { limit: 'long-integers', make: () => listOf('12345678901234567890') },
  { limit: 'lines', make: () => repeated('a line\n') },
  { limit: 'line-length', make: () => repeated('x') },
  { limit: 'line-length', make: () => repeated('é') },
];

/** The worst of `check` refusing an input past each limit, plain and as gzip. */
export const limits: Row = async (lab) => {
  const env = Installation.embedded(lab).environment;
  const costs: (typeof ALLOWED)[] = [];
  for (const { limit, make } of INPUTS) {
    const plain = make();
    for (const bytes of [plain, gzipSync(plain, { level: 1 })]) {
      const file = lab.newFile('input', bytes);
      const runs = [];
      for (let round = 0; round < ROUNDS; round++) {
        runs.push(await runNode([CLI, 'check', file], { env, refusal: `past the ${limit} limit` }));
      }
      rmSync(file);
      costs.push({
        s: median(runs.map(({ seconds }) => seconds)),
        MiB: Math.max(...runs.map(({ mebibytes }) => mebibytes)),
      });
    }
  }
  return (['s', 'MiB'] as const).map((unit) => ({
    work: `refusal of an input past a limit, the worst of ${costs.length}`,
    unit,
    measured: Math.max(...costs.map((cost) => cost[unit])),
    reference: { name: 'limit', value: ALLOWED[unit] },
    target: { atMost: 1 },
  }));
};
