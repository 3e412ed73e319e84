import { type ErrorCode, TierlineError } from '@tierline/core';
import { probeWrite } from './write-probe.ts';

const kinds = {
  foreign: ['store_foreign', 'Give Tierline a file of its own.'],
  tooNew: ['store_too_new', 'Upgrade Tierline.'],
  damaged: ['store_damaged', 'Restore it from a backup, or try the .recover command of the sqlite3 shell.'],
  notAFile: ['store_failed', 'Check the path.'],
  noFolder: ['store_failed', 'Create the folder, or correct the path.'],
  readOnly: ['store_read_only', 'Make the file and its folder writable for this process.'],
  unfinished: ['store_failed', 'Open it once with the program that wrote it, or check the path.'],
  locked: ['store_failed', 'End the transaction that holds the lock, or raise lockTimeoutMs.'],
  full: ['store_full', 'Free some space or raise the limit, then try again.'],
  disk: ['store_failed', 'Check the disk, then try again.'],
  empty: ['store_foreign', 'Check the path.'],
  exists: ['conflict', 'Choose another destination, or allow it to be overwritten.'],
  inUse: ['conflict', 'Close the programs that use it, or choose another destination.'],
  ownSource: ['invalid_option', 'Choose another destination.'],
  other: ['store_failed', 'Remove the cause, then try again.'],
} as const satisfies Record<string, readonly [code: ErrorCode, fix: string]>;

type Kind = keyof typeof kinds;

interface Failure {
  readonly path: string;
  readonly reason: string;
  readonly facts?: Record<string, unknown>;
  readonly cause?: unknown;
}

export function failure(kind: Kind, { path, reason, facts, cause }: Failure): TierlineError {
  const [code, fix] = kinds[kind];
  return new TierlineError(code, `Cannot use the database ${JSON.stringify(path)}: ${reason}.`, {
    fix,
    facts: { path, ...facts },
    cause,
  });
}

/** Matched against the code and the message of an error from SQLite or the file system; the first match wins. */
const known: readonly (readonly [pattern: RegExp, kind: Kind, reason: string])[] = [
  [/^SQLITE_(BUSY|PROTOCOL)/, 'locked', 'another connection held its lock for longer than lockTimeoutMs'],
  [/^SQLITE_NOTADB/, 'foreign', 'it is not a SQLite file'],
  [/^SQLITE_CORRUPT|^SQLITE_ERROR.*(no such|has no column)/, 'damaged', 'it is damaged or cut short'],
  [/^SQLITE_READONLY_ROLLBACK/, 'unfinished', 'another program left a transaction unfinished in it'],
  [/^(SQLITE_READONLY|EACCES|EPERM|EROFS)/, 'readOnly', 'it is read-only or access is denied'],
  [/^SQLITE_CANTOPEN/, 'other', 'it cannot be opened or created'],
  [/^ENOTDIR/, 'noFolder', 'a part of its path is not a folder'],
  [/^(SQLITE_FULL|ENOSPC)/, 'full', 'the disk is full'],
  [/^EDQUOT/, 'full', 'the disk quota is used up'],
  [/^EFBIG/, 'full', 'it has reached the limit on the size of a file'],
  [/^SQLITE_IOERR/, 'disk', 'the disk refused a read or a write'],
];

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const code = 'code' in error ? String(error.code) : error.name;
  return error.message.startsWith(code) ? error.message : `${code}: ${error.message}`;
}

const classify = (error: unknown): (typeof known)[number] | undefined =>
  known.find(([pattern]) => pattern.test(describe(error)));

export function isLocked(error: unknown): boolean {
  return classify(error)?.[1] === 'locked';
}

/** SQLite gives these for a quota, a size limit and a denied folder too, and does not pass on the reason. */
const vague = /^SQLITE_(CANTOPEN|IOERR_(WRITE|FSYNC|TRUNCATE|SHMOPEN|SHMSIZE))/;

/** Whether SQLite failed to write, rather than to read. */
export function concernsWriting(error: unknown): boolean {
  return vague.test(describe(error)) || describe(error).startsWith('SQLITE_FULL');
}

/** `source` is the database that was being copied to `path`, if one was. */
export function toStoreError(cause: unknown, path: string, source: string = path): TierlineError {
  if (TierlineError.is(cause)) return cause;
  const probed = vague.test(describe(cause)) ? classify(probeWrite(path, source)) : undefined;
  const [, kind, reason] = probed ?? classify(cause) ?? [undefined, 'other', 'the operation failed'];
  return failure(kind, { path, reason: `${reason} (${describe(cause)})`, cause });
}
