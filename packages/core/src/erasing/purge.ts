import { callStore } from '../log/records.ts';
import type { Handle } from '../session/handle.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';

// An erasure's commit notes that the store's files are still to be wiped, so that a crash cannot leave that undone.

/** Only for a task that has the session's lane. */
export async function purge(runtime: Runtime, handle: Handle): Promise<void> {
  const { edition } = await runtime.transact(handle, async (tx) => tx);
  await callStore(() => runtime.store.purge());
  await runtime.transact(handle, async (tx) => {
    tx.isUpkeep = true;
    if (tx.edition === edition) tx.state.purgeOwedBy = undefined;
  });
}

/** Whether the writer that owes a purge is no longer there to do it. */
export async function isPurgeLeftUndone(
  { state: { purgeOwedBy } }: Transaction,
  { writer }: Runtime,
): Promise<boolean> {
  return purgeOwedBy !== undefined && (await writer.livenessOf(purgeOwedBy)).status !== 'alive';
}
