import { entryWithout, erasedEntry, marksOf } from '../log/erasure.ts';
import type { Entry, Item } from '../log/item.ts';
import { partText } from '../log/message-text.ts';
import type { ResultPart } from '../ports/message.ts';
import type { Transaction } from '../session/transaction.ts';
import { holderOf, ownRange, type PieceUses } from './piece-uses.ts';

/** An item as it is, in the session that stores it. */
export interface HeldItem {
  readonly holder: Transaction;
  readonly item: Item;
}

export interface Doomed extends HeldItem {
  /** What takes its place. */
  readonly left: Entry;
}

export function sees(viewer: Transaction, { holder, item }: HeldItem): boolean {
  return item.seq <= viewer.state.counts.item && holderOf(viewer, 'item', item.seq) === holder.ref.key;
}

/** The same words twice on one branch were said twice. On different branches, one is the other logged again. */
async function areOnOneBranch(first: HeldItem, second: HeldItem): Promise<boolean> {
  const [earlier, later] = first.item.seq < second.item.seq ? [first, second] : [second, first];
  return sees(later.holder, earlier) && later.holder.items.isOnBranch(earlier.item.seq, later.item.seq);
}

/** Tierline's tools put a label before each item that they show, and a summary may hold any. */
function quotes(part: ResultPart, seqs: readonly number[]): boolean {
  if (!part.name?.startsWith('tierline_') || seqs.length === 0) return false;
  const text = partText(part);
  return text.includes('[summary ') || seqs.some((seq) => text.includes(`[#${seq} `));
}

/** The item, its copies, and the results of Tierline's own tools that quote any of them. `family` has ancestors first. */
export async function findDoomed(
  family: readonly Transaction[],
  target: HeldItem,
  uses: PieceUses,
): Promise<Doomed[]> {
  const marks = marksOf(target.item.message);
  const isCopy = ({ message, erased }: Item): boolean => {
    const own = message.role === target.item.message.role && !erased ? marksOf(message) : [];
    return own.length > 0 && own.every((mark) => marks.includes(mark));
  };
  const doomed: Doomed[] = [];
  for (const holder of family) {
    const seqs = doomed.filter((held) => sees(holder, held)).map(({ item }) => item.seq);
    for await (const { item, shape } of holder.items.scan(ownRange(holder, 'item'))) {
      const held = { holder, item };
      const isTarget = holder === target.holder && item.seq === target.item.seq;
      const isWhole = isTarget || (isCopy(item) && !(await areOnOneBranch(held, target)));
      const isQuoting = item.message.parts.some((part) => part.type === 'result' && quotes(part, seqs));
      uses.note(holder, shape, isWhole || isQuoting);
      if (!isWhole && !isQuoting) continue;
      doomed.push({
        ...held,
        left: isWhole ? erasedEntry(item) : entryWithout(item, (part) => quotes(part, seqs)),
      });
      seqs.push(item.seq);
    }
  }
  return doomed;
}
