import { type Erased, Erasing } from '../erasing/erase.ts';
import type { Engine } from './engine.ts';
import type { Handle } from './handle.ts';

/** Only for a task that has the session's lane. It leaves a purge owed. */
export async function eraseItem(
  { runtime, outages, jobs }: Engine,
  handle: Handle,
  id: unknown,
): Promise<Erased> {
  const { writer } = runtime;
  const erasing = new Erasing(id);
  await outages.catchUp(handle);
  const erased = await runtime.transact(handle, async (tx) => {
    jobs?.cancel(tx);
    const found = await erasing.attempt(tx);
    await writer.takeOver(tx);
    tx.state.purgeOwedBy = writer.id;
    return found;
  });
  // This process's copies go at once, and other processes' at their next call.
  for (const [key, erasures] of erasing.changed) {
    runtime.memories.peek(key)?.dropRecords();
    outages.noteErased(key, erasures);
  }
  return erased;
}
