import { existsSync } from 'node:fs';
import type { Refusal } from './types.ts';

const FAILURES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of its path is not a folder',
  EACCES: 'access is denied',
  EPERM: 'access is denied',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
};

export function unreadable(error: unknown): Refusal {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return { reason: 'unreadable', message: FAILURES[code] ?? message };
}

/** Closing a database's file would release the locks that this process holds on it, so it is never opened. */
export function refuseOpenDatabase(location: string): Refusal | undefined {
  const isOpen = existsSync(`${location.replace(/-(?:wal|shm)$/, '')}-wal`);
  return isOpen ? { reason: 'binary', message: 'it is part of a SQLite database' } : undefined;
}
