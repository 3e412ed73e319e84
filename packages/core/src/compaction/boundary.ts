import { makeId } from '../log/ids.ts';
import type { Compaction } from './compaction.ts';
import type { Ledger } from './ledger/ledger.ts';

/** `words`: only what a user wrote beside tool results. A number: clipped to about that many characters. */
export type Size = 'whole' | 'stub' | 'words' | number;

/** Why a compaction kept an item as it did. */
export type Ground =
  | 'instruction'
  | 'provider-summary'
  | 'opener'
  | 'pin'
  | 'request'
  | 'score'
  | 'unit'
  | 'short'
  | 'spare-room'
  | 'budget'
  | 'oversize';

export type Placement = readonly [seq: number, ground: Ground, size: Size];

/** What stands for the part of a branch that has left the prompt. */
export interface Digest {
  readonly summary: string;
  readonly ledger?: Ledger | undefined;
  /** Set when there was room for less. The full texts carry on to the next compaction. */
  readonly shownSummary?: string | undefined;
  readonly shownLedger?: string | undefined;
}

/** What a compaction decides. Items are referred to by `seq`, and 0 means none. */
export interface Cut extends Digest {
  /** The summary covers the branch up to here. */
  readonly through: number;
  /** The last item that went into the digest. The cut holds on every branch that has this item. */
  readonly reach: number;
  /** The head at the time. */
  readonly head: number;
  readonly opener: number;
  /** A message of tool results whose words are the user's latest, and are never shortened. */
  readonly spoken: number;
  /** Up to `through`, all that stay in the prompt; after it, only those that are clipped. */
  readonly placed: readonly Placement[];
  /** Items that left for want of room, and not for their score. */
  readonly crowdedOut: readonly number[];
  readonly uses: readonly (readonly [seq: number, uses: number])[];
  /** The summary also covers another session's conversation. */
  readonly carried?: true | undefined;
  readonly flash?: true | undefined;
}

export interface Boundary extends Cut {
  readonly seq: number;
  readonly previous: number;
  /** It served one request, and never was the session's. */
  readonly aside?: boolean;
  /** Its texts were made from an item that has been erased. They are gone, and it never takes effect again. */
  readonly erased?: true;
  /** The first pack that could have used it. */
  readonly firstPack: number;
  readonly createdAt: number;
  readonly trigger: Compaction['trigger'];
  readonly method: Compaction['method'];
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  readonly durationMs: number;
}

export function shownTexts(digest: Digest): { summary: string; ledger: string } {
  return {
    summary: digest.shownSummary ?? digest.summary,
    ledger: digest.shownLedger ?? digest.ledger?.text ?? '',
  };
}

export function toCompaction(boundary: Boundary, key: string): Compaction {
  const { seq, createdAt, trigger, method, tokensBefore, tokensAfter, durationMs, through } = boundary;
  return {
    id: makeId(key, 'summary', seq),
    createdAt: new Date(createdAt),
    trigger,
    flash: boundary.flash === true,
    method,
    tokensBefore,
    tokensAfter,
    durationMs,
    ...shownTexts(boundary),
    throughSeq: through,
  };
}
