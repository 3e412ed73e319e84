import { TierlineError } from '../errors.ts';
import { chunkSeqsOf, type FileRecord, findFile } from '../projects/file-records.ts';
import { makeRecall } from '../recall/load-recall.ts';
import { CHUNK_SOURCE, type Recall } from '../recall/recall.ts';
import type { Transaction } from './transaction.ts';

/** Longer than any chunk. */
const CHUNK_END = 1e9;

async function fileOf(tx: Transaction, path: string): Promise<FileRecord | undefined> {
  const project = await tx.peer(tx.state.projectKey);
  return project && findFile(project.records, path);
}

export async function pinFile(tx: Transaction, path: string): Promise<void> {
  const file = await fileOf(tx, path);
  if (!file) {
    const problem = tx.state.projectKey
      ? 'The project has no file'
      : 'This session is in no project, and so has no file';
    throw new TierlineError('not_found', `${problem} ${JSON.stringify(path.slice(0, 200))}.`, {
      fix: "Open the session with the project option, and give a path from the project's files().",
      facts: { kind: 'file', path },
    });
  }
  tx.state.pinnedFiles = [...new Set([...(tx.state.pinnedFiles ?? []), file.path])];
}

export async function unpinFile(tx: Transaction, path: string): Promise<void> {
  const known = (await fileOf(tx, path))?.path ?? path;
  tx.state.pinnedFiles = tx.state.pinnedFiles?.filter((pinned) => pinned !== known);
}

/** A file that has left the project is left out, and comes back with it. */
export async function loadPinnedFiles(tx: Transaction): Promise<Recall[]> {
  const { projectKey, pinnedFiles = [] } = tx.state;
  const { recalls } = tx.memory.caches;
  const files: Recall[] = [];
  for (const path of pinnedFiles) {
    const file = await fileOf(tx, path);
    if (!file)
      tx.warnOnce(
        'pinned_file_missing',
        `The pinned file ${JSON.stringify(path)} is not in the project, so it is not sent.`,
        path,
      );
    const cites = (file ? chunkSeqsOf(file) : []).map((seq) => [CHUNK_SOURCE, seq, 0, CHUNK_END] as const);
    if (cites.length === 0) continue;
    const key = `${projectKey} ${file?.seq}`;
    const recall = recalls.get(key) ?? (await makeRecall(tx, { cites, project: projectKey, file: true }));
    recalls.set(key, recall, recall.text.length * 2);
    files.push(recall);
  }
  return files;
}
