import type { EvidenceEvent } from '@statetrail/schemas/events/event';
import type { StateObject, StateVersion } from '@statetrail/schemas/events/state';
import type { ObjectSet } from './state/object-set.ts';

type Payload<Event> = Event extends EvidenceEvent ? Pick<Event, 'type' | 'data'> : never;

/** A whole state as a reader finds it. It is redacted before it becomes a difference from its base. */
export interface WholeState extends Pick<StateVersion, 'serial' | 'lineage' | 'toolVersion' | 'outputs'> {
  readonly objects: StateObject[];
  /** Of one that came as a difference: the objects on record that it holds too, where `objects` has no other. */
  readonly kept?: ObjectSet;
}

export type GivenEnvelope = Pick<EvidenceEvent, 'id' | 'source'> &
  Partial<Pick<EvidenceEvent, 'subject' | 'timeinferred' | 'place' | 'run' | 'claimedactor' | 'file' | 'line'>>;

/** An event as a reader finds it: in clear, and with no id, place or settled time yet. */
export type Draft = (
  | Payload<Exclude<EvidenceEvent, { type: 'statetrail.state.recorded.v1' }>>
  | { type: 'statetrail.state.recorded.v1'; data: WholeState }
) & {
  /** The time that the input states, in milliseconds since 1970. */
  readonly time?: number;
  /** Where it states none: the seconds since the start of the file, as far as the elapsed times in it tell. */
  readonly offsetSeconds?: number;
  /** Which run of this input it belongs to, counted from 0. */
  readonly run?: number;
  /** The id that the cloud gave the record, which makes it one event in whichever file it comes. */
  readonly recordId?: string;
  readonly line?: number;
  /** What an input that is already an event says of itself. It outranks whatever would be derived. */
  readonly envelope?: GivenEnvelope;
};

/** All that a reader makes of one input. */
export interface Reading {
  /** The format, as users see it: `state`, `plan`, `console`, `ec2-volumes` and so on. */
  readonly kind: string;
  /** In the order in which they happened. */
  readonly drafts: readonly Draft[];
  /** Set for an audit log, whose times say nothing of the files around it. */
  readonly datesNoNeighbour?: true;
  /** Ranges of lines, both ends included, that were passed over. */
  readonly skipped?: readonly (readonly [number, number])[];
}
