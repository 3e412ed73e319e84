import { logChanges } from '../session/changelog.ts';
import { announceBranch, forgetExchange, unerasedBoundary, voidReasoning } from '../session/head.ts';
import type { Transaction } from '../session/transaction.ts';
import { addCheckpoint } from './add-checkpoint.ts';
import type { Restored } from './checkpoint.ts';
import { snapshotOf, toCheckpoint } from './checkpoint-record.ts';
import { findCheckpoint } from './timeline.ts';

/** Moves pointers only, so it costs the same however long the log is. */
export async function restore(tx: Transaction, id: unknown): Promise<Restored> {
  const { state } = tx;
  const stored = await findCheckpoint(tx, id);
  const undo = await addCheckpoint(
    tx,
    { reason: 'restore', automatic: true },
    ({ seq }) => seq !== stored.seq,
  );
  const { head, boundary, pins, shelvedPins } = state;

  Object.assign(state, snapshotOf(stored.state));
  state.boundary = await unerasedBoundary(tx, state.boundary);
  if ((stored.erasures ?? 0) < (state.erased?.length ?? 0)) state.recalls = undefined;
  // A checkpoint made at a reply may know of pins on what was logged with it.
  state.pins = state.pins.filter(
    ([seq = 0]) => seq <= state.head && !state.erased?.some(([, gone]) => gone === seq),
  );
  state.shelvedPins = [];
  for (const pin of [...pins, ...shelvedPins]) {
    if (!(await tx.items.isOnBranch(pin[0] as number, state.head)))
      state.shelvedPins = [...state.shelvedPins, pin];
  }
  if (state.boundary !== boundary) voidReasoning(state);
  forgetExchange(tx);

  if (state.head !== head) announceBranch(tx, false);
  await logChanges(tx, { boundary, pins }, 'restore');
  const restored = { checkpoint: await toCheckpoint(tx, stored), undo };
  tx.announcements.push(['restored', restored]);
  return restored;
}
