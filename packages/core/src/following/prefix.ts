import type { Item } from '../log/item.ts';
import { pagesOf } from '../log/ranges.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Match, Matcher } from './matcher.ts';

const FIRST_PAGE = 8;

const firstOf = <Value>(list: Value[], length: number): Value[] =>
  length === list.length ? list : list.slice(0, length);

/** The host's array may leave out what was carried over from another session. */
export async function matchPrefix(tx: Transaction, matcher: Matcher): Promise<Match> {
  const { head, preface } = tx.state;
  const whole = await matchAfter(tx, matcher, 0);
  if (whole.reachesEnd || !preface?.item || !(await tx.items.isOnBranch(preface.item, head))) return whole;
  const rest = await matchAfter(tx, matcher, preface.item);
  return whole.consumed > rest.consumed ? whole : rest;
}

/** Reads little of the branch unless it keeps matching. What matched is kept as a list for the next turn. */
async function matchAfter(tx: Transaction, matcher: Matcher, start: number): Promise<Match> {
  const { head } = tx.state;
  const { caches } = tx.memory;
  const kept = caches.resent.get(start) ?? { items: [], sizes: [] };
  const through = (items: readonly Item[], last: number): number =>
    items.findLastIndex(({ seq }) => seq <= last) + 1;
  const stillOnBranch = through(kept.items, await tx.items.fork(kept.items.at(-1)?.seq ?? 0, head));
  // The kept lists are never changed: the first page makes copies.
  let [steps, sizes] = [firstOf(kept.items, stillOnBranch), firstOf(kept.sizes, stillOnBranch)];

  // Replies in a row can be one message of the host's, which does not match until the last of them is read.
  const mayGoOn = ({ reachesEnd, consumed, base }: Match): boolean => {
    const next = matcher.incoming.given[consumed];
    return reachesEnd || (Array.isArray(next) && next.length > steps.length - through(steps, base));
  };

  let match: Match;
  let end = steps.at(-1)?.seq ?? start;
  do {
    const size = FIRST_PAGE + (steps.length === 0 ? 0 : matcher.incoming.given.length);
    const [seqs = []] = pagesOf(await tx.items.branch(head, end), size);
    steps = steps.concat(await tx.items.getAll(seqs));
    sizes = sizes.concat(seqs.map((seq) => caches.items.bytesOf(seq)));
    end = seqs.at(-1) ?? end;
    match = matcher.run({ steps, end });
  } while (end !== head && mayGoOn(match));

  steps.length = sizes.length = through(steps, match.base);
  caches.resent.set(
    start,
    { items: steps, sizes },
    sizes.reduce((sum, bytes) => sum + bytes, 0),
  );
  return match;
}
