import { Compactor } from '../compaction/compactor.ts';
import {
  plan,
  readySummary,
  saveCompaction,
  saveLayout,
  standingOf,
  withTail,
} from '../session/compacting.ts';
import type { Engine } from '../session/engine.ts';
import { loadAsLastSent } from '../session/last-target.ts';
import type { Transaction } from '../session/transaction.ts';
import { addCheckpoint } from './add-checkpoint.ts';
import type { FlashSave } from './checkpoint.ts';

/** It never waits for a model: a summary that is ready is used, and the rules write the rest. */
export async function flashSave(
  tx: Transaction,
  { runtime, jobs }: Engine,
  label: string | undefined,
): Promise<FlashSave> {
  const checkpoint = await addCheckpoint(tx, { reason: 'flash-save', label });
  const { loaded, target } = await loadAsLastSent(tx, runtime, { inFormat: false });
  const layout = await withTail(tx, loaded, target);
  const standing = standingOf(tx, loaded, layout, target);
  const compactor = new Compactor({ ...standing.input, isFlash: true });
  const planned = plan(tx, standing, { compactor, trigger: 'manual' }, await readySummary(tx, layout));
  if (!planned) {
    const unchanged = {
      checkpoint,
      compaction: undefined,
      tokensBefore: standing.tokens,
      tokensAfter: standing.tokens,
    };
    tx.announcements.push(['flash_save_completed', unchanged]);
    return unchanged;
  }
  jobs?.cancel(tx);
  const compaction = await saveCompaction(tx, planned, checkpoint);
  await saveLayout(tx, planned.layout);
  tx.state.recalledFor = undefined;
  return {
    checkpoint,
    compaction,
    tokensBefore: compaction.tokensBefore,
    tokensAfter: compaction.tokensAfter,
  };
}
