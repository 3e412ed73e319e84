import type { SeqRange, StoredRecord } from '../ports/store.ts';
import type { Tokenizer } from '../ports/tokenizer.ts';
import { itemTerms } from '../search/item-document.ts';
import { type Entry, type Item, parentOf, placeItem } from './item.ts';
import {
  decodeItem,
  encodeItem,
  type Shape,
  type StoredItem,
  shapeIn,
  shapeOf,
  tagOf,
} from './item-codec.ts';
import type { Pieces } from './pieces.ts';
import { ascending, pagesOf, seqsIn } from './ranges.ts';
import type { RecordCache } from './record-cache.ts';
import type { Records } from './records.ts';
import { hasUnnamedResult, ResultNamer } from './result-names.ts';
import { parseStored } from './state.ts';

/** What an item takes in memory beyond its text, roughly. */
const ITEM_OVERHEAD_BYTES = 400;
/** How far back the call of a result is looked for. */
const ROUND_REACH = 256;
const SCAN_PAGE = 500;

/** The tree of a session's items. */
export class ItemLog {
  constructor(
    private readonly records: Records,
    private readonly pieces: Pieces,
    private readonly cache: RecordCache<number, Item>,
    private readonly tokenizer: Tokenizer,
  ) {}

  /** With `keep: false` what had to be read is not cached, so that a long scan leaves the heap flat. */
  async getAll(seqs: readonly number[], { keep = true }: { keep?: boolean } = {}): Promise<Item[]> {
    const items = seqs.map((seq) => this.cache.get(seq));
    if (!items.includes(undefined)) return items as Item[];
    const missing = ascending(seqs.filter((_, index) => items[index] === undefined));
    const read = await this.decode(await this.records.read('item', missing), keep);
    const bySeq = new Map(read.map((item) => [item.seq, item]));
    return seqs.map((seq, index) => items[index] ?? (bySeq.get(seq) as Item));
  }

  /** Undefined for 0, the root. */
  async get(seq: number): Promise<Item | undefined> {
    return seq === 0 ? undefined : (this.cache.get(seq) ?? (await this.getAll([seq]))[0]);
  }

  /** Logs a chain of entries under `parentSeq`. It does not move the head. */
  async add(given: readonly Entry[], parentSeq: number, now: number): Promise<Item[]> {
    const entries = await this.withResultNames(given, parentSeq);
    const shaped = entries.filter(({ erased }) => !erased);
    const shapes = (await this.pieces.putAll(shaped.map((entry) => shapeOf(entry, this.tokenizer)))).values();
    let parent = await this.get(parentSeq);
    return entries.map((entry) => {
      const seq = this.records.count('item') + 1;
      const item = placeItem(entry, { seq, parent, now }, this.tokenizer);
      const payload = encodeItem(item, entry.erased ? 0 : (shapes.next().value as number));
      this.records.add('item', payload, tagOf(item), itemTerms(item));
      this.cache.set(seq, item, payload.length + ITEM_OVERHEAD_BYTES);
      parent = item;
      return item;
    });
  }

  /** Every item in a range, on whatever branch, with the piece that is its shape. None is cached. */
  async *scan(range: SeqRange): AsyncGenerator<{ item: Item; shape: number }> {
    for (const page of pagesOf([range], SCAN_PAGE)) {
      const records = await this.records.read('item', page);
      for (const [index, item] of (await this.decode(records, false)).entries()) {
        yield { item, shape: shapeIn((records[index] as StoredRecord).payload) };
      }
    }
  }

  /** The first child that `accept` takes, trying the one that needs no search first. */
  async findChild(parent: number, accept: (child: Item) => boolean): Promise<Item | undefined> {
    if (parent >= this.records.count('item')) return undefined;
    const next = (await this.get(parent + 1)) as Item;
    if (parentOf(next) === parent && accept(next)) return next;
    return (await this.decode(await this.records.find('item', [String(parent)]), false)).findLast(accept);
  }

  /** Oldest first. */
  async children(parent: number): Promise<Item[]> {
    const next = parent < this.records.count('item') ? await this.getAll([parent + 1]) : [];
    const tagged = await this.decode(await this.records.find('item', [String(parent)]), false);
    return next.filter((item) => parentOf(item) === parent).concat(tagged);
  }

  /** The branch that ends at `head`, without the items up to `after`, and at most its last `most` items. */
  async branch(head: number, after = 0, most = Number.POSITIVE_INFINITY): Promise<SeqRange[]> {
    const ranges: SeqRange[] = [];
    for (let end = head, left = most; end > after && left > 0; ) {
      const { run, base } = (await this.get(end)) as Item;
      const start = Math.max(run, after + 1, end - left + 1);
      ranges.push([start, end]);
      left -= end - start + 1;
      end = base;
    }
    return ranges.reverse();
  }

  async branchItems(head: number, after = 0, most?: number): Promise<Item[]> {
    return this.getAll(seqsIn(await this.branch(head, after, most)));
  }

  /** The last item that two branches share, or 0. */
  async fork(first: number, second: number): Promise<number> {
    let [low, high] = [Math.min(first, second), Math.max(first, second)];
    while (low !== high && low > 0) {
      const { run, base } = (await this.get(high)) as Item;
      if (run <= low) break;
      [low, high] = [Math.min(low, base), Math.max(low, base)];
    }
    return low;
  }

  async isOnBranch(seq: number, head: number): Promise<boolean> {
    return seq <= head && (await this.fork(seq, head)) === seq;
  }

  private async withResultNames(entries: readonly Entry[], parentSeq: number): Promise<readonly Entry[]> {
    if (!entries.some(({ message }) => hasUnnamedResult(message))) return entries;
    const round: Item[] = [];
    for (
      let item = await this.get(parentSeq);
      item && round.length < ROUND_REACH;
      item = await this.get(parentOf(item))
    ) {
      if (round[0]?.message.role === 'assistant' && item.message.role !== 'assistant') break;
      round.unshift(item);
    }
    const namer = new ResultNamer();
    for (const { message } of round) namer.name(message);
    return entries.map((entry) => ({ ...entry, message: namer.name(entry.message) }));
  }

  private async decode(records: readonly StoredRecord[], keep: boolean): Promise<Item[]> {
    const stored = records.map(({ seq, payload }) => parseStored<StoredItem>(payload, `item ${seq}`));
    const shapes = await this.pieces.getAll<Shape | undefined>(stored.map(([shape]) => shape));
    return records.map(({ seq, payload }, index) => {
      const item = decodeItem(seq, stored[index] as StoredItem, shapes[index], this.tokenizer);
      if (keep) this.cache.set(seq, item, payload.length + ITEM_OVERHEAD_BYTES);
      return item;
    });
  }
}
