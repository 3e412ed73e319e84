import type { Boundary } from '../compaction/boundary.ts';
import type { Item } from '../log/item.ts';
import { PieceCache } from '../log/pieces.ts';
import { RecordCache } from '../log/record-cache.ts';
import type { FrameMemo } from '../packing/frame.ts';
import type { StoredPack } from '../packing/stored-pack.ts';
import type { Recall } from '../recall/recall.ts';
import type { BranchMap } from '../search/branch-map.ts';

/** Pieces and counts recur every few turns, so a few stay even when the last turn did not use them. */
const SMALL_CACHE_BYTES = 128 * 1024;
/** What calls other than `prepare` may add before everything is dropped. */
const LOOSE_BYTES = 4 * 1024 * 1024;
const SESSION_BYTES = 4096;

/** Decoded records of one session. They hold for one edition. */
export class Caches {
  readonly items = new RecordCache<number, Item>();
  /** The branch as a host resends it, by the item that it follows. */
  readonly resent = new RecordCache<number, { readonly items: Item[]; readonly sizes: number[] }>();
  readonly pieces = new PieceCache();
  readonly boundaries = new RecordCache<number, Boundary>();
  readonly packs = new RecordCache<number, StoredPack>();
  readonly counts = new RecordCache<string, number>();
  readonly recalls = new RecordCache<string, Recall>();
  branch: BranchMap | undefined;
  private sweptBytes = 0;

  get bytes(): number {
    const { items, resent, pieces, boundaries, packs, counts, recalls } = this;
    return (
      items.bytes +
      resent.bytes +
      pieces.values.bytes +
      pieces.seqs.bytes +
      boundaries.bytes +
      packs.bytes +
      counts.bytes +
      recalls.bytes
    );
  }

  get isBloated(): boolean {
    return this.bytes > this.sweptBytes + LOOSE_BYTES;
  }

  /** Keeps what the latest request needed, which is what the next one needs. */
  sweep(): void {
    for (const cache of [this.items, this.resent, this.boundaries, this.packs, this.recalls]) cache.sweep();
    for (const cache of [this.pieces.values, this.pieces.seqs, this.counts]) {
      if (cache.bytes > SMALL_CACHE_BYTES) cache.sweep();
    }
    this.sweptBytes = this.bytes;
  }
}

/** What this process remembers about one session. Losing it costs time, and a repeated warning. */
export class SessionMemory {
  caches = new Caches();
  frame: FrameMemo = {};
  readonly warned = new Set<string>();
  /** The head after the last call here. */
  head: number | undefined;
  /** For `onStoreError: 'fit'`: the last request's messages, and the replies since. */
  lastExchange: { readonly format: string; readonly messages: readonly unknown[] } | undefined;
  /** As last counted by `SessionMemories`. */
  weight = 0;
  private edition: string | undefined;

  /** The caches for this edition of the records. */
  cachesFor(edition: string): Caches {
    if (edition !== this.edition) {
      this.dropRecords();
      this.lastExchange = undefined;
    }
    this.edition = edition;
    return this.caches;
  }

  dropRecords(): void {
    this.caches = new Caches();
    this.frame = {};
  }
}

/** Keeps the most recently used sessions' memories, up to a total size, and always the latest. */
export class SessionMemories {
  private readonly byKey = new Map<string, SessionMemory>();
  private bytes = 0;

  constructor(private readonly maxBytes: number) {}

  peek(key: string): SessionMemory | undefined {
    return this.byKey.get(key);
  }

  /** The memory is out of reach of eviction until it is put back. */
  take(key: string): SessionMemory {
    const memory = this.byKey.get(key) ?? new SessionMemory();
    if (this.byKey.delete(key)) this.bytes -= memory.weight;
    return memory;
  }

  putBack(key: string, memory: SessionMemory): void {
    if (memory.caches.isBloated) memory.caches = new Caches();
    memory.weight = memory.caches.bytes + (memory.frame.last?.json.length ?? 0) + SESSION_BYTES;
    this.byKey.set(key, memory);
    this.bytes += memory.weight;
    for (const oldest of this.byKey.keys()) {
      if (this.bytes <= this.maxBytes || oldest === key) break;
      this.take(oldest);
    }
  }
}
