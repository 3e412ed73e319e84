import { marksIn } from '../log/erasure.ts';
import type { Entry } from '../log/item.ts';
import type { Transaction } from '../session/transaction.ts';
import { markSet } from './marks.ts';
import { isFromRequest } from './own-words.ts';
import { withoutMarked } from './placeholders.ts';

/** What may be kept of a host's message after an erasure. Undefined when that is all of it. */
export function cleaned(entry: Entry, marks: ReadonlySet<string>): Entry | undefined {
  return withoutMarked(entry, marks, isFromRequest);
}

/**
 * Keeps an erased item out of the log when a host sends it again, as after an edit further up. One that the same
 * array has already shown, on the branch up to `matched`, is being said anew, unless it follows at
 * once: another format may have split it in two.
 */
export async function withoutErased(
  tx: Transaction,
  entries: readonly Entry[],
  matched: number,
): Promise<readonly Entry[]> {
  const { erased } = tx.state;
  if (!erased || entries.length === 0) return entries;
  const marks = markSet(marksIn(erased));
  for (const [own, seq] of erased) {
    if (seq > 0 && seq !== matched && (await tx.items.isOnBranch(seq, matched)))
      for (const mark of own) marks.delete(mark);
  }
  const kept = entries.map((entry) => cleaned(entry, marks) ?? entry);
  if (kept.some(({ erased: isLeft }) => isLeft)) {
    tx.warn(
      'erased_item_resent',
      'A message that was erased has been sent again, and stays erased. Take your array from session.history().',
    );
  }
  return kept;
}
