import type { Checkpoint } from '../checkpoints/checkpoint.ts';
import { toCheckpoint, toStoredCheckpoint } from '../checkpoints/checkpoint-record.ts';
import { type Boundary, toCompaction } from '../compaction/boundary.ts';
import type { Compaction } from '../compaction/compaction.ts';
import type { ChangeCause, SessionPart } from '../events.ts';
import { toStoredEntry } from '../journal/journal-record.ts';
import type { ContextItem } from '../log/context-item.ts';
import { makeId } from '../log/ids.ts';
import { type Item, parentOf } from '../log/item.ts';
import { seqsIn } from '../log/ranges.ts';
import { parseStored } from '../log/state.ts';
import type { SeqRange } from '../ports/store.ts';
import type { Tier } from '../scoring/score.ts';
import type { ChangeRecord } from '../session/changelog.ts';
import type { Transaction } from '../session/transaction.ts';
import { fromCursor, type Position, positionOf, toCursor, UNLOGGED_PARTS } from './feed-cursor.ts';

const PAGE = 32;
/** A page ends early at this size. Items are read a few at a time, since their size is known only afterwards. */
const PAGE_CHARS = 1_000_000;
const ITEMS_A_READ = 4;

type Happening =
  /** It is the new head when its parent was the head. Otherwise it lies on another branch, or `branch` follows. */
  | { readonly type: 'item'; readonly item: ContextItem; readonly parentId: string | undefined }
  | { readonly type: 'branch'; readonly headId: string | undefined }
  | {
      readonly type: 'tiers';
      readonly cause: ChangeCause;
      /** The items are given as ranges of `seq`, since one compaction can move very many. */
      readonly moves: readonly {
        readonly from: Tier;
        readonly to: Tier;
        readonly seqs: readonly SeqRange[];
      }[];
      readonly pins: readonly { readonly itemId: string; readonly pinned: boolean }[];
    }
  | { readonly type: 'compaction'; readonly compaction: Compaction }
  | { readonly type: 'checkpoint'; readonly checkpoint: Checkpoint }
  /** The entry has been written. Of several writes to one key, only the last may be told, and a removal never is. */
  | { readonly type: 'journal'; readonly key: string }
  | { readonly type: 'erased'; readonly itemIds: readonly string[] }
  | { readonly type: 'updated'; readonly changed: readonly SessionPart[] };

/** `cursor` resumes right after it. */
export type Update = Happening & { readonly cursor: string };

export interface Updates {
  /** In order within each type. */
  readonly updates: readonly Update[];
  readonly cursor: string;
  /** Ask again at once. */
  readonly more: boolean;
}

/** Moves `at` on before it yields, so that each happening's cursor is past it. */
type Reader = (tx: Transaction, at: Position, now: Position) => AsyncGenerator<Happening>;

const idOf = ({ ref }: Transaction, seq: number): string | undefined =>
  seq === 0 ? undefined : makeId(ref.key, 'item', seq);
const nextSeqs = (from: number, to: number): number[] => seqsIn([[from + 1, Math.min(to, from + PAGE)]]);

async function* pageOfItems(tx: Transaction, seqs: number[]): AsyncGenerator<Item> {
  let chars = 0;
  while (seqs.length > 0) {
    for (const item of await tx.items.getAll(seqs.splice(0, ITEMS_A_READ), { keep: false })) {
      yield item;
      chars += JSON.stringify(item.raw).length;
      if (chars >= PAGE_CHARS) return;
    }
  }
}

async function* items(tx: Transaction, at: Position, now: Position): AsyncGenerator<Happening> {
  for await (const item of pageOfItems(tx, nextSeqs(at.item, now.item))) {
    at.item = item.seq;
    if (parentOf(item) === at.head) at.head = item.seq;
    yield { type: 'item', item: tx.describe([item])[0] as ContextItem, parentId: idOf(tx, parentOf(item)) };
  }
  if (at.item < now.item || at.head === now.head) return;
  at.head = now.head;
  yield { type: 'branch', headId: idOf(tx, now.head) };
}

async function* tiers(tx: Transaction, at: Position, now: Position): AsyncGenerator<Happening> {
  for (const { seq, payload } of await tx.records.read('change', nextSeqs(at.change, now.change))) {
    const { cause, moves, pins } = parseStored<ChangeRecord>(payload, `change ${seq}`);
    at.change = seq;
    yield {
      type: 'tiers',
      cause,
      moves: moves.map(([from, to, seqs]) => ({ from, to, seqs })),
      pins: pins.map(([item, pinned]) => ({ itemId: idOf(tx, item) as string, pinned })),
    };
  }
}

async function* checkpoints(tx: Transaction, at: Position, now: Position): AsyncGenerator<Happening> {
  const last = nextSeqs(at.checkpoint, now.checkpoint).at(-1);
  if (last === undefined) return;
  for (const record of await tx.records.existing('checkpoint', at.checkpoint + 1, last)) {
    at.checkpoint = record.seq;
    yield { type: 'checkpoint', checkpoint: await toCheckpoint(tx, toStoredCheckpoint(record)) };
  }
  at.checkpoint = last;
}

async function* journal(tx: Transaction, at: Position, now: Position): AsyncGenerator<Happening> {
  const last = nextSeqs(at.journal, now.journal).at(-1);
  if (last === undefined) return;
  for (const record of await tx.records.existing('journal', at.journal + 1, last)) {
    at.journal = record.seq;
    yield { type: 'journal', key: toStoredEntry(record).key };
  }
  at.journal = last;
}

async function* compactions(tx: Transaction, at: Position, now: Position): AsyncGenerator<Happening> {
  for (const seq of nextSeqs(at.boundary, now.boundary)) {
    const boundary = (await tx.boundary(seq)) as Boundary;
    at.boundary = seq;
    if (!boundary.aside) yield { type: 'compaction', compaction: toCompaction(boundary, tx.ref.key) };
  }
}

async function* rest(tx: Transaction, at: Position, now: Position): AsyncGenerator<Happening> {
  const itemIds = (tx.state.erased ?? []).slice(at.erasure).flatMap(([, seq]) => idOf(tx, seq) ?? []);
  at.erasure = now.erasure;
  if (itemIds.length > 0) yield { type: 'erased', itemIds };
  const changed = UNLOGGED_PARTS.filter((_, index) => at.digests[index] !== now.digests[index]);
  at.digests = now.digests;
  if (changed.length > 0) yield { type: 'updated', changed };
}

/** Nothing is told that refers to an item which has not been. */
const READERS: readonly (readonly [Reader, keyof Position])[] = [
  [items, 'item'],
  [tiers, 'change'],
  [checkpoints, 'checkpoint'],
  [compactions, 'boundary'],
  [journal, 'journal'],
  [rest, 'erasure'],
];

export async function updatesSince(tx: Transaction, cursor: string | undefined): Promise<Updates> {
  const now = positionOf(tx);
  const at = cursor === undefined ? { ...now } : fromCursor(tx, cursor, now);
  const updates: Update[] = [];
  for (const [read, counter] of READERS) {
    for await (const happening of read(tx, at, now)) updates.push({ ...happening, cursor: toCursor(tx, at) });
    if (at[counter] !== now[counter]) return { updates, cursor: toCursor(tx, at), more: true };
  }
  return { updates, cursor: toCursor(tx, at), more: false };
}
