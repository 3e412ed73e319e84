import { schemaVersion } from '@tierline/store-sql';
import Sqlite, { type Database } from 'better-sqlite3';
import { examineFile } from './database-file.ts';
import { failure } from './failures.ts';
import { migrate, readVersion } from './schema.ts';
import type { Settings } from './settings.ts';

/** SQLite waits for a lock by blocking the thread. Longer waits are the driver's, and asynchronous. */
const blockingWaitMs = 3;

/** Opens a file that is ours or blank, at whatever version it has. A file that is refused is not written to. */
export function openUnchanged(settings: Settings): { readonly db: Database; readonly version: number } {
  const { path, mustExist } = settings;
  const file = examineFile(settings);
  if (file.hasPendingWrites) checkWithoutWriting(path);
  const db = new Sqlite(path, { timeout: blockingWaitMs, fileMustExist: mustExist });
  try {
    const version = readVersion(db);
    if (!file.hasPendingWrites) refusePartialPage(db, file.bytes, version);
    return { db, version };
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens a database of ours and migrates it, or makes a blank one ours. */
export function openDatabase(settings: Settings): Database {
  const { durability } = settings;
  const { db, version } = openUnchanged(settings);
  try {
    db.pragma('journal_mode = WAL');
    db.pragma('foreign_keys = ON');
    db.pragma('secure_delete = ON');
    db.pragma(`synchronous = ${durability === 'power' ? 'FULL' : 'NORMAL'}`);
    // On macOS a plain fsync stops at the drive's cache.
    if (durability === 'power') db.pragma('fullfsync = ON');
    if (version < schemaVersion) migrate(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Not for every file: a read-only connection creates the side files of WAL mode, and leaves them behind. */
function checkWithoutWriting(path: string): void {
  const db = new Sqlite(path, { timeout: blockingWaitMs, readonly: true });
  try {
    readVersion(db);
  } finally {
    db.close();
  }
}

/** SQLite notices missing pages, but pads a cut last page with zeros and takes a one-byte file for an empty one. */
function refusePartialPage(db: Database, bytes: number, version: number): void {
  if (bytes % Number(db.pragma('page_size', { simple: true })) === 0) return;
  if (version === 0) throw failure('foreign', { path: db.name, reason: 'it is not a SQLite file' });
  throw failure('damaged', { path: db.name, reason: 'it ends in the middle of a page', facts: { bytes } });
}
