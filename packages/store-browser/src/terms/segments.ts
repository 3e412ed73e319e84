import { endOf, startingWith } from '../key-ranges.ts';
import type { Page, Passage, Reading, Segment, StreamKey, Writing } from '../schema.ts';

/** Postings, in no order, by term. */
export type Lists = Map<string, number[]>;

/** Roughly. A term's list is never split, so a page can be larger. */
const pageBytes = 4096;
const postingBytes = 5;

function append(lists: Lists, term: string, postings: readonly number[]): void {
  const list = lists.get(term) ?? [];
  if (list.length === 0) lists.set(term, list);
  for (const posting of postings) list.push(posting);
}

export function listsOf(passages: readonly Passage[]): Lists {
  const lists: Lists = new Map();
  for (const [posting, terms] of passages) for (const term of terms) append(lists, term, [posting]);
  return lists;
}

/** Removes a segment's pages, and adds what they held to `lists`. */
export async function takeSegment(
  tx: Writing,
  stream: StreamKey,
  segment: Segment,
  lists: Lists,
): Promise<void> {
  const table = tx.objectStore('tierline_pages');
  const range = startingWith(...stream, segment.lowest);
  const [pages] = await Promise.all([table.getAll(range), table.delete(range)]);
  for (const page of pages) for (const [term, postings] of page) append(lists, term, postings);
}

function paginate(lists: Lists): Map<string, Page> {
  const byLastTerm = new Map<string, Page>();
  // JavaScript and IndexedDB both order strings by UTF-16 code units.
  const terms = [...lists.keys()].sort();
  let page: Page = [];
  let bytes = 0;
  for (const term of terms) {
    const postings = lists.get(term) ?? [];
    page.push([term, postings]);
    bytes += term.length + (postings.length + 1) * postingBytes;
    if (bytes < pageBytes && term !== terms.at(-1)) continue;
    byLastTerm.set(term, page);
    page = [];
    bytes = 0;
  }
  return byLastTerm;
}

/** `lists` holds at least one posting. */
export async function writeSegment(tx: Writing, stream: StreamKey, lists: Lists): Promise<Segment> {
  const segment = { lowest: Number.POSITIVE_INFINITY, highest: 0, size: 0 };
  for (const postings of lists.values()) {
    segment.size += postings.length;
    for (const posting of postings) {
      segment.lowest = Math.min(segment.lowest, posting);
      segment.highest = Math.max(segment.highest, posting);
    }
  }
  const table = tx.objectStore('tierline_pages');
  await Promise.all(
    Array.from(paginate(lists), ([lastTerm, page]) => table.put(page, [...stream, segment.lowest, lastTerm])),
  );
  return segment;
}

/** The lists of these terms in one segment, for one page each. */
export async function readLists(
  tx: Reading,
  stream: StreamKey,
  { lowest }: Segment,
  terms: ReadonlySet<string>,
): Promise<Lists> {
  const table = tx.objectStore('tierline_pages');
  const read = async (term: string): Promise<Page[number]> => {
    const page = await table.get(IDBKeyRange.bound([...stream, lowest, term], endOf([...stream, lowest])));
    return page?.find(([held]) => held === term) ?? [term, []];
  };
  return new Map(await Promise.all(Array.from(terms, read)));
}
