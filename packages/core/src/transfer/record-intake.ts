import { type CheckpointRecord, checkpointTag } from '../checkpoints/checkpoint-record.ts';
import type { Boundary } from '../compaction/boundary.ts';
import { marksOf } from '../erasing/marks.ts';
import { type JournalRecord, journalTag } from '../journal/journal-record.ts';
import { hash } from '../json/hash.ts';
import { isObject } from '../json/values.ts';
import { decodeItem, type Shape, type StoredItem, tagOf } from '../log/item-codec.ts';
import type { Counts, Stream } from '../log/state.ts';
import { type MemoryRecord, memoryTerms } from '../memories/memory-record.ts';
import type { PackRecord } from '../packing/pack-codec.ts';
import type { NewRecord } from '../ports/store.ts';
import type { Tokenizer } from '../ports/tokenizer.ts';
import { chunkDocument, type StoredChunk, type StoredFile } from '../projects/file-records.ts';
import { indexTerms } from '../search/analysis/index-terms.ts';
import { itemTerms } from '../search/item-document.ts';
import type { ChangeRecord } from '../session/changelog.ts';
import { type Entries, time } from './export-format.ts';

interface Index {
  readonly tag?: string | undefined;
  readonly passages?: string[][] | undefined;
}

/** A number outside these bounds would send a reader round in circles, or through billions of records. */
function check(value: unknown, least: number, most: number): void {
  if (!Number.isInteger(value) || (value as number) < least || (value as number) > most)
    throw new RangeError('a reference is out of range');
}

/** Checks one session's records as they arrive, and works out their tags and terms again, which no store gives back. */
export class RecordIntake {
  private readonly shapes = new Map<number, Shape>();
  /** By the `seq` of its first version: the latest version of each memory. */
  private readonly memories = new Map<number, number>();
  private readonly files = new Map<string, StoredFile>();
  private packLines = 0;
  /** An item bears one of the `erased` marks. */
  holdsErased = false;

  constructor(
    private readonly counts: Counts,
    private readonly tokenizer: Tokenizer,
    private readonly erased: ReadonlySet<string>,
  ) {}

  /** Throws when the record is not what its stream holds. */
  take({ stream, seq, record }: Entries['record']): NewRecord {
    const payload = JSON.stringify(record);
    const { tag, passages } = this.indexOf(stream, seq, record, payload);
    return { stream, seq, payload, ...(tag !== undefined && { tag }), ...(passages && { passages }) };
  }

  /** Old versions of memories and files, which only replay reads. */
  outdated(): { stream: Stream; seq: number }[] {
    const current = { memory: new Set(this.memories.values()), chunk: new Set<number>() };
    for (const file of this.files.values()) {
      if (!('removed' in file))
        for (let offset = 0; offset < file.chunks; offset++) current.chunk.add(file.first + offset);
    }
    return (['memory', 'chunk'] as const).flatMap((stream) =>
      Array.from({ length: this.counts[stream] }, (_, index) => ({ stream, seq: index + 1 })).filter(
        ({ seq }) => !current[stream].has(seq),
      ),
    );
  }

  private indexOf(stream: Stream, seq: number, record: unknown, payload: string): Index {
    switch (stream) {
      case 'piece':
        if (isObject(record) && 'tokenizer' in record && 'message' in record)
          this.shapes.set(seq, record as unknown as Shape);
        return { tag: hash(payload) };
      case 'item':
        return this.item(seq, record as StoredItem);
      case 'boundary':
        check((record as Boundary).previous, 0, seq - 1);
        return {};
      case 'memory':
        this.memories.set((record as MemoryRecord).first, seq);
        return { tag: String((record as MemoryRecord).first), passages: memoryTerms(record as MemoryRecord) };
      case 'pack':
        return this.pack(seq, record as PackRecord);
      case 'change':
        for (const [, , ranges] of (record as ChangeRecord).moves)
          for (const end of ranges.flat()) check(end, 1, this.counts.item);
        return {};
      case 'checkpoint':
        time.parse((record as CheckpointRecord).at);
        check((record as CheckpointRecord).state.head, 0, this.counts.item);
        return { tag: checkpointTag(record as CheckpointRecord) };
      case 'journal':
        time.parse((record as JournalRecord).at);
        return { tag: journalTag((record as JournalRecord).key) };
      case 'file':
        return this.file(record as StoredFile);
      case 'chunk':
        return { passages: indexTerms(chunkDocument(seq, record as StoredChunk)) };
      default:
        return {};
    }
  }

  private item(seq: number, stored: StoredItem): Index {
    const [shape, run, base, depth, turn, latestRequest, totalTokens, createdAt] = stored;
    check(run, 1, seq);
    check(base, 0, run - 1);
    for (const count of [depth, turn, latestRequest]) check(count, 0, seq);
    time.parse(createdAt);
    if (!(totalTokens >= 0)) throw new RangeError('its size is not a number');
    if (shape !== 0 && !this.shapes.has(shape)) throw new RangeError('its shape is missing');
    const item = decodeItem(seq, stored, this.shapes.get(shape), this.tokenizer);
    this.holdsErased ||= this.erased.size > 0 && marksOf(item.message).some((mark) => this.erased.has(mark));
    return { tag: tagOf(item), passages: itemTerms(item) };
  }

  private pack(seq: number, [chainStart, shared, runs]: PackRecord): Index {
    check(chainStart, 1, seq);
    check(shared, 0, this.packLines);
    this.packLines = shared;
    for (let at = 0; at < runs.length; at += 3) {
      const lines = Math.max(1, runs[at + 1] as number);
      check((runs[at] as number) + lines - 1, 0, this.counts.item);
      this.packLines += lines;
    }
    return {};
  }

  private file(file: StoredFile): Index {
    if (!('removed' in file)) {
      check(file.first, 1, this.counts.chunk + 1);
      check(file.chunks, 0, this.counts.chunk + 1 - file.first);
    }
    this.files.set(file.path, file);
    return { tag: hash(file.path) };
  }
}
