import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTierline, type EncryptionOptions, encryptedStore, type Store } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { onTestFinished } from 'vitest';
import { STREAMS } from '../../packages/core/src/log/state.ts';

export const keyOf = (seed: number) => Uint8Array.from({ length: 32 }, (_, at) => seed * 89 + at * 251);
export const indexKey = keyOf(9);

/** Before a rotation, during it, and after it. */
export const OLD = { keys: { k1: keyOf(1) }, indexKey };
export const BOTH = { keys: { k1: keyOf(1), k2: keyOf(2) }, currentKey: 'k2', indexKey };
export const NEW = { keys: { k2: keyOf(2) }, indexKey };

export const EVERYTHING = [[1, Number.MAX_SAFE_INTEGER]] as const;

/** A SQLite file that lasts for one test. Without keys, it is opened as it lies. */
export function newFile() {
  const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  const path = join(folder, 'chat.db');
  const opened: { close(): Promise<void> }[] = [];
  onTestFinished(async () => {
    for (const each of opened.reverse()) await each.close();
    rmSync(folder, { recursive: true });
  });
  const open = (keys?: EncryptionOptions): any => {
    const store = keys ? encryptedStore(sqliteStore(path), keys) : sqliteStore(path);
    opened.push(store);
    return store;
  };
  const start = (keys?: EncryptionOptions, options = {}) => {
    const tierline = createTierline({ store: open(keys), ...options });
    opened.push(tierline);
    return tierline;
  };
  /** The database and the files beside it, by name, a character for each byte. */
  const bytes = () =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
  return { open, start, bytes };
}

/** Every session with its records, in a fixed order. */
export async function dump(store: Store) {
  const sessions = [];
  for (const owner of (await store.owners()).sort()) {
    for (const session of await store.listSessions({ owner, limit: 10_000 })) {
      const streams = await Promise.all(STREAMS.map((stream) => store.read(session, stream, EVERYTHING)));
      sessions.push({ ...session, records: streams.flat() });
    }
  }
  return sessions;
}

export const header = { project: '', updatedAt: 1, state: '{"version":1}' };

/** Creates a session and commits these records, which leaves it at version 1. */
export async function seed(store: Store, key: string, records = [], fields = {}) {
  const session = { owner: 'ann', agent: '', name: key, key, ...header, ...fields };
  await store.openSession(session);
  await store.commit(session, { ...session, expectedVersion: 0, records });
  return session;
}

export const item = (seq: number, fields = {}) => ({
  stream: 'item',
  seq,
  payload: `text ${seq}`,
  ...fields,
});
