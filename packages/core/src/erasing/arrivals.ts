import { bearsMark, erasedEntry } from '../log/erasure.ts';
import type { Entry } from '../log/item.ts';
import { isSummaryMessage } from '../packing/summary-message.ts';
import type { Transaction } from '../session/transaction.ts';

/**
 * Keeps an erased item out of the log when a host sends it again, as after an edit further up. One that the same
 * array has already shown, on the branch up to `matched`, is being said anew.
 */
export async function withoutErased(
  tx: Transaction,
  entries: readonly Entry[],
  matched: number,
): Promise<readonly Entry[]> {
  const { erased } = tx.state;
  if (!erased || entries.length === 0) return entries;
  const [marks, shown] = [erased.flatMap(([own]) => own), new Set<string>()];
  for (const [own, seq] of erased) {
    if (seq > 0 && (await tx.items.isOnBranch(seq, matched))) for (const mark of own) shown.add(mark);
  }
  const unshown = marks.filter((mark) => !shown.has(mark));
  return entries.map((entry) => {
    // An old summary of ours, which no pack accounts for any more, may quote what was erased.
    if (!bearsMark(entry.message, unshown) && !isSummaryMessage(entry.message)) return entry;
    tx.warn(
      'erased_item_resent',
      'A message that was erased has been sent again, and stays erased. Take your array from session.history().',
    );
    return erasedEntry(entry);
  });
}
