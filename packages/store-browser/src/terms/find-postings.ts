import type { Reading, StreamKey } from '../schema.ts';
import { type Lists, listsOf, readLists } from './segments.ts';

interface Search {
  readonly terms: readonly string[];
  /** The highest so far, descending. */
  found: number[];
}

function holdingAll(lists: Lists, terms: readonly string[]): number[] {
  const [rarest = [], ...others] = terms
    .map((term) => lists.get(term) ?? [])
    .sort((a, b) => a.length - b.length);
  let shared = rarest;
  for (const list of others) {
    const candidates = new Set(shared);
    shared = list.filter((posting) => candidates.has(posting));
  }
  return shared;
}

/** Reads segments from the highest down, and for each group only while one could add to its answer. */
export async function findPostings(
  tx: Reading,
  stream: StreamKey,
  groups: readonly (readonly string[])[],
  limit: number,
  ceiling: number,
): Promise<number[][]> {
  const index = limit >= 1 ? await tx.objectStore('tierline_terms').get(stream) : undefined;
  if (!index) return groups.map(() => []);
  const searches = groups.map((terms): Search => ({ terms, found: [] }));
  const advance = (open: readonly Search[], lists: Lists): void => {
    for (const search of open) {
      const more = holdingAll(lists, search.terms).filter((posting) => posting <= ceiling);
      search.found = [...search.found, ...more].sort((a, b) => b - a).slice(0, limit);
    }
  };
  advance(searches, listsOf(index.recent));
  for (const segment of index.segments.toSorted((a, b) => b.highest - a.highest)) {
    if (segment.lowest > ceiling) continue;
    const open = searches.filter(({ found }) => (found[limit - 1] ?? -1) < segment.highest);
    if (open.length === 0) break;
    advance(open, await readLists(tx, stream, segment, new Set(open.flatMap(({ terms }) => terms))));
  }
  return searches.map(({ found }) => found);
}
