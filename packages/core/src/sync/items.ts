import { erasedEntry } from '../erasing/placeholders.ts';
import { sameJson } from '../json/equal.ts';
import type { Entry, Item } from '../log/item.ts';
import { hasPart } from '../log/units.ts';
import { voidReasoning } from '../session/head.ts';
import type { Transaction } from '../session/transaction.ts';
import { PAGE, type Placed, resolve, type WireItem } from './protocol.ts';
import { type Arrival, toWireItem } from './wire-item.ts';

/** Few, since an item may be large and a page may have room for only one. */
const READ_AHEAD = 25;

/** Which of the receiver's records may be one that arrives: those after `after` that are not known to be another. */
export interface Unmatched {
  readonly after: number;
  isTaken?(seq: number): Promise<boolean>;
}

/** The next page of the log, whatever the branches. A parent always comes before its children. */
export async function itemsAfter({ items, state }: Transaction, after: number): Promise<WireItem[]> {
  const page: WireItem[] = [];
  const last = Math.min(state.counts.item, after + PAGE.records);
  let chars = 0;
  for (let from = after + 1; from <= last; from += READ_AHEAD) {
    for await (const { item } of items.scan([from, Math.min(last, from + READ_AHEAD - 1)])) {
      const wire = toWireItem(item);
      chars += JSON.stringify(wire).length;
      if (chars > PAGE.chars && page.length > 0) return page;
      page.push(wire);
    }
  }
  return page;
}

/** Either may have been erased since the other left. */
function isSameItem(item: Item, entry: Entry): boolean {
  if (item.createdAt !== entry.createdAt || !sameJson(item.reply?.usage, entry.reply?.usage)) return false;
  if (!item.erased && !entry.erased)
    return item.format === entry.format && item.model === entry.model && sameJson(item.raw, entry.raw);
  const [ours, theirs] = [erasedEntry(item), erasedEntry(entry)];
  const marks = ours.erased ?? [];
  return (
    ours.message.role === theirs.message.role &&
    (sameJson(marks, theirs.erased) || marks.some((mark) => theirs.erased?.includes(mark)))
  );
}

/** Logs each item under its parent, unless it is there already. It does not move the head. */
export async function graftItems(
  tx: Transaction,
  arrivals: readonly Arrival[],
  { after, isTaken }: Unmatched,
): Promise<Placed> {
  const { state, items } = tx;
  const before = state.counts.item;
  const placed: Placed = new Map();
  const taken = new Set<number>();
  const added: Item[] = [];

  const twinOf = async (entry: Entry, parent: number): Promise<Item | undefined> => {
    if (Math.max(after, parent) >= before) return undefined;
    for (const child of await items.children(parent)) {
      const isFree = child.seq > after && !taken.has(child.seq);
      if (isFree && isSameItem(child, entry) && !(await isTaken?.(child.seq))) return child;
    }
    return undefined;
  };

  for (const [index, { seq, parent: reference, entry }] of arrivals.entries()) {
    const parent = resolve(reference, placed, state.counts.item, `items.${index}.parent`);
    const item = (await twinOf(entry, parent)) ?? ((await items.add([entry], parent, tx.now))[0] as Item);
    if (item.seq > before) added.push(item);
    placed.set(seq, item.seq);
    taken.add(item.seq);
  }

  for (const item of added) {
    // It was signed behind another device's summary, system prompt and recall.
    if (hasPart(item, 'reasoning')) voidReasoning(state, item.seq);
    if (item.erased) state.erased = [...(state.erased ?? []), [item.erased, item.seq, 0]];
  }
  tx.announceItems(added);
  return placed;
}
