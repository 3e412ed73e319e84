import type { Total } from '../costs/charge.ts';
import { isEncrypted } from '../encryption/envelope.ts';
import { TierlineError } from '../errors.ts';
import type { Template } from '../json/template.ts';
import type { Uses } from '../recall/uses.ts';
import type { IndexTotals } from '../search/shelf.ts';
import type { LinkState } from '../sync/link-state.ts';
import type { SharedSetting } from '../sync/shared-settings.ts';
import type { Calibration } from '../tokens/calibration.ts';
import type { Erasure } from './erasure.ts';

/** The version of everything that core stores: this state and each stream's records. */
export const FORMAT_VERSION = 1;

/** The last two belong to projects alone. */
export const STREAMS = [
  'piece',
  'item',
  'boundary',
  'memory',
  'pack',
  'change',
  'charge',
  'checkpoint',
  'fork',
  'receipt',
  'journal',
  'file',
  'chunk',
] as const;
export type Stream = (typeof STREAMS)[number];
export type Counts = Readonly<Record<Stream, number>>;

export const NO_RECORDS = Object.fromEntries(STREAMS.map((stream) => [stream, 0])) as Counts;

/** Signed reasoning that may no longer be sent. The numbers only rise. */
export interface ReasoningState {
  /** Items up to here were produced behind a prefix that has since changed. */
  readonly stale: number;
  /** Items up to here are sent without reasoning. Follows `stale` whenever a model minds. */
  readonly stripped: number;
  /** Replies that lost their reasoning in mid-turn. Their rounds are sent as quoted text. */
  readonly quoted: readonly number[];
}

/** The messages of a reply that is still arriving, each with its neutral form. */
export interface Draft {
  readonly format: string;
  readonly messages: readonly (readonly [raw: unknown, message: Template])[];
}

/** A pack that still awaits its reply. */
export interface OpenPack {
  readonly seq: number;
  readonly head: number;
  readonly turn: number;
  readonly at: number;
  readonly model?: string | undefined;
  readonly draft?: Draft | undefined;
}

/** The most that a model takes, as an overflow has shown. */
export interface Ceiling {
  readonly model: string;
  readonly tokens: number;
  /** It holds only until the next reply. */
  readonly once?: boolean | undefined;
}

/** A session that this one was forked from. */
export interface Ancestor {
  readonly key: string;
  /** How many items it had when the next in line left it. A carried summary may tell of any of them. */
  readonly items: number;
  /** Where it stood, when the next in line was made from its task. */
  readonly task?: { readonly head: number; readonly boundary: number } | undefined;
  /** How much of each stream is inherited from it, under the same numbers. */
  readonly counts: Partial<Counts>;
  /** Those records are read from it. Otherwise an import has copied them. */
  readonly isShared: boolean;
}

