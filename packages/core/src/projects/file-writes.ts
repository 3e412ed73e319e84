import { hash } from '../json/hash.ts';
import type { Records } from '../log/records.ts';
import { indexTerms } from '../search/analysis/index-terms.ts';
import type { Transaction } from '../session/transaction.ts';
import { chunkFile } from './chunking/chunk-file.ts';
import {
  addFileRecord,
  chunkDocument,
  type FileRecord,
  findFiles,
  readChunks,
  type StoredChunk,
} from './file-records.ts';
import type { FileText } from './file-text.ts';

export interface CheckedFile extends FileText {
  readonly path: string;
  readonly stamp: string | undefined;
}
type Outcome = 'added' | 'updated' | 'unchanged';

async function unindex(records: Records, file: FileRecord): Promise<void> {
  for (const chunk of await readChunks(records, file)) records.unindex('chunk', chunk.seq, indexTerms(chunk));
}

async function writeFile(tx: Transaction, file: CheckedFile, old: FileRecord | undefined): Promise<Outcome> {
  const { records, now } = tx;
  const { path, text, bytes, stamp } = file;
  const fingerprint = hash(text);
  if (old?.hash === fingerprint && old.bytes === bytes) {
    const { seq: _, ...same } = old;
    if (stamp !== old.stamp) addFileRecord(records, { ...same, stamp });
    return 'unchanged';
  }
  if (old) await unindex(records, old);
  const first = records.count('chunk') + 1;
  const chunks = chunkFile(path, text);
  for (const chunk of chunks) {
    const stored: StoredChunk = [path, chunk.startLine, now, chunk.defines, chunk.text];
    records.add('chunk', JSON.stringify(stored), undefined, indexTerms(chunkDocument(0, stored)));
  }
  addFileRecord(records, { path, first, chunks: chunks.length, bytes, hash: fingerprint, at: now, stamp });
  return old ? 'updated' : 'added';
}

/** No two files may have the same path. */
export async function writeFiles(
  tx: Transaction,
  files: readonly CheckedFile[],
): Promise<[string, Outcome][]> {
  const current = await findFiles(
    tx.records,
    files.map(({ path }) => path),
  );
  const outcomes: [string, Outcome][] = [];
  for (const file of files) outcomes.push([file.path, await writeFile(tx, file, current.get(file.path))]);
  return outcomes;
}

/** Gives the paths that were there. */
export async function dropFiles({ records }: Transaction, paths: readonly string[]): Promise<string[]> {
  const current = await findFiles(records, paths);
  const files = paths.flatMap((path) => current.get(path) ?? []);
  for (const file of files) {
    await unindex(records, file);
    addFileRecord(records, { path: file.path, removed: true });
  }
  return files.map(({ path }) => path);
}
