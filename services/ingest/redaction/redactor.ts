import type { Catalog } from '@statetrail/schemas/catalog/catalog';
import type { ResourceType } from '@statetrail/schemas/catalog/resource-type';
import type { StateObject } from '@statetrail/schemas/events/state';
import { type Attributes, isAttributes, type Value } from '@statetrail/schemas/values';
import { memberOf, wellFormed } from '../json.ts';
import { mapMembers } from '../map-members.ts';
import type { Draft } from '../reading.ts';
import { referencesIn } from './cloud-references.ts';
import { embeddedSecrets } from './embedded-secrets.ts';
import { type DraftMapper, mapDraft, typeAt } from './map-draft.ts';
import { isSecretName } from './secret-names.ts';
import { isDistinctive, isPlaceholder, type Secrets } from './secrets.ts';

const ATTRIBUTE_NAME = /^[a-z]{1,20}\d?(?:_[a-z\d]{1,20}){0,20}$/;

/**
 * Redacts the drafts of one call in two passes, since a copy may come before its original: `survey` each, then
 * `redact` each. What Terraform marks is concealed by the readers, through the same `Secrets`.
 */
export class Redactor {
  /**
   * The ids of things in the cloud. One that reaches a resource through a sensitive output is marked there, though
   * its owner shows it in clear; hiding it would only cut the attachment in two.
   */
  readonly #cloudIds = new Set<string>();
  /** Other names by which attachments join, such as self links. They may contain a secret, but not be one. */
  readonly #references = new Set<string>();
  /** Secrets by name or by the catalog, which stay so even if something has them for an id. */
  readonly #named = new Set<string>();
  /** Consecutive state versions share most of their attribute maps. */
  readonly #surveyed = new WeakMap<Attributes, Attributes>();
  readonly #redacted = new WeakMap<Attributes, Attributes>();
  /** The same few keys come in every object of a type. */
  readonly #plainKeys = new Set<string>();
  /** What adds to `#cloudIds` and `#references`. Most calls never ask what is public, so it is put off until one does. */
  readonly #notes: (() => void)[] = [];
  #trust: 'none' | 'given' | 'withdrawn' = 'none';

  constructor(
    private readonly catalog: Catalog,
    private readonly secrets: Secrets,
  ) {}

  /** Conceals what the catalog or a name calls secret, and notes all that the second pass has to know. */
  survey(draft: Draft): Draft {
    return mapDraft(draft, this.#surveyor);
  }

  /** Hides the copies. */
  redact(draft: Draft): Draft {
    return mapDraft(draft, this.#hider);
  }

  /** Says that these objects are on record, and so are redacted as far as was known then. */
  trust(record: Iterable<StateObject>): void {
    this.#notes.push(() => {
      for (const { address, id } of record) if (id !== null) this.#noteId(id, typeAt(address));
    });
    this.#trust = 'given';
  }

  /**
   * For a call that has shown a secret: notes which names on record are public, and takes back the trust, since the
   * record may hold a copy.
   */
  reviewRecord(record: Iterable<StateObject>): void {
    for (const { address, id, attributes } of record) {
      const type = typeAt(address);
      if (id !== null) this.#noteId(id, type);
      if (this.#trust === 'given') this.#noteReferences(attributes, type === null ? {} : this.catalog.type(type));
    }
    this.#trust = 'withdrawn';
  }

  /** Says that a resource of this type has this id. */
  #noteId(id: string, type: string | null): void {
    const entry = type === null ? undefined : this.catalog.type(type);
    if (entry?.claims?.length || entry?.showCommand) this.#cloudIds.add(id);
  }

