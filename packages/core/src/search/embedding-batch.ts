import { seqsIn } from '../log/ranges.ts';
import type { SessionState } from '../log/state.ts';
import { currentMemory } from '../memories/memory-record.ts';
import { chunkSeqsOf, findFiles } from '../projects/file-records.ts';
import type { Transaction } from '../session/transaction.ts';
import { passagesOf } from './analysis/passages.ts';
import { INDEXED_STREAMS, type IndexedStream, readDocuments } from './documents.ts';
import { postingOf } from './postings.ts';
import type { Document } from './shelf.ts';

const BATCH_RECORDS = 64;
/** Embedding models read only so much, and an overlong text must not block those behind it. */
const MOST_CHARS = 8000;

/** The next records of one stream that have no vectors. */
export interface Batch {
  readonly stream: IndexedStream;
  readonly after: number;
  readonly through: number;
  readonly passages: readonly {
    readonly document: Document;
    readonly posting: number;
    readonly text: string;
  }[];
}

function embeddedThrough({ embedded }: SessionState, embedder: string, stream: IndexedStream): number {
  return embedded?.embedder === embedder ? (embedded.through[stream] ?? 0) : 0;
}

export function streamBehind(state: SessionState, embedder: string): IndexedStream | undefined {
  return INDEXED_STREAMS.find((stream) => embeddedThrough(state, embedder, stream) < state.counts[stream]);
}

/** Leaves out the old versions of files and memories, and what has been erased since it was read. */
async function current(tx: Transaction, documents: Iterable<Document>): Promise<Set<Document>> {
  const kept = new Set<Document>();
  const distinct = [...new Set(documents)];
  const files = await findFiles(
    tx.records,
    distinct.flatMap(({ path }) => path ?? []),
  );
  const chunks = new Set([...files.values()].flatMap(chunkSeqsOf));
  for (const document of distinct) {
    const { kind, seq } = document;
    if (kind === 'message' && tx.state.erased?.some(([, erased]) => erased === seq)) continue;
    if (kind === 'file' && !chunks.has(seq)) continue;
    if (kind === 'memory' && (await currentMemory(tx.records, seq))?.seq !== seq) continue;
    kept.add(document);
  }
  return kept;
}

export async function nextBatch(tx: Transaction, embedder: string): Promise<Batch | undefined> {
  const stream = streamBehind(tx.state, embedder);
  if (!stream) return undefined;
  const after = embeddedThrough(tx.state, embedder, stream);
  const through = Math.min(tx.state.counts[stream], after + BATCH_RECORDS);
  const documents = await current(tx, await readDocuments(tx, stream, seqsIn([[after + 1, through]])));
  const passages = [...documents].flatMap((document) =>
    passagesOf(document).flatMap(({ start, end }, index) => {
      const words = document.text.slice(start, Math.min(end, start + MOST_CHARS));
      const source = document.path ?? document.speaker;
      const text = source === undefined ? words : `${source}: ${words}`;
      return words.trim() === '' ? [] : { document, posting: postingOf(document.seq, index), text };
    }),
  );
  return { stream, after, through, passages };
}

export async function saveBatch(
  tx: Transaction,
  embedder: string,
  batch: Batch,
  vectors: readonly Float32Array[],
): Promise<void> {
  const { state, records } = tx;
  const { stream, after, through, passages } = batch;
  // Another process was first.
  if (embeddedThrough(state, embedder, stream) !== after) return;
  tx.isUpkeep = true;
  const earlier = state.embedded?.embedder ?? embedder;
  if (earlier !== embedder) {
    records.dropVectors = true;
    state.embedded = undefined;
    tx.warn(
      'embedder_changed',
      `The embedder is now ${embedder}, and was ${earlier}, so everything is being embedded again.`,
    );
  }
  const live = await current(
    tx,
    passages.map(({ document }) => document),
  );
  for (const [index, { document, posting }] of passages.entries()) {
    if (live.has(document)) records.vectors.push({ stream, posting, vector: vectors[index] as Float32Array });
  }
  state.embedded = { embedder, through: { ...state.embedded?.through, [stream]: through } };
}
