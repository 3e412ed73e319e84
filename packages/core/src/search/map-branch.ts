import type { SeqRange } from '../ports/store.ts';
import type { Transaction } from '../session/transaction.ts';
import { BranchMap } from './branch-map.ts';

/** Reads only the part of the branch that differs from the last one mapped. */
export async function mapBranch({ state: { head, counts }, items, memory }: Transaction): Promise<BranchMap> {
  const known = memory.caches.branch;
  const fork = known && known.head <= counts.item ? await items.fork(known.head, head) : 0;
  const ranges = (known?.ranges ?? [])
    .filter(([from]) => from <= fork)
    .map(([from, to]): SeqRange => [from, Math.min(to, fork)]);
  for (const [from, to] of await items.branch(head, fork)) {
    const last = ranges.at(-1);
    if (last?.[1] === from - 1) ranges[ranges.length - 1] = [last[0], to];
    else ranges.push([from, to]);
  }
  memory.caches.branch = new BranchMap(ranges);
  return memory.caches.branch;
}
