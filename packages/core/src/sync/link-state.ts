import type { Fingerprints, Position } from './protocol.ts';

/** In the device's numbers. */
export interface Pointers {
  readonly head: number;
  readonly pins: readonly number[];
}

/** What a device remembers of one session on one remote. */
export interface LinkState {
  readonly localKey: string;
  remoteKey?: string | undefined;
  /** The remote's version when all of it was last pulled. */
  version?: number | undefined;
  /** How many pushes have been answered. A pull that one has overtaken is out of date. */
  pushes: number;
  /** Up to here the other side has everything, counted in the sender's numbers. */
  pulled: Position;
  pushed: Position;
  /** The latest item that both have. A side that lacks it has been restored from a backup. */
  anchor?: { readonly local: number; readonly remote: number; readonly time: number } | undefined;
  /** The remote as last known: the base of the three-way merges. */
  base: Pointers;
  settings: Fingerprints;
  /** What a push without an answer may have made of `base`. */
  unanswered?: Pointers | undefined;
}
