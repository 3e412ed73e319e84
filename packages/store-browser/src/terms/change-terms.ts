// A row for each posting would make IndexedDB slow and large, so postings are packed. New passages gather in one
// row, and are then sorted by term into a segment of pages. Small segments merge, so that a search reads few.
import type { Commit, NewRecord, RecordRange, SeqRange } from '@tierline/core';
import { postingsOf } from '../key-ranges.ts';
import {
  type Passage,
  passagesPerRecord,
  type Segment,
  type StreamKey,
  type TermIndex,
  type Writing,
} from '../schema.ts';
import { type Lists, listsOf, takeSegment, writeSegment } from './segments.ts';

/** In postings. Each append writes the recent passages again. */
const smallestSegment = 1024;
/** In postings. It bounds the pause for a merge or a removal, and how far a search reads past its limit. */
const largestSegment = 2 ** 18;
/** Each segment under the largest is this many times the next. More makes searches faster and appends slower. */
const growth = 4;

const noTerms: TermIndex = { recent: [], segments: [] };

function passagesOf({ seq, passages = [] }: NewRecord): Passage[] {
  return passages.flatMap((terms, index): Passage[] =>
    terms.length > 0 ? [[seq * passagesPerRecord + index, [...new Set(terms)]]] : [],
  );
}

/** Gives the test of whether any of the ranges overlaps a span. */
function overlapTest(ranges: readonly SeqRange[]): (lowest: number, highest?: number) => boolean {
  const sorted = ranges.toSorted(([a], [b]) => a - b);
  let furthest = Number.NEGATIVE_INFINITY;
  const reaches = sorted.map(([, to]) => {
    furthest = Math.max(furthest, to);
    return furthest;
  });
  return (lowest, highest = lowest) => {
    let begun = 0;
    for (let end = sorted.length; begun < end; ) {
      const middle = (begun + end) >>> 1;
      if ((sorted[middle] as SeqRange)[0] <= highest) begun = middle + 1;
      else end = middle;
    }
    return begun > 0 && (reaches[begun - 1] as number) >= lowest;
  };
}

/** Writes the segments again, rather than mark what is gone, so that no removed term stays readable. */
async function without(
  tx: Writing,
  stream: StreamKey,
  index: TermIndex,
  ranges: readonly RecordRange[],
): Promise<TermIndex> {
  const isGone = overlapTest(ranges.map(postingsOf));
  const segments: Segment[] = [];
  for (const segment of index.segments) {
    if (!isGone(segment.lowest, segment.highest)) {
      segments.push(segment);
      continue;
    }
    const lists: Lists = new Map();
    await takeSegment(tx, stream, segment, lists);
    for (const [term, postings] of lists) {
      const kept = postings.filter((posting) => !isGone(posting));
      if (kept.length > 0) lists.set(term, kept);
      else lists.delete(term);
    }
    if (lists.size > 0) segments.push(await writeSegment(tx, stream, lists));
  }
  return { recent: index.recent.filter(([posting]) => !isGone(posting)), segments };
}

async function including(
  tx: Writing,
  stream: StreamKey,
  index: TermIndex,
  added: readonly Passage[],
): Promise<TermIndex> {
  const segments = [...index.segments];
  let recent: Passage[] = [];
  let size = 0;
  const seal = async (): Promise<void> => {
    const lists = listsOf(recent);
    for (let last = segments.at(-1); last; last = segments.at(-1)) {
      if (last.size >= growth * size || last.size + size > largestSegment) break;
      await takeSegment(tx, stream, last, lists);
      size += last.size;
      segments.pop();
    }
    segments.push(await writeSegment(tx, stream, lists));
    recent = [];
    size = 0;
  };
  for (const passage of [...index.recent, ...added]) {
    recent.push(passage);
    size += passage[1].length;
    if (size >= largestSegment) await seal();
  }
  if (size >= smallestSegment) await seal();
  return { recent, segments };
}

export async function changeTerms(
  tx: Writing,
  id: number,
  { remove = [], records }: Commit,
  unindexed: readonly RecordRange[],
): Promise<void> {
  const table = tx.objectStore('tierline_terms');
  const indexed = records.filter(({ passages }) => passages?.length);
  for (const name of new Set([...remove, ...indexed, ...unindexed].map(({ stream }) => stream))) {
    const isHere = ({ stream }: { readonly stream: string }): boolean => stream === name;
    const stream: StreamKey = [id, name];
    let index = (await table.get(stream)) ?? noTerms;
    index = await without(tx, stream, index, remove.filter(isHere));
    index = await including(tx, stream, index, indexed.filter(isHere).flatMap(passagesOf));
    index = await without(tx, stream, index, unindexed.filter(isHere));
    await (index.recent.length + index.segments.length > 0 ? table.put(index, stream) : table.delete(stream));
  }
}
