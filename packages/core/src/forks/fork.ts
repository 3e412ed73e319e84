import { INHERITED_STREAMS } from '../log/lineage.ts';
import { NO_RECORDS, type SessionState } from '../log/state.ts';
import { currentMemories, writeMemory } from '../memories/memory-record.ts';
import type { Handle } from '../session/handle.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Birth, createOffspring } from './offspring.ts';

/** The new session reads this one's records up to their present lengths, so nothing of the log is copied. */
export async function fork(tx: Transaction, birth: Birth): Promise<Handle> {
  const { state, ref } = tx;
  const counts = Object.fromEntries(INHERITED_STREAMS.map((stream) => [stream, state.counts[stream]]));
  const { embedded } = state;
  const inherited: SessionState = {
    ...state,
    counts: { ...NO_RECORDS, ...counts },
    ancestors: [
      ...(state.ancestors ?? []),
      { key: ref.key, items: state.counts.item, counts, isShared: true },
    ],
    indexed: { ...state.indexed, memory: [0, 0] },
    embedded: embedded && { ...embedded, through: { ...embedded.through, memory: state.counts.memory } },
    open: [],
    archived: undefined,
    spent: undefined,
    checkpoints: undefined,
    writers: undefined,
    lease: undefined,
    purgeOwedBy: undefined,
    queued: undefined,
    summarizedAt: undefined,
  };
  const child = await createOffspring(tx, birth, inherited, counts);
  for (const { seq: _, ...memory } of await currentMemories(tx.records)) writeMemory(child.records, memory);
  return child.handle;
}
