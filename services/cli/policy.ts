import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Policy } from '@statetrail/invariants/analysis';
import { builtinCatalog } from '@statetrail/schemas/catalog/builtin';
import { readText } from './read-text.ts';
import type { Settings } from './settings.ts';

interface Source {
  readonly path: string;
  readonly text: string;
}

/** The user's own files, of which another thread can make the same policy. */
export interface PolicySources {
  readonly catalog: Source | undefined;
  readonly rules: Source | undefined;
}

/** `fingerprint` changes with the user's rules, which tells a store to judge its history again. */
export type LoadedPolicy = Policy & { readonly fingerprint: string; readonly sources: PolicySources };

/** The catalog and rules in force. */
export async function loadPolicy({ dataFolder, catalogFile, rulesFile }: Settings): Promise<LoadedPolicy> {
  const read = async (given: string | undefined, name: string, what: string): Promise<Source | undefined> => {
    const path = given ?? [join(dataFolder, name)].find(existsSync);
    return path ? { path, text: await readText(path, what) } : undefined;
  };
  return policyOf({
    catalog: await read(catalogFile, 'catalog.yaml', 'the catalog'),
    rules: await read(rulesFile, 'rules.yaml', 'the rules file'),
  });
}

/** The parsers are slow to load, so only a file that is there loads one. */
export async function policyOf(sources: PolicySources): Promise<LoadedPolicy> {
  const { catalog, rules } = sources;
  return {
    sources,
    catalog: catalog ? await catalogOf(catalog) : builtinCatalog,
    ...(rules ? await rulesOf(rules) : { fingerprint: '' }),
  };
}

async function catalogOf({ path, text }: Source): Promise<Policy['catalog']> {
  const { parseCatalog } = await import('@statetrail/schemas/catalog/parse-catalog');
  return parseCatalog(text, path);
}

async function rulesOf({ path, text }: Source): Promise<Pick<LoadedPolicy, 'userRules' | 'fingerprint'>> {
  const { parseRules } = await import('@statetrail/invariants/user-rules/parse-rules');
  const lines = text.replaceAll('\r\n', '\n');
  return { userRules: parseRules(lines, path), fingerprint: createHash('sha256').update(lines).digest('hex') };
}
