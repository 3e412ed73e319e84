import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { NewSession, Store, StoredRecord } from '@tierline/core';
import { sqliteStore } from './sqlite-store.ts';

export const session: NewSession = {
  owner: 'owner',
  agent: 'agent',
  name: 'name',
  key: 'key',
  project: 'project',
  updatedAt: 1,
  state: '0',
};

/** Gives paths that each lie in an empty folder, and removes them all in the given hook. */
export function scratchPaths(afterAll: (cleanUp: () => void) => void): () => string {
  const root = mkdtempSync(join(tmpdir(), 'tierline-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => join(mkdtempSync(join(root, 'case-')), 'chat.db');
}

/** The name and content of every file in the folder of `path`. */
export function folderOf(path: string): Record<string, string> {
  const folder = dirname(path);
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')]),
  );
}

/** Overwrites the last page that holds this text. */
export function damagePageWith(path: string, text: string): void {
  const bytes = readFileSync(path);
  const start = Math.floor(bytes.lastIndexOf(text) / 4096) * 4096;
  writeFileSync(path, bytes.fill(0xff, start, start + 4096));
}

/** Appends as the engine does: read the session, commit, and start over after losing to another writer. */
export async function append(store: Store, payloads: readonly string[]): Promise<void> {
  for (let won = false; !won; ) {
    const { version, state } = await store.openSession(session);
    const count = Number(state);
    const records = payloads.map((payload, index) => ({ stream: 'items', seq: count + index + 1, payload }));
    const header = { project: session.project, updatedAt: 1, state: String(count + records.length) };
    won = await store.commit(session, { ...header, expectedVersion: version, records });
  }
}

export async function payloadsIn(store: Store): Promise<string[]> {
  const records: StoredRecord[] = await store.read(session, 'items', [[1, Number.MAX_SAFE_INTEGER]]);
  return records.map(({ payload }) => payload);
}

/** The payloads in an existing file, read by a store of its own. */
export function stored(path: string): Promise<string[]> {
  const store = sqliteStore(path, { mustExist: true });
  return payloadsIn(store).finally(() => store.close());
}

/** Makes a closed database with these payloads. */
export async function createWith(path: string, payloads: readonly string[]): Promise<string> {
  const store = sqliteStore(path);
  await append(store, payloads);
  await store.close();
  return path;
}
