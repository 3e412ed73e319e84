import { sameJson } from '../json/equal.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Findings, type HeldItem, sees } from './findings.ts';
import { markSet } from './marks.ts';
import { quotingResults } from './own-words.ts';
import { erasedEntry, withoutMarked } from './placeholders.ts';

const NO_MARKS: ReadonlySet<string> = new Set();

/** The same words twice on one branch were said twice. On different branches, one is the other logged again. */
async function areOnOneBranch(
  family: readonly Transaction[],
  first: HeldItem,
  second: HeldItem,
): Promise<boolean> {
  const [earlier, later] = first.item.seq < second.item.seq ? [first, second] : [second, first];
  const viewer = family.find(({ ref }) => ref.key === later.holder) as Transaction;
  return sees(viewer, earlier) && viewer.items.isOnBranch(earlier.item.seq, later.item.seq);
}

/** Finds the item, its copies, and the results of Tierline's own tools that quote any of them. `family` has ancestors first. */
export async function findDoomed(
  family: readonly Transaction[],
  target: HeldItem,
  findings: Findings,
): Promise<void> {
  const { doomed, uses } = findings;
  const marks = markSet(
    [erasedEntry(target.item), ...doomed.map(({ left }) => left)].flatMap(({ erased = [] }) => erased),
  );
  for (const member of family) {
    const seqs = findings.seenBy(member).map(({ item }) => item.seq);
    for await (const { item, shape } of member.items.scan(findings.unread(member, 'item'))) {
      const held = { holder: member.ref.key, item };
      const quoting = quotingResults(item.message, seqs);
      const without = (wanted: ReadonlySet<string>): ReturnType<typeof withoutMarked> =>
        withoutMarked(item, wanted, (atom) => quoting.includes(atom));
      const isTarget = held.holder === target.holder && item.seq === target.item.seq;
      let left = isTarget ? erasedEntry(item) : without(marks);
      if (left && !isTarget && (await areOnOneBranch(family, held, target))) left = without(NO_MARKS);
      uses.note(member, shape, left !== undefined);
      if (!left || (item.erased && sameJson(item.message, left.message))) continue;
      doomed.push({ ...held, left });
      seqs.push(item.seq);
      for (const mark of markSet(left.erased ?? [])) marks.add(mark);
    }
  }
}