/** Everything about a session that changes. Records are referred to by `seq`, and 0 means none. */
export interface SessionState {
  readonly version: number;
  createdAt?: number | undefined;
  /** For people. The id stands in for it. */
  name?: string | undefined;
  archived?: true | undefined;
  /** The highest `seq` of each stream. Only `checkpoint`, `fork` and `journal` have gaps. */
  counts: Counts;
  indexed?: Readonly<Partial<Record<Stream, IndexTotals>>>;
  head: number;
  /** The last pack that was not an aside. */
  lastPack: number;
  boundary: number;
  reasoning: ReasoningState;
  /** Each is the pinned item, then the rest of its unit. */
  pins: readonly (readonly number[])[];
  /** Pins on other branches. */
  shelvedPins: readonly (readonly number[])[];
  /** Passing context in the prompt: the item that it follows, and the piece with its text. */
  passing: readonly (readonly [item: number, piece: number])[];
  /** The same for recall blocks. */
  recalls?: readonly (readonly [item: number, piece: number])[] | undefined;
  /** The request that automatic recall last searched for. */
  recalledFor?: number | undefined;
  uses?: Uses | undefined;
  /** The key under which the project's files and memories are stored. */
  projectKey?: string | undefined;
  /** It has left a project, which its packs may still quote. */
  moved?: true | undefined;
  pinnedFiles?: readonly string[] | undefined;
  /** How far each stream has vectors, and whose they are. */
  embedded?:
    | { readonly embedder: string; readonly through: Readonly<Partial<Record<Stream, number>>> }
    | undefined;
  open: readonly OpenPack[];
  /** A pack that was open at a reset or a restore. Its reply belongs to the branch that was left. */
  abandonedPack?: number | undefined;
  budget?: number | undefined;
  /** `lastPack` when the budget last changed. */
  budgetSetAt?: number | undefined;
  model?: string | undefined;
  goal?: string | undefined;
  calibrations?: readonly Calibration[] | undefined;
  ceilings?: readonly Ceiling[] | undefined;
  spent?: readonly Total[] | undefined;
  spendingLimit?: number | undefined;
  /** The piece with a model's summary that no request has used yet. */
  readySummary?: number | undefined;
  /** When the summarizer was last called, or last failed. */
  summarizedAt?: number | undefined;
  /** The latest pack that the host sent back as its history. */
  adoptedPack?: number | undefined;
  /** The host's last array was only the end of the conversation. */
  hostTrims?: true | undefined;
  /** How many items the last `history: 'new'` call logged, if sending them again would be a retry. */
  lastBatch?: number | undefined;
  /** How many requests in a row changed the system prompt or the tools. */
  instructionChanges?: number | undefined;
  /** The model of the last request. */
  lastModel?: string | undefined;
  /** How many checkpoints are stored. */
  checkpoints?: number | undefined;
  /** How often a mark to keep has been put on or taken off, which is how other readers notice it. */
  checkpointMarks?: number | undefined;
  /** The sessions that it comes from, oldest first. */
  ancestors?: readonly Ancestor[] | undefined;
  /** What was carried over from another session's task, and is missing from a host's array: its last item, and its summary. */
  preface?: { readonly item: number; readonly boundary: number } | undefined;
  /** Set by an import, which may put other records under the key of a session that was deleted. */
  incarnation?: string | undefined;
  /** It only grows. */
  erased?: readonly Erasure[] | undefined;
  /** The writer that has erased an item, and not yet had the store's files wiped. */
  purgeOwedBy?: string | undefined;
  /** Who has written to the conversation, the latest last. '' is one that has closed the session. */
  writers?: readonly string[] | undefined;
  /** The right to run the summarizer. It lapses at `until`, or with its writer. */
  lease?: { readonly writer: string; readonly until: number } | undefined;
  /** A compaction that waits for a worker. `manual` holds what a caller asked for. */
  queued?:
    | {
        readonly at: number;
        readonly manual?: { readonly force?: boolean | undefined; readonly fast?: boolean | undefined };
      }
    | undefined;
  /** When each setting last changed, which settles a conflict in a sync. */
  setAt?: Readonly<Partial<Record<SharedSetting, number>>> | undefined;
  /** For the notes of a sync, which hold nothing else but their receipts. */
  link?: LinkState | undefined;
  /** For a project: how long its sessions are kept after their last use. */
  maxAgeMs?: number | undefined;
}

export const NO_REASONING_LOST: ReasoningState = { stale: 0, stripped: 0, quoted: [] };

export function emptyState(): SessionState {
  return {
    version: FORMAT_VERSION,
    counts: NO_RECORDS,
    head: 0,
    lastPack: 0,
    boundary: 0,
    reasoning: NO_REASONING_LOST,
    pins: [],
    shelvedPins: [],
    passing: [],
    open: [],
  };
}

export function damaged(what: string, cause?: unknown): TierlineError {
  return new TierlineError('store_damaged', `The session's ${what} is missing or unreadable.`, {
    fix: 'Restore the store from a backup.',
    facts: { record: what },
    cause,
  });
}

export function parseStored<Value>(payload: string, what: string): Value {
  try {
    return JSON.parse(payload) as Value;
  } catch (cause) {
    throw damaged(what, cause);
  }
}

export function refuseEncrypted(payload: string): void {
  if (!isEncrypted(payload)) return;
  throw new TierlineError('wrong_key', 'The data is encrypted, and the store was given no keys.', {
    fix: 'Wrap the store in encryptedStore, with the keys that wrote it.',
    facts: { reason: 'no_keys' },
  });
}

export function parseState(payload: string): SessionState {
  refuseEncrypted(payload);
  const state = parseStored<SessionState | null>(payload, 'state');
  if (typeof state?.version !== 'number') throw damaged('state');
  if (state.version > FORMAT_VERSION) {
    throw new TierlineError(
      'store_too_new',
      `The session is in format ${state.version}, and this Tierline reads up to ${FORMAT_VERSION}.`,
      { fix: 'Upgrade Tierline.', facts: { found: state.version, supported: FORMAT_VERSION } },
    );
  }
  state.counts = { ...NO_RECORDS, ...state.counts };
  return state;
}
