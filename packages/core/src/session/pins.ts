import { notFound, parseId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { inherits } from '../log/lineage.ts';
import { pagesOf, seqsIn } from '../log/ranges.ts';
import { unitsOf } from '../log/units.ts';
import { logChanges } from './changelog.ts';
import type { Transaction } from './transaction.ts';

/** How far on each side of an item the rest of its tool round is looked for. */
const UNIT_REACH = 256;

/** A fork also knows an inherited item by its ancestor's id. */
export function itemSeq({ ref, state }: Transaction, id: unknown): number {
  const parsed = parseId(id, 'item');
  const isKnown = parsed && (parsed.key === ref.key || inherits(state, parsed.key, 'item', parsed.seq));
  if (!isKnown || parsed.seq > state.counts.item) throw notFound('item', id, 'in this session');
  return parsed.seq;
}

async function unitAround({ items, state }: Transaction, seq: number): Promise<Item[]> {
  const before = seqsIn(await items.branch(seq, 0, UNIT_REACH));
  const [after = []] = pagesOf(await items.branch(state.head, seq), UNIT_REACH);
  const units = unitsOf(await items.getAll([...before, ...after], { keep: false }));
  return units.find((unit) => unit.some((item) => item.seq === seq)) ?? [];
}

export async function pin(tx: Transaction, id: string): Promise<void> {
  const { state } = tx;
  const { boundary, pins } = state;
  const seq = itemSeq(tx, id);
  if (!(await tx.items.isOnBranch(seq, state.head)))
    throw notFound('item', id, "on this session's current branch");
  if (pins.some(([pinned]) => pinned === seq)) return;
  const others = (await unitAround(tx, seq)).map((item) => item.seq).filter((other) => other !== seq);
  state.pins = [...pins, [seq, ...others]];
  await logChanges(tx, { boundary, pins }, 'pin');
}

export async function unpin(tx: Transaction, id: string): Promise<void> {
  const { state } = tx;
  const { boundary, pins } = state;
  const seq = itemSeq(tx, id);
  state.pins = pins.filter(([pinned]) => pinned !== seq);
  state.shelvedPins = state.shelvedPins.filter(([pinned]) => pinned !== seq);
  await logChanges(tx, { boundary, pins }, 'unpin');
}
