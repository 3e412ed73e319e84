import type { Compaction } from '../compaction/compaction.ts';
import type { Role } from '../ports/message.ts';
import type { ScoreFactors, Tier } from '../scoring/score.ts';
import type { Profile } from './profile.ts';

export type Bucket = 'instructions' | 'immediate' | 'working' | 'longTerm' | 'artifacts';

/**
 * How an item appears in a request. `omitted`: a repair left nothing of it, as with a blank message.
 * `recalled`: in a recall block, whole or in part. `file`: a pinned file.
 */
export type Form =
  'verbatim' | 'repaired' | 'clipped' | 'quoted' | 'stub' | 'summary' | 'omitted' | 'recalled' | 'file';

export interface PackItem {
  readonly id: string;
  /** For a message of this session. A summary, file or memory has none. */
  readonly seq?: number;
  /** It was pinned when the pack was made. */
  readonly pinned: boolean;
  /** In a preview: this is the draft, which has not been logged. */
  readonly draft?: true;
  readonly role: Role;
  readonly form: Form;
  readonly tier: Tier;
  readonly bucket: Bucket;
  readonly tokens: number;
  readonly score: number;
  readonly reasons: readonly string[];
  /** The start of the item's text, on one line. */
  readonly preview: string;
}

/** Why a request is not the previous request plus a suffix. */
export type PrefixBreak =
  'compaction' | 'instructions' | 'model' | 'history' | 'state' | 'recall' | 'files' | 'view';

/** The record of one request. */
export interface Pack {
  /** `preview` and `stateless` name packs that were not stored. */
  readonly id: string;
  /** The estimated input tokens of the whole request. */
  readonly tokens: number;
  readonly budget: number;
  readonly format: string;
  readonly model: string | undefined;
  readonly profile: Profile;
  readonly createdAt: Date;
  /** What is in the request, in order. Worked out on first use. */
  readonly items: readonly PackItem[];
  /** Tokens by bucket. They add up to `tokens`. */
  readonly buckets: Readonly<Record<Bucket, number>>;
  /** How many of the branch's items only the summary covers. */
  readonly coldItems: number;
  /** One sentence for each change that made the request valid for the provider. */
  readonly repairs: readonly string[];
  readonly prefixBreak: PrefixBreak | undefined;
  /** The compaction in effect. Packs share it until the next one. */
  readonly compaction: Compaction | undefined;
}

export interface Explanation {
  readonly itemId: string;
  readonly included: boolean;
  /** Undefined for an item that is not on the pack's branch. */
  readonly tier: Tier | undefined;
  readonly form: Form | undefined;
  readonly score: number;
  readonly factors: ScoreFactors;
  readonly reasons: readonly string[];
  readonly sentence: string;
}

export interface PackDiff {
  readonly added: readonly PackItem[];
  readonly removed: readonly PackItem[];
  /** Items in both packs whose tier or form differs. */
  readonly changed: readonly { readonly before: PackItem; readonly after: PackItem }[];
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** Whether the system prompt or the tools differ. */
  readonly instructionsChanged: boolean;
  /** How many messages at the start of the history are the same in both, cache markers aside. */
  readonly sharedMessages: number;
}

export interface Status {
  /** The size of the prompt as it stands, before any compaction that the next request brings. */
  readonly tokens: number;
  readonly budget: number;
  /** Above 100 when more has been appended than fits. */
  readonly percent: number;
  /** Yellow from 60 percent, red from 80. */
  readonly level: 'green' | 'yellow' | 'red';
  /** For `cold`, the tokens that those items would take in full. */
  readonly tiers: Readonly<Record<Tier, { readonly items: number; readonly tokens: number }>>;
  readonly buckets: Readonly<Record<Bucket, number>>;
}
