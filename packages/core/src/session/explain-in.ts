import { makeId, parseId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { explainExcerpt, explainItem, explainSummary } from '../packing/explain.ts';
import type { Explanation } from '../packing/pack.ts';
import type { PackFacts } from '../packing/stored-pack.ts';
import { itemSeq } from './pins.ts';
import type { Transaction } from './transaction.ts';

/** For a stored pack or a preview, whose summary and draft may not be in the log. */
export async function explainIn(tx: Transaction, pack: PackFacts, itemId: string): Promise<Explanation> {
  const { key } = tx.ref;
  const { head, boundary, endsInDraft } = pack;
  const summary = parseId(itemId, 'summary');
  if (summary?.key === key && summary.seq <= Math.max(tx.state.counts.boundary, boundary?.seq ?? 0))
    return explainSummary(pack, key, summary.seq);
  const isExcerpt = pack.lines.some(({ recall }) =>
    recall?.hits.some(({ item, excerpt }) => !item && excerpt.id === itemId),
  );
  if (isExcerpt || parseId(itemId, 'chunk') || parseId(itemId, 'memory'))
    return explainExcerpt(pack, key, itemId);
  if (head && endsInDraft && itemId === makeId(key, 'item', head.seq))
    return explainItem(pack, key, head, true);
  const item = (await tx.items.get(itemSeq(tx, itemId))) as Item;
  const lastLogged = endsInDraft ? tx.state.head : (head?.seq ?? 0);
  return explainItem(pack, key, item, await tx.items.isOnBranch(item.seq, lastLogged));
}
