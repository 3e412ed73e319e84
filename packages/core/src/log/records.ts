import { describeCause, TierlineError } from '../errors.ts';
import type {
  NewRecord,
  NewVector,
  RecordRange,
  SeqRange,
  SessionRef,
  Store,
  StoredRecord,
  Tally,
} from '../ports/store.ts';
import { postingsAmong } from '../search/postings.ts';
import { type Segment, segmentsOf } from './lineage.ts';
import { pagesOf, toRanges } from './ranges.ts';
import { damaged, type SessionState, type Stream } from './state.ts';

const SCAN_PAGE = 200;

type Passages = readonly (readonly string[])[];

/** Gives a custom store's own errors a type, so that every store failure can be told by its code. */
export async function callStore<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (cause) {
    if (TierlineError.is(cause)) throw cause;
    throw new TierlineError('store_failed', `The store failed: ${describeCause(cause)}.`, {
      fix: 'Try again when it is back.',
      cause,
    });
  }
}

/** One session's streams during one call. What is added is held back for a single commit. */
export class Records {
  readonly staged: NewRecord[] = [];
  readonly removed: RecordRange[] = [];
  readonly unindexed: { readonly stream: Stream; readonly seq: number }[] = [];
  readonly vectors: NewVector[] = [];
  dropVectors = false;
  stagedTallies: readonly Tally[] = [];
  private readonly committed: SessionState['counts'];

  constructor(
    private readonly store: Store,
    private readonly ref: SessionRef,
    private readonly state: SessionState,
  ) {
    this.committed = state.counts;
  }

  count(stream: Stream): number {
    return this.state.counts[stream];
  }

  hasGrown(stream: Stream): boolean {
    return this.count(stream) > this.committed[stream];
  }

  /** `passages` are the terms by which search finds it. */
  add(stream: Stream, payload: string, tag?: string, passages?: Passages): number {
    const seq = this.count(stream) + 1;
    this.state.counts = { ...this.state.counts, [stream]: seq };
    this.staged.push({
      stream,
      seq,
      payload,
      ...(tag !== undefined && { tag }),
      ...(passages && { passages }),
    });
    if (passages) this.countIndexed(stream, passages, 1);
    return seq;
  }

  /** Removes committed records of the session's own. */
  remove(stream: Stream, from: number, to = from): void {
    this.removed.push({ stream, from, to });
  }

  /** Puts another record in the place of a committed one of the session's own, which loses its terms and vectors. */
  replace(stream: Stream, seq: number, payload: string, tag?: string): void {
    this.remove(stream, seq);
    this.staged.push({ stream, seq, payload, ...(tag !== undefined && { tag }) });
  }

  /** Who stores which of the committed records. */
  segments(stream: Stream): Segment[] {
    return segmentsOf(this.ref.key, { ancestors: this.state.ancestors, counts: this.committed }, stream);
  }

  /** As `segments`, for search. A fork has its own version of each memory, since either side may revise it. */
  indexedSegments(stream: Stream): Segment[] {
    return this.segments(stream).slice(stream === 'memory' ? -1 : 0);
  }

  /** Takes a committed record out of search. `passages` are those that it was added with. */
  unindex(stream: Stream, seq: number, passages: Passages): void {
    this.unindexed.push({ stream, seq });
    this.countIndexed(stream, passages, -1);
  }

  countIndexed(stream: Stream, passages: Passages, sign: 1 | -1): void {
    const [count, terms] = this.state.indexed?.[stream] ?? [0, 0];
    const added = passages.reduce((sum, { length }) => sum + length, 0);
    this.state.indexed = {
      ...this.state.indexed,
      [stream]: [count + sign * passages.length, terms + sign * added],
    };
  }

  addTally({ scope, name, amount }: Tally): void {
    const earlier = this.stagedTallies.find((tally) => tally.scope === scope && tally.name === name);
    const others = this.stagedTallies.filter((tally) => tally !== earlier);
    this.stagedTallies = [...others, { scope, name, amount: amount + (earlier?.amount ?? 0) }];
  }

  /** The owner's totals in one scope, followed by what this call adds to them. */
  async tallies(scope: string): Promise<Tally[]> {
    const stored = await callStore(() => this.store.tallies(this.ref.owner, [scope]));
    return stored.concat(this.stagedTallies.filter((tally) => tally.scope === scope));
  }

  /** `seqs` must ascend, and be committed. Throws `store_damaged` when one is missing. */
  async read(stream: Stream, seqs: readonly number[]): Promise<StoredRecord[]> {
    if (seqs.length === 0) return [];
    const found = await this.gather(this.segments(stream), (ref, { from, to }) => {
      const held = seqs.filter((seq) => seq >= from && seq <= to);
      return held.length > 0 ? this.store.read(ref, stream, toRanges(held)) : [];
    });
    const missing = seqs.find((seq, index) => found[index]?.seq !== seq);
    if (missing !== undefined) throw damaged(`${stream} ${missing}`);
    return found;
  }

  /** Reads a range a page at a time. */
  async *scan(stream: Stream, range: SeqRange = [1, this.committed[stream]]): AsyncGenerator<StoredRecord> {
    for (const page of pagesOf([range], SCAN_PAGE)) yield* await this.read(stream, page);
  }

  /** What there is in a range of a stream that has gaps. */
  existing(
    stream: 'checkpoint' | 'fork' | 'journal',
    from = 1,
    to = this.committed[stream],
  ): Promise<StoredRecord[]> {
    return this.gather(this.segments(stream), (ref) => this.store.read(ref, stream, [[from, to]]));
  }

  /** As `Store.postings`, with this call's own records and without another writer's since. */
  async postings(stream: Stream, groups: Passages, limit: number): Promise<number[][]> {
    const staged = this.staged.filter((record) => record.stream === stream);
    let lists = postingsAmong(staged, groups);
    for (const { key, from, to } of this.indexedSegments(stream).reverse()) {
      if (to < from || lists.every(({ length }) => length >= limit)) continue;
      const stored = await callStore(() =>
        this.store.postings({ ...this.ref, key }, stream, groups, limit, to),
      );
      lists = lists.map((later, at) => later.concat(stored[at] ?? []));
    }
    return lists.map((postings) => postings.slice(0, limit));
  }

  /** Leaves out what another writer has committed since this call began. */
  async find(stream: Stream, tags: readonly string[]): Promise<StoredRecord[]> {
    if (tags.length === 0) return [];
    return this.gather(this.segments(stream), (ref) => this.store.find(ref, stream, tags));
  }

  /** Asks each holder, and keeps what lies in its segment. */
  private async gather(
    segments: readonly Segment[],
    ask: (ref: SessionRef, segment: Segment) => Promise<StoredRecord[]> | StoredRecord[],
  ): Promise<StoredRecord[]> {
    let records: StoredRecord[] = [];
    for (const segment of segments.filter(({ from, to }) => from <= to)) {
      const found = await callStore(async () => ask({ ...this.ref, key: segment.key }, segment));
      records = records.concat(found.filter(({ seq }) => seq <= segment.to));
    }
    return records;
  }
}
