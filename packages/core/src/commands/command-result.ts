import type { Checkpoint } from '../checkpoints/checkpoint.ts';
import type { CompactResult } from '../compaction/compaction.ts';

/** `message` is a sentence for the user. `ok` is false when nothing was done. */
export type CommandResult = { readonly ok: boolean; readonly message: string } & (
  | { readonly command: 'compact'; readonly result?: CompactResult }
  | { readonly command: 'save-progress'; readonly checkpoint?: Checkpoint }
);
