import { makeId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { previewOf } from '../log/preview.ts';
import type { Transaction } from './transaction.ts';

/** One way through a session's tree, named by its last item. */
export interface Branch {
  /** For `choose`. */
  readonly headId: string;
  /** The start of that item. */
  readonly preview: string;
  readonly items: number;
  readonly createdAt: Date;
  /** Its last item is the session's head. */
  readonly current: boolean;
}

/** Only the last item of a run can be a tip, so it reads one item for each run. */
export async function branches({ items, state, ref }: Transaction): Promise<Branch[]> {
  const parents = new Set<number>();
  const tips: Item[] = [];
  for (let seq = state.counts.item; seq > 0; ) {
    const [last] = (await items.getAll([seq], { keep: false })) as [Item];
    if (!parents.has(seq)) tips.push(last);
    parents.add(last.base);
    seq = last.run - 1;
  }
  return tips
    .sort((a, b) => b.createdAt - a.createdAt)
    .map((tip) => ({
      headId: makeId(ref.key, 'item', tip.seq),
      preview: previewOf(tip),
      items: tip.depth,
      createdAt: new Date(tip.createdAt),
      current: tip.seq === state.head,
    }));
}
