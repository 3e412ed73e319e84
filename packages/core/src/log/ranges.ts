import type { SeqRange } from '../ports/store.ts';

/** `seqs` must ascend. */
export function toRanges(seqs: Iterable<number>): SeqRange[] {
  const ranges: [number, number][] = [];
  for (const seq of seqs) {
    const last = ranges.at(-1);
    if (last?.[1] === seq - 1) last[1] = seq;
    else ranges.push([seq, seq]);
  }
  return ranges;
}

export function seqsIn(ranges: readonly SeqRange[]): number[] {
  const seqs: number[] = [];
  for (const [from, to] of ranges) for (let seq = from; seq <= to; seq++) seqs.push(seq);
  return seqs;
}

export function* pagesOf(ranges: readonly SeqRange[], pageSize: number): Generator<number[]> {
  let page: number[] = [];
  for (const [from, to] of ranges) {
    for (let seq = from; seq <= to; seq++) {
      if (page.push(seq) < pageSize) continue;
      yield page;
      page = [];
    }
  }
  if (page.length > 0) yield page;
}

export function ascending(seqs: Iterable<number>): number[] {
  return [...new Set(seqs)].sort((a, b) => a - b);
}

/** The same numbers, with each of `seqs` that is among them as a range by itself. Both ascend. */
export function splitAt(ranges: readonly SeqRange[], seqs: readonly number[]): SeqRange[] {
  const parts: SeqRange[] = [];
  let next = 0;
  for (const [first, last] of ranges) {
    let from = first;
    for (let seq = seqs[next]; seq !== undefined && seq <= last; seq = seqs[++next]) {
      if (seq < from) continue;
      if (seq > from) parts.push([from, seq - 1]);
      parts.push([seq, seq]);
      from = seq + 1;
    }
    if (from <= last) parts.push([from, last]);
  }
  return parts;
}
