import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { inMemory } from './arguments.ts';
import { failure } from './failures.ts';
import type { Settings } from './settings.ts';

export interface DatabaseFile {
  readonly bytes: number;
  /** A log or journal lies beside it, which a writing connection would fold into the file. */
  readonly hasPendingWrites: boolean;
}

const pageBytes = 4096;

/** SQLite puts its side files next to the target of a link. */
export function sideFile(path: string, suffix: '-wal' | '-journal'): string {
  return realpathSync(path) + suffix;
}

/**
 * Refuses a path that cannot hold a database. It never opens the file: closing any descriptor would release
 * the POSIX locks that other SQLite connections in this process hold on it.
 */
export function examineFile({ path, mustExist }: Settings): DatabaseFile {
  const stats = path === inMemory ? undefined : statSync(path, { throwIfNoEntry: false });
  if (!stats) {
    if (mustExist) throw failure('notAFile', { path, reason: 'there is no such file' });
    if (!existsSync(dirname(path))) throw failure('noFolder', { path, reason: 'its folder does not exist' });
    return { bytes: 0, hasPendingWrites: false };
  }
  if (!stats.isFile()) {
    throw failure('notAFile', {
      path,
      reason: stats.isDirectory() ? 'it is a directory' : 'it is not a file',
    });
  }
  // SQLite would fall back to reading, and leave side files that it cannot remove.
  accessSync(path, constants.R_OK | constants.W_OK);
  // A journal beside a single page is what a crash during our own creation leaves; that page holds no data.
  const hasJournal = stats.size > pageBytes && existsSync(sideFile(path, '-journal'));
  return { bytes: stats.size, hasPendingWrites: hasJournal || existsSync(sideFile(path, '-wal')) };
}
