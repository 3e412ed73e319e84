import { randomUUID } from 'node:crypto';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { checkDestination, publish } from './backup-destination.ts';
import { concernsWriting, failure, toStoreError } from './failures.ts';
import { retryWhileLocked } from './lock-retry.ts';
import { openUnchanged } from './open-database.ts';
import { type BackupOptions, type BackupSettings, readBackupSettings } from './settings.ts';

export interface BackupResult {
  /** The size of the copy. */
  readonly bytes: number;
}

/**
 * Copies a database as it is at one moment, while others go on writing to it. The destination gets a whole,
 * checked copy that only its owner can read, or stays as it was. It blocks the thread while it copies.
 */
export async function backupSqlite(
  path: string,
  destination: string,
  options?: BackupOptions,
): Promise<BackupResult> {
  const settings = readBackupSettings(path, destination, options);
  return retryWhileLocked(settings.source, performance.now(), () => {
    const { db, version } = openUnchanged(settings.source);
    try {
      if (version === 0) throw failure('empty', { path: db.name, reason: 'it holds no Tierline database' });
      return copy(db, settings);
    } finally {
      db.close();
    }
  });
}

function copy(db: Database, { source, destination }: BackupSettings): BackupResult {
  const atDestination = <Result>(act: () => Result): Result => {
    try {
      return act();
    } catch (error) {
      throw toStoreError(error, destination.path);
    }
  };
  const check = (): string => atDestination(() => checkDestination(destination, source.path));
  const draft = join(dirname(check()), `.tierline-backup-${randomUUID()}`);
  atDestination(() => writeFileSync(draft, '', { flag: 'wx', mode: statSync(source.path).mode & 0o600 }));
  try {
    // One read transaction, so writers neither wait for it nor make it start again, as they would the backup API.
    db.prepare('vacuum into ?').run(draft);
    refuseDamaged(draft, source.path);
    const { size } = statSync(draft);
    // Checked again, because copying takes time.
    atDestination(() => publish(draft, { ...destination, path: check() }));
    return { bytes: size };
  } catch (error) {
    throw concernsWriting(error) ? toStoreError(error, destination.path, source.path) : error;
  } finally {
    for (const file of [draft, `${draft}-journal`]) rmSync(file, { force: true });
  }
}

/** Copying reads each table and index, but does not compare them with each other. */
function refuseDamaged(draft: string, path: string): void {
  const db = new Sqlite(draft, { readonly: true });
  try {
    const finding = db.pragma('integrity_check(1)', { simple: true });
    if (finding !== 'ok') throw failure('damaged', { path, reason: `it is damaged (${finding})` });
  } finally {
    db.close();
  }
}
