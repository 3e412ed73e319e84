import type { Compaction } from '../compaction/compaction.ts';

/** `code`: a reply held a code block. `compaction` and `restore`: one was about to happen. */
export type CheckpointReason = 'manual' | 'flash-save' | 'code' | 'compaction' | 'restore';

/** A point that a session can go back to. It is a pointer into the log, and holds no messages. */
export interface Checkpoint {
  readonly id: string;
  readonly label: string | undefined;
  readonly reason: CheckpointReason;
  /** Nobody asked for it, so it is the first to make room. */
  readonly automatic: boolean;
  /** It neither expires nor makes room. */
  readonly keep: boolean;
  readonly createdAt: Date;
  readonly expiresAt: Date | undefined;
  /** The branch's last item then. */
  readonly headId: string | undefined;
  /** The size of the branch then, compacted or not. */
  readonly items: number;
  readonly tokens: number;
  /** The start of its last item. */
  readonly preview: string;
}

export interface Restored {
  readonly checkpoint: Checkpoint;
  /** Restore this one to undo the restore. */
  readonly undo: Checkpoint;
}

export interface FlashSave {
  /** The session as it was before. */
  readonly checkpoint: Checkpoint;
  /** Undefined when the prompt could not be made smaller. */
  readonly compaction: Compaction | undefined;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
}
