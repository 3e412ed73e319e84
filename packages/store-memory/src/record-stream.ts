import type { NewRecord, SeqRange, StoredRecord } from '@tierline/core';
import { SortedList } from './sorted-list.ts';

interface Row {
  readonly seq: number;
  readonly tag: string | undefined;
  payload: string;
}

const copy = ({ seq, payload }: StoredRecord): StoredRecord => ({ seq, payload });

export const seqOf = ({ seq }: { readonly seq: number }): number => seq;

export const bySeq = (a: StoredRecord, b: StoredRecord): number => a.seq - b.seq;

/** One stream's records, kept in order and indexed by tag. */
export class RecordStream {
  readonly #rows = new SortedList<Row>(seqOf);
  readonly #tagged = new Map<string, SortedList<Row>>();

  has(seq: number): boolean {
    return this.#rows.get(seq) !== undefined;
  }

  add({ seq, tag, payload }: NewRecord): void {
    const row = { seq, tag, payload };
    this.#rows.add(row);
    if (tag === undefined) return;
    const sharing = this.#tagged.get(tag) ?? new SortedList<Row>(seqOf);
    this.#tagged.set(tag, sharing);
    sharing.add(row);
  }

  rewrite({ seq, payload }: StoredRecord): void {
    const row = this.#rows.get(seq);
    if (row) row.payload = payload;
  }

  remove(from: number, to: number): void {
    for (const { seq, tag } of this.#rows.between(from, to)) {
      if (tag === undefined) continue;
      const sharing = this.#tagged.get(tag);
      sharing?.remove(seq, seq);
      if (sharing?.size === 0) this.#tagged.delete(tag);
    }
    this.#rows.remove(from, to);
  }

  read(ranges: readonly SeqRange[]): StoredRecord[] {
    return ranges.flatMap(([from, to]) => this.#rows.between(from, to)).map(copy);
  }

  find(tags: readonly string[]): StoredRecord[] {
    return [...new Set(tags)]
      .flatMap((tag) => this.#tagged.get(tag)?.between(0, Number.POSITIVE_INFINITY) ?? [])
      .map(copy)
      .sort(bySeq);
  }
}
