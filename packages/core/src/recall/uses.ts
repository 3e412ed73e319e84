import { sameJson } from '../json/equal.ts';

/** The state is rewritten by every call, so it remembers only the items used last. */
const MAX_USED_ITEMS = 64;

export type Uses = readonly (readonly [seq: number, uses: number])[];

/** Counts one use of each item, by recall or by a tool. */
export function noteUses(state: { uses?: Uses | undefined }, seqs: Iterable<number>): void {
  const counts = new Map(state.uses);
  const latest = [...new Set(seqs)].map((seq) => [seq, (counts.get(seq) ?? 0) + 1] as const);
  if (latest.length > 0) state.uses = withLatest(state.uses ?? [], latest);
}

export function addUses(...lists: (Iterable<readonly [number, number]> | undefined)[]): Map<number, number> {
  const uses = new Map<number, number>();
  for (const list of lists)
    for (const [seq, count] of list ?? []) uses.set(seq, (uses.get(seq) ?? 0) + count);
  return uses;
}

function withLatest(earlier: Uses, latest: Uses): Uses {
  const moved = new Set(latest.map(([seq]) => seq));
  return earlier
    .filter(([seq]) => !moved.has(seq))
    .concat(latest)
    .slice(-MAX_USED_ITEMS);
}

/** The difference for a pack: pairs of item and count, after a 0 when they replace all. Undefined for none. */
export function encodeUses(before: Uses, after: Uses): number[] | undefined {
  if (sameJson(before, after)) return undefined;
  const counts = new Map(before);
  const changed = after.filter(([seq, count]) => counts.get(seq) !== count);
  return sameJson(withLatest(before, changed), after) ? changed.flat() : [0, ...after.flat()];
}

export function decodeUses(before: Uses, numbers: readonly number[] | undefined): Uses {
  if (!numbers) return before;
  const start = numbers[0] === 0 ? 1 : 0;
  const pairs: [number, number][] = [];
  for (let at = start; at < numbers.length; at += 2)
    pairs.push([numbers[at] as number, numbers[at + 1] as number]);
  return withLatest(start === 0 ? before : [], pairs);
}
