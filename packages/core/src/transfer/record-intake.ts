import type * as z from 'zod';
import { type CheckpointRecord, checkpointTag, type Snapshot } from '../checkpoints/checkpoint-record.ts';
import type { Boundary } from '../compaction/boundary.ts';
import type { Config } from '../config.ts';
import type { ChargeRecord } from '../costs/charge-codec.ts';
import { marksOf } from '../erasing/marks.ts';
import { type JournalRecord, journalTag } from '../journal/journal-record.ts';
import { hash } from '../json/hash.ts';
import { isObject } from '../json/values.ts';
import { decodeItem, type Shape, type StoredItem, tagOf } from '../log/item-codec.ts';
import { fillForeignTemplate, neutralMessage } from '../log/neutral-form.ts';
import type { Counts, Stream } from '../log/state.ts';
import { type MemoryRecord, memoryTerms } from '../memories/memory-record.ts';
import { describeIssue } from '../option-checks.ts';
import type { PackRecord } from '../packing/pack-codec.ts';
import type { NewRecord } from '../ports/store.ts';
import { chunkDocument, type StoredChunk, type StoredFile } from '../projects/file-records.ts';
import { indexTerms } from '../search/analysis/index-terms.ts';
import { itemTerms } from '../search/item-document.ts';
import type { ChangeRecord } from '../session/changelog.ts';
import type { Entries } from './export-format.ts';
import { type PieceKind, storedSchemas } from './stored-schemas.ts';

interface Index {
  readonly tag?: string | undefined;
  readonly passages?: string[][] | undefined;
}

/** A number outside these bounds would send a reader round in circles, or through billions of records. */
function check(value: unknown, least: number, most: number): void {
  if (!Number.isInteger(value) || (value as number) < least || (value as number) > most)
    throw new RangeError('a reference is out of range');
}

function conform(value: unknown, schema: z.ZodType | undefined): void {
  const issue = schema?.safeParse(value).error?.issues[0];
  if (!issue) return;
  const { path, problem } = describeIssue(issue);
  throw new RangeError(`${path ? `its field ${path}` : 'it'} ${problem}`);
}

/** A host's own JSON may look like any kind, so a piece is at fault only when it is named as what it is not. */
function kindsOf(piece: unknown): PieceKind[] {
  const likely: Record<PieceKind, boolean> = {
    shape: isObject(piece) && 'tokenizer' in piece,
    setup: isObject(piece) && 'historyField' in piece,
    line: isObject(piece) && 'wire' in piece,
    recall: isObject(piece) && 'cites' in piece,
    payee: Array.isArray(piece),
    repairs: Array.isArray(piece),
    text: typeof piece === 'string',
  };
  return (Object.keys(likely) as PieceKind[]).filter(
    (kind) => likely[kind] && storedSchemas().pieces[kind].safeParse(piece).success,
  );
}

/** Checks one session's records as they arrive, and works out their tags and terms again, which no store gives back. */
export class RecordIntake {
  private readonly kinds = new Map<number, readonly PieceKind[]>();
  private readonly shapes = new Map<number, Shape>();
  /** By the `seq` of its first version: the latest version of each memory. */
  private readonly memories = new Map<number, number>();
  private readonly files = new Map<string, StoredFile>();
  private packLines = 0;
  /** An item bears one of the `erased` marks. */
  holdsErased = false;

  constructor(
    private readonly counts: Counts,
    private readonly config: Pick<Config, 'tokenizer' | 'limits'>,
    private readonly erased: ReadonlySet<string>,
  ) {}

  /** Throws when the record is not what its stream holds. */
  take({ stream, seq, record }: Entries['record']): NewRecord {
    conform(record, storedSchemas().records[stream]);
    const payload = JSON.stringify(record);
    const { tag, passages } = this.indexOf(stream, seq, record, payload);
    return { stream, seq, payload, ...(tag !== undefined && { tag }), ...(passages && { passages }) };
  }

  /** Throws when a state, or a checkpoint's copy of one, names a piece as what it is not. */
  checkState({ passing, recalls = [] }: Snapshot): void {
    for (const [, piece] of passing) this.expect(piece, 'text');
    for (const [, piece] of recalls) this.expect(piece, 'recall');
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

  private expect(piece: number, kind: PieceKind): void {
    if (!this.kinds.get(piece)?.includes(kind)) throw new RangeError(`piece ${piece} is not a sound ${kind}`);
  }

  private indexOf(stream: Stream, seq: number, record: unknown, payload: string): Index {
    switch (stream) {
      case 'piece':
        this.kinds.set(seq, kindsOf(record));
        if (this.kinds.get(seq)?.includes('shape')) this.shapes.set(seq, record as Shape);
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
      case 'charge':
        this.expect((record as ChargeRecord)[0], 'payee');
        return {};
      case 'checkpoint':
        this.checkState((record as CheckpointRecord).state);
        check((record as CheckpointRecord).state.head, 0, this.counts.item);
        return { tag: checkpointTag(record as CheckpointRecord) };
      case 'journal':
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
    const [shape, run, base, depth, turn, latestRequest, , , , raw] = stored;
    check(run, 1, seq);
    check(base, 0, run - 1);
    for (const count of [depth, turn, latestRequest]) check(count, 0, seq);
    if (shape !== 0) this.expect(shape, 'shape');
    const { tokenizer, limits } = this.config;
    const known = this.shapes.get(shape);
    conform(
      known ? fillForeignTemplate(known.message, raw, limits) : (raw as unknown[])[0],
      neutralMessage(),
    );
    const item = decodeItem(seq, stored, known, tokenizer);
    this.holdsErased ||= this.erased.size > 0 && marksOf(item.message).some((mark) => this.erased.has(mark));
    return { tag: tagOf(item), passages: itemTerms(item) };
  }

  private pack(seq: number, record: PackRecord): Index {
    const [chainStart, shared, runs, setup, , , , , , , , , repairs] = record;
    this.expect(setup, 'setup');
    if (repairs) this.expect(repairs, 'repairs');
    check(chainStart, 1, seq);
    check(shared, 0, this.packLines);
    this.packLines = shared;
    for (let at = 0; at < runs.length; at += 3) {
      const [first = 0, count = 0, piece = 0] = runs.slice(at, at + 3);
      const lines = Math.max(1, count);
      for (const end of [first, first + lines - 1]) check(end, 0, this.counts.item);
      if (piece !== 0) this.expect(piece, 'line');
      if (count < 0) this.expect(-count, 'recall');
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
