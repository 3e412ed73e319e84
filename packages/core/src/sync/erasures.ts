import { erasedEntry } from '../erasing/placeholders.ts';
import { purge } from '../erasing/purge.ts';
import { sameJson, sortedJson } from '../json/equal.ts';
import { hash } from '../json/hash.ts';
import { makeId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import type { Engine } from '../session/engine.ts';
import { eraseItem } from '../session/erase-item.ts';
import type { Handle } from '../session/handle.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Position, WireErasure } from './protocol.ts';

/** How far each of the lists that travel goes. */
export function endOf({ state: { counts, erased } }: Transaction): Position {
  return { item: counts.item, memory: counts.memory, erasure: erased?.length ?? 0 };
}

/** A fingerprint of what is left of an erased item. Undefined when nothing is. */
function remainsOf(item: Item): string | undefined {
  return sameJson(item.message, erasedEntry(item).message) ? undefined : hash(sortedJson(item.message));
}

export async function erasuresAfter({ state, items }: Transaction, after: number): Promise<WireErasure[]> {
  const erasures: WireErasure[] = [];
  for (const [, seq] of state.erased?.slice(after) ?? []) {
    const item = await items.get(seq);
    erasures.push({ seq, remains: item && remainsOf(item) });
  }
  return erasures;
}

/**
 * Erases as `session.erase` does, copies and forks included. The numbers are this session's. An item that lost only
 * a part over there usually loses the same here, with the item that it copied; if not, all of it goes.
 */
export async function applyErasures(
  engine: Engine,
  handle: Handle,
  erasures: readonly WireErasure[],
): Promise<void> {
  const { runtime } = engine;
  const own = erasures.filter(({ seq }) => seq > 0).sort((a, b) => Number(!b.remains) - Number(!a.remains));
  if (own.length === 0) return;
  await runtime.inLane(handle, async () => {
    for (const { seq, remains } of own) {
      const id = await runtime.transact(handle, async ({ state, items, ref }) => {
        const item = seq <= state.counts.item ? await items.get(seq) : undefined;
        const isDone = item?.erased && [undefined, remains].includes(remainsOf(item));
        return isDone ? undefined : makeId(ref.key, 'item', seq);
      });
      if (id !== undefined) await eraseItem(engine, handle, id);
    }
    if (await runtime.transact(handle, async ({ state }) => state.purgeOwedBy)) await purge(runtime, handle);
  });
}
