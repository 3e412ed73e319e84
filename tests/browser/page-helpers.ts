// These run in the browser.
import { TierlineError } from '@tierline/core';

/** An error's fields do not survive the way out of a page, so this gives them as data. */
export function failureOf(call: Promise<unknown>): Promise<{ code: string; message: string } | undefined> {
  return call.then(
    () => undefined,
    (error) => ({ code: TierlineError.is(error) ? error.code : 'untyped', message: error.message }),
  );
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    request.addEventListener('blocked', () => reject(new Error('A connection blocks the request.')));
  });
}

/** Opens a database as another application would. */
export function openRaw(
  name: string,
  version?: number,
  upgrade?: (database: IDBDatabase) => void,
): Promise<IDBDatabase> {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => upgrade?.(request.result);
  return resultOf(request);
}

/** Every key and value that IndexedDB gives out, as JSON. Index keys are parts of the values. */
export async function dumpDatabase(name: string): Promise<string> {
  const database = await openRaw(name);
  const tables = [...database.objectStoreNames].map(async (table) => {
    const rows = database.transaction(table).objectStore(table);
    return [table, await Promise.all([resultOf(rows.getAllKeys()), resultOf(rows.getAll())])];
  });
  const contents = Object.fromEntries(await Promise.all(tables));
  database.close();
  return JSON.stringify(contents);
}
