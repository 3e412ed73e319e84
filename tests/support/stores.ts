import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Store, TierlineError } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { STREAMS } from '../../packages/core/src/log/state.ts';

export type StoreKind = 'memory' | 'sqlite';
export type Around = (method: keyof Store, args: any[], proceed: () => Promise<any>) => Promise<any>;

/** Passes each call to the store through `around`. */
export function intercept(store: Store, around: Around): Store {
  return new Proxy({} as Store, {
    get(_, method: keyof Store) {
      const member: any = store[method];
      if (typeof member !== 'function') return member;
      return (...args: any[]) => around(method, args, () => member.apply(store, args));
    },
  });
}

export function outage(): TierlineError {
  return new TierlineError('store_failed', 'The disk is away.', { fix: 'Try again.' });
}

/** Data that outlives the stores opened on it, as a file outlives a process. */
export interface Disk {
  open(): Store;
  /** Every byte of a database and its side files, or every record and state of a memory store. */
  contents(): Promise<string>;
  remove(): Promise<void>;
}

export async function everythingIn(store: Store): Promise<string> {
  const found: unknown[] = [];
  for (const owner of await store.owners()) {
    for (const row of await store.listSessions({ owner, limit: 10_000 })) {
      found.push(row);
      for (const stream of STREAMS) found.push(await store.read(row, stream, [[1, 2 ** 40]]));
    }
  }
  return JSON.stringify(found);
}

export function newDisk(kind: StoreKind): Disk {
  if (kind === 'memory') {
    const store = memoryStore();
    return {
      open: () =>
        intercept(store, (method, _, proceed) => (method === 'close' ? Promise.resolve() : proceed())),
      contents: () => everythingIn(store),
      remove: () => store.close(),
    };
  }
  const folder = mkdtempSync(join(tmpdir(), 'tierline-test-'));
  const opened: Store[] = [];
  return {
    open() {
      const store = sqliteStore(join(folder, 'chat.db'));
      opened.push(store);
      return store;
    },
    // Another process reads it: closing a descriptor here would release SQLite's locks.
    contents: async () =>
      execFileSync('cat', readdirSync(folder), { cwd: folder, encoding: 'latin1', maxBuffer: 2 ** 28 }),
    async remove() {
      for (const store of opened) await store.close();
      rmSync(folder, { recursive: true });
    },
  };
}
