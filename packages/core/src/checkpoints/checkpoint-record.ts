import type { Config } from '../config.ts';
import { makeId } from '../log/ids.ts';
import { previewOf } from '../log/preview.ts';
import { parseStored, type SessionState } from '../log/state.ts';
import type { StoredRecord } from '../ports/store.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Checkpoint, CheckpointReason } from './checkpoint.ts';

/** What a restore brings back. Costs, memories, the name and what was learnt of models are not rewound. */
const RESTORED_FIELDS = [
  'head',
  'boundary',
  'pins',
  'passing',
  'recalls',
  'recalledFor',
  'uses',
  'pinnedFiles',
  'preface',
  'goal',
  'model',
] as const;

export type Snapshot = Pick<SessionState, (typeof RESTORED_FIELDS)[number]>;

export interface CheckpointRecord {
  readonly at: number;
  readonly reason: CheckpointReason;
  readonly label?: string | undefined;
  readonly automatic?: true | undefined;
  readonly keep?: true | undefined;
  /** How many erasures there had been. */
  readonly erasures?: number | undefined;
  readonly state: Snapshot;
}

export type StoredCheckpoint = CheckpointRecord & { readonly seq: number };

/** Those that may have to make room are found without reading the kept ones. */
export const LOOSE_TAG = 'loose';

export function checkpointTag({ keep }: CheckpointRecord): string | undefined {
  return keep ? undefined : LOOSE_TAG;
}

export function snapshotOf(state: Snapshot): Snapshot {
  return Object.fromEntries(RESTORED_FIELDS.map((field) => [field, state[field]])) as Snapshot;
}

export function toStoredCheckpoint({ seq, payload }: StoredRecord): StoredCheckpoint {
  return { ...parseStored<CheckpointRecord>(payload, `checkpoint ${seq}`), seq };
}

export function expiryOf({ at, keep }: CheckpointRecord, { checkpoints }: Config): number {
  return keep ? Number.POSITIVE_INFINITY : at + checkpoints.maxAgeMs;
}

export async function toCheckpoint(tx: Transaction, stored: StoredCheckpoint): Promise<Checkpoint> {
  const { seq, at, reason, label, automatic = false, keep = false, state } = stored;
  const [head] = await tx.items.getAll(state.head > 0 ? [state.head] : [], { keep: false });
  const expiresAt = new Date(expiryOf(stored, tx.config));
  return {
    id: makeId(tx.ref.key, 'checkpoint', seq),
    label,
    reason,
    automatic,
    keep,
    createdAt: new Date(at),
    expiresAt: Number.isNaN(expiresAt.getTime()) ? undefined : expiresAt,
    headId: head && makeId(tx.ref.key, 'item', head.seq),
    items: head?.depth ?? 0,
    tokens: head?.totalTokens ?? 0,
    preview: previewOf(head),
  };
}
