import type { Item } from '../log/item.ts';
import { spokenText } from '../log/message-text.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Checkpoint } from './checkpoint.ts';
import {
  type CheckpointRecord,
  checkpointTag,
  expiryOf,
  LOOSE_TAG,
  type StoredCheckpoint,
  snapshotOf,
  toCheckpoint,
  toStoredCheckpoint,
} from './checkpoint-record.ts';

const CODE_FENCE = /^[ \t]*(?:```|~~~)/m;

type Wanted = Pick<CheckpointRecord, 'reason' | 'label' | 'automatic' | 'keep'> & { readonly head?: number };

export function removeCheckpoint({ records, state }: Transaction, seq: number): void {
  records.remove('checkpoint', seq);
  state.checkpoints = (state.checkpoints ?? 1) - 1;
}

/** Those that would go for one more, and whether that is enough: the expired, the automatic, then the rest, oldest first. */
async function inTheWay(
  tx: Transaction,
  mayGo: (stored: StoredCheckpoint) => boolean,
): Promise<{ going: StoredCheckpoint[]; isEnough: boolean }> {
  const { state, records, config, now } = tx;
  const excess = (state.checkpoints ?? 0) + 1 - config.checkpoints.max;
  if (excess <= 0) return { going: [], isEnough: true };
  const gone = new Set(records.removed.flatMap(({ stream, from }) => (stream === 'checkpoint' ? from : [])));
  const loose = (await records.find('checkpoint', [LOOSE_TAG]))
    .filter(({ seq }) => !gone.has(seq))
    .map(toStoredCheckpoint);
  const expired = loose.filter((stored) => expiryOf(stored, config) <= now);
  const others = loose
    .filter((stored) => !expired.includes(stored) && mayGo(stored))
    .sort((a, b) => Number(!a.automatic) - Number(!b.automatic));
  const going = expired.concat(others.slice(0, Math.max(0, excess - expired.length)));
  return { going, isEnough: going.length >= excess };
}

async function write(
  tx: Transaction,
  { head, ...wanted }: Wanted,
  going: readonly StoredCheckpoint[],
): Promise<Checkpoint> {
  const { state, records } = tx;
  for (const { seq } of going) removeCheckpoint(tx, seq);
  const snapshot = { ...snapshotOf(state), head: head ?? state.head };
  const record: CheckpointRecord = { at: tx.now, ...wanted, erasures: state.erased?.length, state: snapshot };
  const seq = records.add('checkpoint', JSON.stringify(record), checkpointTag(record));
  state.checkpoints = (state.checkpoints ?? 0) + 1;
  const checkpoint = await toCheckpoint(tx, { ...record, seq });
  tx.announcements.push(['checkpoint', { checkpoint }]);
  return checkpoint;
}

/** Always makes one, over the limit if no other may go. */
export async function addCheckpoint(
  tx: Transaction,
  wanted: Wanted,
  mayGo: (stored: StoredCheckpoint) => boolean = () => true,
): Promise<Checkpoint> {
  return write(tx, wanted, (await inTheWay(tx, mayGo)).going);
}

/** Makes none rather than push out one that somebody asked for. */
export async function offerCheckpoint(
  tx: Transaction,
  reason: 'code' | 'compaction',
  head = tx.state.head,
): Promise<void> {
  if (!tx.config.checkpoints.automatic) return;
  const { going, isEnough } = await inTheWay(tx, ({ automatic }) => automatic === true);
  if (isEnough) await write(tx, { reason, automatic: true, head }, going);
}

/** Of items that have just joined the branch together, only the last reply with code gets one. */
export async function checkpointCode(tx: Transaction, added: readonly Item[]): Promise<void> {
  const reply = added.findLast(
    ({ message }) => message.role === 'assistant' && CODE_FENCE.test(spokenText(message)),
  );
  if (reply) await offerCheckpoint(tx, 'code', reply.seq);
}
