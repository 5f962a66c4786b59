/** Any JSON value. Integers past 2^53 are held as strings, so that none is rounded. */
export type Value = null | boolean | number | string | Value[] | Attributes;

/** A resource's attributes, nested as in a version 4 state. Old states and logs give every scalar as a string. */
export interface Attributes {
  [name: string]: Value;
}

/** Stands where a plan cannot know the value yet. */
export const UNKNOWN = '(known after apply)';

/** Stands where Terraform itself printed a mask, so that the value never reached us. */
export const MASKED = '(sensitive value)';

/**
 * Stands for a list member that a diff did not show. A list that holds it is incomplete: within the list it keeps
 * one member's place, and at the end it stands for any number of further members, or none.
 */
export const HIDDEN = '(unchanged)';

/** What replaces a secret. Equal secrets have equal digests, so a change of password stays visible. */
export function secretDigest(hex: string): string {
  return `(secret ${hex})`;
}

export function isSecretDigest(value: Value | undefined): value is string {
  return typeof value === 'string' && /^\(secret [0-9a-f]+\)$/.test(value);
}

export function isValue(value: unknown): value is Value {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  return value === null || Object.values(value).every(isValue);
}

export function isAttributes(value: unknown): value is Attributes {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Several times quicker than `isDeepStrictEqual`, and it stops at the parts that two versions share. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  const names = Object.keys(a);
  if (names.length !== Object.keys(b).length || Array.isArray(a) !== Array.isArray(b)) return false;
  return names.every((name) => sameJson(a[name as keyof object], b[name as keyof object]));
}
