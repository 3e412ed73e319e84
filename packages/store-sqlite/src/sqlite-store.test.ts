import { readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storeConformance } from '@tierline/core/testing';
import Sqlite from 'better-sqlite3';
import { afterAll, describe, expect, test } from 'vitest';
import { openDatabase } from './open-database.ts';
import { readSettings } from './settings.ts';
import { sqliteStore } from './sqlite-store.ts';
import { append, payloadsIn, scratchPaths, session } from './test-support.ts';

const newPath = scratchPaths(afterAll);

describe('conformance on a file', () => {
  const cases = storeConformance({
    create: (path = newPath()) => ({ ...sqliteStore(path), path }),
    reopen: ({ path }) => sqliteStore(path, { mustExist: true }),
    connect: ({ path }) => sqliteStore(path),
  });
  for (const { name, run } of cases) test(name, run);
});

describe('conformance in memory', () => {
  for (const { name, run } of storeConformance({ create: () => sqliteStore(':memory:') })) test(name, run);
});

async function storeWith(payloads, options?) {
  const path = newPath();
  const store = sqliteStore(path, options);
  await append(store, payloads);
  return { path, store, other: new Sqlite(path) };
}

test('touches no file before its first use', async () => {
  const path = newPath();
  await sqliteStore(path).close();
  expect(readdirSync(dirname(path))).toEqual([]);
});

test.each([
  [undefined, 1],
  ['process', 1],
  ['power', 2],
] as const)('durability %s runs in WAL mode with synchronous = %i', (durability, synchronous) => {
  const db = openDatabase(readSettings(newPath(), { durability }));
  const values = ['journal_mode', 'synchronous', 'foreign_keys'].map((name) =>
    db.pragma(name, { simple: true }),
  );
  expect(values).toEqual(['wal', synchronous, 1]);
  db.close();
});

test('gives every table of sessions an owner, and leaves no row of a deleted session', async () => {
  const { store, other } = await storeWith(['a']);
  const tables = other
    .prepare("select name from pragma_table_list where type = 'table' and name like 'tierline%'")
    .pluck()
    .all()
    .filter((table) => table !== 'tierline_writers');
  const owners = () => tables.flatMap((table) => other.prepare(`select owner from ${table}`).pluck().all());
  expect(owners()).toEqual(['owner', 'owner', 'owner']);
  await store.deleteSession(session);
  expect(owners()).toEqual([]);
  other.close();
  await store.close();
});

test.each([100, 700, 1500, 2100, 5000])('wastes little space on records of %i bytes', async (bytes) => {
  const { path, store, other } = await storeWith(Array(2000).fill('x'.repeat(bytes)));
  other.close();
  await store.close();
  expect(statSync(path).size / 2000).toBeLessThan(bytes * 2);
});

test('empties the log after a large commit and at close, with another connection open', async () => {
  const { path, store, other } = await storeWith(['x'.repeat(20_000_000)]);
  other.pragma('user_version');
  expect(statSync(`${path}-wal`).size).toBe(0);
  await append(store, ['small']);
  expect(statSync(`${path}-wal`).size).toBeGreaterThan(0);
  await store.close();
  expect(statSync(`${path}-wal`).size).toBe(0);
  other.close();
  expect(readdirSync(dirname(path))).toEqual(['chat.db']);
});

test('empties the log after a large commit that was rolled back', async () => {
  const { path, store, other } = await storeWith(['a']);
  const records = [2, 1].map((seq) => ({ stream: 'items', seq, payload: 'x'.repeat(30_000_000) }));
  await expect(store.commit(session, { ...session, expectedVersion: 1, records })).rejects.toThrow('taken');
  expect(statSync(`${path}-wal`).size).toBe(0);
  other.close();
  await store.close();
});

test('waits for a lock without blocking the thread, and close waits for that write', async () => {
  const { path, store, other } = await storeWith(['a']);
  other.exec('begin immediate');
  const order: string[] = [];
  const deleted = store.deleteSession(session).then(() => order.push('deleted'));
  const closed = store.close().then(() => order.push('closed'));
  await sleep(50);
  order.push('unlocked');
  other.close();
  await Promise.all([deleted, closed]);
  expect(order).toEqual(['unlocked', 'deleted', 'closed']);
  const reopened = sqliteStore(path);
  expect(await payloadsIn(reopened)).toEqual([]);
  await reopened.close();
});

test('gives up on a lock after lockTimeoutMs, and works again once it is free', async () => {
  const { path, store, other } = await storeWith(['a'], { lockTimeoutMs: 20 });
  other.exec('begin immediate');
  const message = expect.stringContaining('lockTimeoutMs');
  await expect(append(store, ['b'])).rejects.toMatchObject({
    code: 'store_failed',
    message,
    facts: { path },
  });
  expect(await payloadsIn(store)).toEqual(['a']);
  other.close();
  await append(store, ['c']);
  expect(await payloadsIn(store)).toEqual(['a', 'c']);
  await store.close();
});

test('stops when a newer version migrates the file under it', async () => {
  const { store, other } = await storeWith(['a']);
  other.pragma('user_version = 999');
  await expect(append(store, ['b'])).rejects.toMatchObject({ code: 'store_too_new' });
  other.close();
  await store.close();
});

test('keeps every append of several stores on one file in one process', async () => {
  const path = newPath();
  const stores = [sqliteStore(path), sqliteStore(path), sqliteStore(path)] as const;
  const payloads = Array.from({ length: 30 }, (_, n) => `append ${n}`);
  await Promise.all(payloads.map((payload, n) => append(stores[n % 3]!, [payload])));
  expect((await payloadsIn(stores[0])).sort()).toEqual(payloads.sort());
  await Promise.all(stores.map((store) => store.close()));
});
