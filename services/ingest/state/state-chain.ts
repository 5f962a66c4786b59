import { createHash } from 'node:crypto';
import { compareText } from '@statetrail/schemas/event-order';
import type { StateObject, StateVersion } from '@statetrail/schemas/events/state';
import { objectKey } from '@statetrail/schemas/state-content';
import { type Attributes, isAttributes, type Value } from '@statetrail/schemas/values';
import type { LatestState } from '../knowledge.ts';
import { mapMembers } from '../map-members.ts';
import type { WholeState } from '../reading.ts';

/** The most differences between a version and a full copy. It trades the size of the record for the cost of a read. */
export const LONGEST_CHAIN = 256;

const digests = new WeakMap<Attributes, string>();
const fingerprints = new WeakMap<StateObject, string>();

function hasSortedKeys(object: Attributes): boolean {
  let last = '';
  for (const key in object) {
    if (key < last) return false;
    last = key;
  }
  return true;
}

/** Terraform writes its keys in order, so this rarely copies anything. */
function withSortedKeys(value: Value): Value {
  const sorted = mapMembers(value, withSortedKeys);
  if (!isAttributes(sorted) || hasSortedKeys(sorted)) return sorted;
  return Object.fromEntries(Object.entries(sorted).sort(([a], [b]) => compareText(a, b)));
}

function digestOf(attributes: Attributes): string {
  let digest = digests.get(attributes);
  if (digest === undefined) {
    digest = createHash('sha256')
      .update(JSON.stringify(withSortedKeys(attributes)))
      .digest('base64');
    digests.set(attributes, digest);
  }
  return digest;
}

/** Equal for objects that say the same, wherever they stood in their files. */
function fingerprintOf(object: StateObject): string {
  let fingerprint = fingerprints.get(object);
  if (fingerprint === undefined) {
    fingerprint = JSON.stringify([objectKey(object), object.id, object.tainted, digestOf(object.attributes)]);
    fingerprints.set(object, fingerprint);
  }
  return fingerprint;
}

function saysTheSame(old: StateObject | undefined, object: StateObject): boolean {
  if (old === object) return true;
  return (
    old?.id === object.id && old.tainted === object.tainted && digestOf(old.attributes) === digestOf(object.attributes)
  );
}

function inOrder(objects: readonly StateObject[]): StateObject[] {
  return objects.toSorted((a, b) => compareText(objectKey(a), objectKey(b)));
}

/** Turns the whole states of one call into differences, each from the last version that is sure to be on record. */
export class StateChain {
  /** Of a hash that comes twice, an archive finds the first version, so its depth is the one that counts. */
  readonly #depths = new Map<string, number>();
  #base: LatestState | null;

  constructor(latest: LatestState | null) {
    this.#base = latest;
    if (latest) this.#depths.set(latest.hash, latest.depth);
  }

  /** What the next version would rest on. */
  get latest(): LatestState | null {
    return this.#base;
  }

  /**
   * A repeat is dropped by the store, and what was stored in its place may have been redacted otherwise. So nothing
   * may rest on it.
   */
  add({ objects, ...header }: WholeState, isRepeat: boolean): StateVersion {
    const base = this.#base;
    const content = new Map<string, StateObject>();
    for (const object of inOrder(objects)) content.set(objectKey(object), object);

    const put: StateObject[] = [];
    let fingerprint = '';
    let dropped = base?.content.size ?? 0;
    content.forEach((object, key) => {
      const old = base?.content.get(key);
      if (old) dropped -= 1;
      if (!saysTheSame(old, object)) put.push(object);
      fingerprint += fingerprintOf(object);
    });
    const hash = createHash('sha256').update(fingerprint).digest('hex');
    const rests = base && (base.hash === hash || (base.depth < LONGEST_CHAIN && put.length * 2 <= content.size));

    if (!isRepeat) {
      const depth = this.#depths.get(hash) ?? (rests ? base.depth + 1 : 0);
      this.#depths.set(hash, depth);
      this.#base = { hash, content, depth };
    }
    if (!rests) return { ...header, hash, base: null, put: [...content.values()], drop: [] };
    const drop = dropped === 0 ? [] : [...base.content.keys()].filter((key) => !content.has(key)).sort(compareText);
    return { ...header, hash, base: base.hash, put, drop };
  }
}
