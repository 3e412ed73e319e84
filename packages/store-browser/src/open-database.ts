import type { TierlineError } from '@tierline/core';
import { openDB } from 'idb';
import { failure } from './failures.ts';
import { createSchema, type Database, type Schema, schemaVersion, tables } from './schema.ts';
import type { Settings } from './settings.ts';

function refusalOf({ name, version, objectStoreNames }: Database): TierlineError | undefined {
  if (![...objectStoreNames].some((table) => table.startsWith('tierline_'))) {
    return failure('foreign', name, 'it belongs to another application');
  }
  if (version > schemaVersion) {
    return failure('tooNew', name, `it has version ${version}, and this Tierline reads ${schemaVersion}`);
  }
  const lost = tables.find((table) => !objectStoreNames.contains(table));
  return lost && failure('damaged', name, `it has no object store ${lost}`);
}

/** An open waits behind any upgrade or deletion that another connection blocks, and no event says so. */
function inTime(opening: Promise<Database>, { name, openTimeoutMs }: Settings): Promise<Database> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      const reason = `it did not open in ${openTimeoutMs} ms, as when a tab holds up its upgrade or deletion`;
      reject(failure('blocked', name, reason));
      opening.then((late) => late.close(), reject);
    };
    // A longer delay would wrap round, and fire at once.
    const timer = setTimeout(giveUp, Math.min(openTimeoutMs, 2 ** 31 - 1));
    opening.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Opens the database, or creates it. One that is refused is not changed. */
export async function openDatabase(settings: Settings): Promise<Database> {
  if (typeof indexedDB === 'undefined') {
    throw failure('missing', settings.name, 'this runtime has no IndexedDB');
  }
  // Asking for no version creates version 1, and never upgrades a database before we know whose it is.
  const database = await inTime(
    openDB<Schema>(settings.name, undefined, { upgrade: createSchema }),
    settings,
  );
  const refusal = refusalOf(database);
  if (!refusal) return database;
  database.close();
  throw refusal;
}
