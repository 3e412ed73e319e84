import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  openSync,
  realpathSync,
  renameSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { failure } from './failures.ts';

const sideSuffixes = ['-wal', '-shm', '-journal'];

export interface Destination {
  /** Absolute. */
  readonly path: string;
  readonly overwrite: boolean;
}

/** With links followed, also where the file does not exist yet. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
}

const exists = (path: string): Error => failure('exists', { path, reason: 'a file of that name exists' });

/** Gives the file to write, or refuses a destination where the copy would do or come to harm. */
export function checkDestination({ path, overwrite }: Destination, source: string): string {
  if (!existsSync(dirname(path))) throw failure('noFolder', { path, reason: 'its folder does not exist' });
  const [target, original] = [realPath(path), realpathSync(source)];
  const found = statSync(target, { bigint: true, throwIfNoEntry: false });
  const { dev, ino } = statSync(original, { bigint: true });
  if ((found?.dev === dev && found.ino === ino) || sideSuffixes.some((end) => target === original + end)) {
    throw failure('ownSource', { path, reason: 'it is the source of the backup, or one of its side files' });
  }
  if (found && !found.isFile()) throw failure('notAFile', { path, reason: 'it is not a file' });
  // SQLite would play that log into the copy.
  if (existsSync(`${target}-wal`) || existsSync(`${target}-journal`)) {
    throw failure('inUse', { path, reason: 'a write-ahead log or a journal lies beside it' });
  }
  if (found && !overwrite) throw exists(path);
  return target;
}

function flush(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Gives a finished file its name, in one step that survives a power cut. `draft` may remain as a second name. */
export function publish(draft: string, { path, overwrite }: Destination): void {
  flush(draft, 'r+');
  if (overwrite || !linkIfPossible(draft, path)) renameSync(draft, path);
  // Windows cannot open a folder.
  if (process.platform !== 'win32') flush(dirname(path), 'r');
}

/** Unlike a rename, a link never replaces a file that has appeared meanwhile. Not all file systems have links. */
function linkIfPossible(draft: string, path: string): boolean {
  try {
    linkSync(draft, path);
    return true;
  } catch {
    if (existsSync(path)) throw exists(path);
    return false;
  }
}
