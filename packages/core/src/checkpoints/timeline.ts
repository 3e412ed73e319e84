import { notFound, parseId } from '../log/ids.ts';
import type { Transaction } from '../session/transaction.ts';
import { removeCheckpoint } from './add-checkpoint.ts';
import type { Checkpoint } from './checkpoint.ts';
import {
  checkpointTag,
  expiryOf,
  type StoredCheckpoint,
  toCheckpoint,
  toStoredCheckpoint,
} from './checkpoint-record.ts';

/** An expired one is gone for every reader, though its record stays until its place is needed. */
export async function liveCheckpoints(
  { records, config, now }: Transaction,
  from?: number,
  to?: number,
): Promise<StoredCheckpoint[]> {
  const stored = (await records.existing('checkpoint', from, to)).map(toStoredCheckpoint);
  return stored.filter((checkpoint) => expiryOf(checkpoint, config) > now);
}

export async function findCheckpoint(tx: Transaction, id: unknown): Promise<StoredCheckpoint> {
  const parsed = parseId(id, 'checkpoint');
  const [found] = parsed?.key === tx.ref.key ? await liveCheckpoints(tx, parsed.seq, parsed.seq) : [];
  if (!found) throw notFound('checkpoint', id, 'in this session');
  return found;
}

export async function listCheckpoints(tx: Transaction): Promise<Checkpoint[]> {
  const checkpoints: Checkpoint[] = [];
  for (const stored of await liveCheckpoints(tx)) checkpoints.push(await toCheckpoint(tx, stored));
  return checkpoints;
}

export async function getCheckpoint(tx: Transaction, id: unknown): Promise<Checkpoint> {
  return toCheckpoint(tx, await findCheckpoint(tx, id));
}

export async function deleteCheckpoint(tx: Transaction, id: unknown): Promise<void> {
  removeCheckpoint(tx, (await findCheckpoint(tx, id)).seq);
}

export async function keepCheckpoint(tx: Transaction, id: unknown, keep: boolean): Promise<Checkpoint> {
  const { seq, ...found } = await findCheckpoint(tx, id);
  const record = { ...found, keep: keep || undefined };
  tx.records.replace('checkpoint', seq, JSON.stringify(record), checkpointTag(record));
  if (record.keep !== found.keep) tx.state.checkpointMarks = (tx.state.checkpointMarks ?? 0) + 1;
  return toCheckpoint(tx, { ...record, seq });
}
