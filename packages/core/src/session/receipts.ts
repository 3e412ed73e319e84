import { TierlineError } from '../errors.ts';
import { sameJson } from '../json/equal.ts';
import { hash } from '../json/hash.ts';
import type { ContextItem } from '../log/context-item.ts';
import { seqsIn } from '../log/ranges.ts';
import { parseStored } from '../log/state.ts';
import { type Appended, append } from './append.ts';
import type { Transaction } from './transaction.ts';

/** Which items an append with this key logged. */
type Receipt = readonly [key: string, first: number, count: number];

/** The receipt is part of the same commit, so a retry finds either both or neither. */
export async function appendOnce(
  tx: Transaction,
  entries: readonly Appended[],
  key: string,
): Promise<ContextItem[]> {
  const { records, items } = tx;
  const receipts = (await records.find('receipt', [hash(key)])).map(({ seq, payload }) =>
    parseStored<Receipt>(payload, `receipt ${seq}`),
  );
  const [, first, count = 0] = receipts.find(([given]) => given === key) ?? [];
  if (first === undefined) {
    records.add(
      'receipt',
      JSON.stringify([key, records.count('item') + 1, entries.length] satisfies Receipt),
      hash(key),
    );
    return append(tx, entries);
  }
  const logged = await items.getAll(seqsIn([[first, first + count - 1]]), { keep: false });
  if (
    count === entries.length &&
    logged.every(({ raw, erased }, index) => erased || sameJson(raw, entries[index]?.raw))
  )
    return tx.describe(logged);
  throw new TierlineError('conflict', `The key ${JSON.stringify(key)} was used to append other items.`, {
    fix: 'Use a new key for each append, and the same one only to retry it.',
    facts: { key },
  });
}
