import { TierlineError } from '../errors.ts';
import type { Run } from '../session/listing.ts';
import { checkFile } from './file-checks.ts';
import { toFileText } from './file-text.ts';
import type { AddedFiles, AddFilesOptions, NewFile } from './file-types.ts';
import { type CheckedFile, writeFiles } from './file-writes.ts';

/** These bound the memory that is held, and how long other calls to the project wait. */
export const BATCH_FILES = 200;
const BATCH_BYTES = 512 * 1024;

export async function addFiles(
  run: Run,
  files: Iterable<NewFile> | AsyncIterable<NewFile>,
  { maxFileBytes, onProgress, signal }: AddFilesOptions & { readonly maxFileBytes: number },
): Promise<AddedFiles> {
  const result: AddedFiles = { added: [], updated: [], unchanged: [], skipped: [] };
  const batch = new Map<string, CheckedFile>();
  let batchBytes = 0;
  let progress = { done: 0, path: '' };
  let committed = 0;

  const commit = async (): Promise<void> => {
    for (const [path, outcome] of await run((tx) => writeFiles(tx, [...batch.values()]))) {
      result[outcome].push(path);
    }
    batch.clear();
    batchBytes = 0;
    committed = progress.done;
    onProgress?.(progress);
  };

  for await (const file of files) {
    if (signal?.aborted) {
      throw new TierlineError('aborted', `Adding files was stopped after ${committed} of them.`, {
        fix: 'Add them again to go on: those that are in are not indexed twice.',
        facts: { done: committed },
        cause: signal.reason,
      });
    }
    const path = checkFile(file, progress.done);
    // A commit cannot read what it is writing, so a second version waits for the next one.
    if (batch.has(path)) await commit();
    const content = toFileText(file.content, maxFileBytes);
    if ('reason' in content) {
      result.skipped.push({ path, ...content });
    } else {
      batch.set(path, { path, stamp: file.stamp, ...content });
      batchBytes += content.bytes;
    }
    progress = { done: progress.done + 1, path };
    if (progress.done - committed >= BATCH_FILES || batchBytes >= BATCH_BYTES) await commit();
  }
  if (progress.done > committed) await commit();
  return result;
}
