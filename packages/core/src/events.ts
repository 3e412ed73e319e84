import type { Checkpoint, FlashSave, Restored } from './checkpoints/checkpoint.ts';
import type { Compaction } from './compaction/compaction.ts';
import type { Charge } from './costs/charge.ts';
import type { TierlineError } from './errors.ts';
import type { ContextItem } from './log/context-item.ts';
import type { Pack } from './packing/pack.ts';
import type { Tier } from './scoring/score.ts';

export type ChangeCause = 'compaction' | 'pin' | 'unpin' | 'branch' | 'restore' | 'erase';

/** What another writer can change. */
export type SessionPart =
  'items' | 'settings' | 'pins' | 'compaction' | 'checkpoints' | 'memories' | 'deleted';

/** One entry in a session's changelog. */
export type ItemChange = { readonly itemId: string; readonly at: Date; readonly cause: ChangeCause } & (
  | { readonly kind: 'tier'; readonly from: Tier; readonly to: Tier }
  | { readonly kind: 'pin'; readonly pinned: boolean }
);

export type WarningCode =
  | 'unknown_model'
  | 'history_mismatch'
  | 'unstable_prefix'
  | 'little_room'
  | 'pin_left_branch'
  | 'request_clipped'
  | 'server_history'
  | 'overflow'
  | 'reasoning_refused'
  | 'embedder_changed'
  | 'pinned_file_missing'
  | 'erased_item_resent'
  | 'near_spending_limit'
  | 'unpriced_model';

export type CompactionProgress =
  | { readonly phase: 'started' }
  | { readonly phase: 'progress'; readonly fraction: number }
  /** A model's summary is stored, and takes effect at a later request. */
  | { readonly phase: 'ready' }
  /** The summarizer failed or came too late; the rules take over. */
  | { readonly phase: 'fallback'; readonly reason: string }
  | { readonly phase: 'done'; readonly compaction: Compaction };

export interface EventDetails {
  items: { readonly items: readonly ContextItem[] };
  /** Items changed tier or pin. */
  changes: { readonly changes: readonly ItemChange[] };
  pack: { readonly pack: Pack };
  /** A model call was charged to the session. */
  charge: { readonly charge: Charge };
  compaction: CompactionProgress;
  /** The head moved other than forward. `elsewhere`: another writer moved it. */
  branch: { readonly headId: string | undefined; readonly elsewhere: boolean };
  checkpoint: { readonly checkpoint: Checkpoint };
  restored: Restored;
  flash_save_completed: FlashSave;
  erased: { readonly itemIds: readonly string[] };
  /** Another process, tab or Tierline changed a session that was lately used here. */
  updated_elsewhere: { readonly changed: readonly SessionPart[] };
  warning: { readonly code: WarningCode; readonly message: string };
  /** A failure that no caller is waiting for. */
  error: { readonly error: TierlineError };
}

/** Which session an event is about. */
export interface SessionIdentity {
  readonly sessionId: string;
  readonly agent: string;
  readonly owner: string;
}

/** Each event's payload. An event about stored data is emitted after the commit. */
export type TierlineEvents = { [Name in keyof EventDetails]: SessionIdentity & EventDetails[Name] };

export type Announcement = { [Name in keyof EventDetails]: [Name, EventDetails[Name]] }[keyof EventDetails];
