import { hash } from '../json/hash.ts';
import { seqsIn } from '../log/ranges.ts';
import type { Records } from '../log/records.ts';
import { parseStored } from '../log/state.ts';
import type { StoredRecord } from '../ports/store.ts';
import type { Document } from '../search/shelf.ts';
import { normalizePath } from './file-path.ts';

/** One version of a file. Its text is in its chunks, and nowhere else. */
export interface FileRecord {
  /** A new stamp makes a new record with the same chunks, so compare `first` to notice new text. */
  readonly seq: number;
  readonly path: string;
  /** The `seq` of its first chunk. The rest follow it. */
  readonly first: number;
  readonly chunks: number;
  readonly bytes: number;
  readonly hash: string;
  readonly at: number;
  readonly stamp?: string | undefined;
}

export type StoredFile = Omit<FileRecord, 'seq'> | { readonly path: string; readonly removed: true };

export type StoredChunk = readonly [
  path: string,
  startLine: number,
  at: number,
  defines: readonly string[],
  text: string,
];

export function addFileRecord(records: Records, file: StoredFile): void {
  records.add('file', JSON.stringify(file), hash(file.path));
}

function keepLatest(files: Map<string, FileRecord>, stored: readonly StoredRecord[]): void {
  for (const { seq, payload } of stored) {
    const file = parseStored<StoredFile>(payload, `file ${seq}`);
    if ('removed' in file) files.delete(file.path);
    else files.set(file.path, { ...file, seq });
  }
}

/** The current versions at these normalized paths. */
export async function findFiles(
  records: Records,
  paths: readonly string[],
): Promise<Map<string, FileRecord>> {
  const files = new Map<string, FileRecord>();
  keepLatest(files, await records.find('file', [...new Set(paths.map(hash))]));
  return files;
}

/** The current version. Undefined when there is none, or it was removed. */
export async function findFile(records: Records, path: string): Promise<FileRecord | undefined> {
  const normal = normalizePath(path);
  return (await findFiles(records, [normal])).get(normal);
}

export async function currentFiles(records: Records): Promise<FileRecord[]> {
  const files = new Map<string, FileRecord>();
  for await (const record of records.scan('file')) keepLatest(files, [record]);
  return [...files.values()];
}

/** Ascending, which is also their order in the file. An empty file has none. */
export function chunkSeqsOf({ first, chunks }: FileRecord): number[] {
  return seqsIn([[first, first + chunks - 1]]);
}

export function chunkDocument(seq: number, [path, startLine, at, defines, text]: StoredChunk): Document {
  return { seq, kind: 'file', text, createdAt: at, path, startLine, defines };
}

export function toChunkDocument({ seq, payload }: StoredRecord): Document {
  return chunkDocument(seq, parseStored(payload, `chunk ${seq}`));
}

export async function readChunks(records: Records, file: FileRecord): Promise<Document[]> {
  return (await records.read('chunk', chunkSeqsOf(file))).map(toChunkDocument);
}

export async function readFileText(records: Records, file: FileRecord): Promise<string> {
  return (await readChunks(records, file)).map(({ text }) => text).join('');
}