  newDigests(): string[] {
    return this.secrets.newDigests(this.#isPublic);
  }

  readonly #isPublic = (text: string): boolean => {
    if (this.#notes.length > 0) for (const note of this.#notes.splice(0)) note();
    return this.#cloudIds.has(text) ? !this.#named.has(text) : this.#references.has(text) && !this.secrets.has(text);
  };

  readonly #surveyor: DraftMapper = {
    attributes: (attributes, type) =>
      cached(this.#surveyed, attributes, () => {
        let value: Value = attributes;
        const entry: ResourceType = type === null ? {} : this.catalog.type(type);
        this.#notes.push(() => this.#noteReferences(attributes, entry));
        for (const path of entry.secrets ?? []) value = this.#concealPath(value, path.split('.'));
        return this.#surveyValue(value);
      }),
    value: (value) => value,
    id: (id, type) => {
      this.#noteId(id, type);
      return this.#surveyText(id);
    },
    prose: (text) => {
      let prose = text;
      for (const secret of new Set(embeddedSecrets(text))) {
        this.#concealNamed(secret);
        if (!isDistinctive(secret)) prose = replaceAssigned(prose, secret, this.secrets.shown(secret));
      }
      return prose;
    },
    revisitsRecord: () => false,
  };

  readonly #hider: DraftMapper = {
    attributes: (attributes) => cached(this.#redacted, attributes, () => this.#hide(attributes)),
    value: (value) => this.#hideText(value),
    id: (id) => this.#hideText(id),
    prose: (text) => wellFormed(this.secrets.scrub(text, this.#isPublic)),
    revisitsRecord: () => this.#trust === 'withdrawn',
  };

  readonly #concealNamed = (value: Value): Value => {
    if (typeof value === 'string') this.#named.add(this.secrets.clearOf(value) ?? value);
    return typeof value === 'object' ? mapMembers(value, this.#concealNamed) : this.secrets.conceal(value);
  };

  #noteReferences(attributes: Attributes, entry: ResourceType): void {
    for (const reference of referencesIn(attributes, entry)) this.#references.add(reference);
  }

  /** A dotted path of the catalog leads through any lists on its way. */
  #concealPath(value: Value, path: readonly string[]): Value {
    if (path.length === 0) return this.#concealNamed(value);
    return mapMembers(value, (member, name) => {
      if (name === undefined) return this.#concealPath(member, path);
      return name === path[0] ? this.#concealPath(member, path.slice(1)) : member;
    });
  }

  #surveyText(text: string): string {
    const inside = embeddedSecrets(text);
    for (const secret of inside) this.#concealNamed(secret);
    return inside.length > 0 ? this.secrets.digest(text) : text;
  }

  #surveyValue(value: Value, name?: string): Value {
    if (typeof value === 'string') {
      return name !== undefined && isSecretName(name, value) ? this.#concealNamed(value) : this.#surveyText(value);
    }
    if (typeof value !== 'object' || value === null) return value;
    // In `{name: "DB_PASSWORD", value: "…"}`, the name of the value is a value itself.
    const label =
      memberOf(value, 'value') === undefined ? undefined : (memberOf(value, 'name') ?? memberOf(value, 'key'));
    return mapMembers(value, (member, key = name) =>
      this.#surveyValue(member, key === 'value' && typeof label === 'string' ? label : key),
    );
  }

  #hideText(text: string): string {
    if (isPlaceholder(text)) {
      const clear = this.secrets.clearOf(text);
      if (clear === undefined) return text;
      return this.#isPublic(clear) ? clear : this.secrets.shown(clear);
    }
    return this.secrets.isCopy(text) && !this.#isPublic(text) ? this.secrets.shown(text) : wellFormed(text);
  }

  readonly #hide = (value: Value): Value => {
    if (typeof value === 'string') return this.#hideText(value);
    if (typeof value === 'number') return this.secrets.isCopy(`${value}`) ? this.#hideText(`${value}`) : value;
    const hidden = mapMembers(value, this.#hide);
    if (!isAttributes(hidden) || Object.keys(hidden).every(this.#isPlainKey)) return hidden;
    return Object.fromEntries(Object.entries(hidden).map(([key, member]) => [this.#hideKey(key), member]));
  };

  readonly #isPlainKey = (key: string): boolean => {
    if (this.#plainKeys.has(key)) return true;
    if (this.#hideKey(key) !== key) return false;
    this.#plainKeys.add(key);
    return true;
  };

  /** A map's key can be a copy too. An attribute's name is not, even if somebody's password is `password`. */
  #hideKey(key: string): string {
    return ATTRIBUTE_NAME.test(key) ? key : this.#hideText(key);
  }
}

function cached(cache: WeakMap<Attributes, Attributes>, attributes: Attributes, map: () => Value): Attributes {
  const mapped = cache.get(attributes) ?? map();
  if (!isAttributes(mapped)) throw new TypeError('Redaction keeps the shape of a value.');
  cache.set(attributes, mapped);
  return mapped;
}

/** A short secret is replaced only where it stands as a value, since elsewhere the same letters are just a word. */
function replaceAssigned(text: string, secret: string, shown: string): string {
  let replaced = text;
  for (const lead of ['=', '"', "'", ':']) replaced = replaced.replaceAll(lead + secret, lead + shown);
  return replaced;
}
