import { copyFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, test } from 'vitest';
import { backupSqlite } from './backup.ts';
import { sqliteStore } from './sqlite-store.ts';
import { createWith, folderOf, scratchPaths, session } from './test-support.ts';

const newPath = scratchPaths(afterAll);

/** Written by the store when schema 1 was the latest. */
function schemaOne(): string {
  const path = newPath();
  copyFileSync(new URL('../fixtures/schema-1.sqlite', import.meta.url), path);
  return path;
}

function describeFile(path) {
  const db = new Sqlite(path);
  const schema = db.prepare('select name, sql from sqlite_schema order by name').all();
  const [version, integrity] = ['user_version', 'integrity_check'].map((name) =>
    db.pragma(name, { simple: true }),
  );
  db.close();
  return { version, integrity, schema };
}

test('migrates a file of schema 1 whole, to the schema of a new file', async () => {
  const path = schemaOne();
  expect(describeFile(path).version).toBe(1);
  const store = sqliteStore(path);
  expect(await store.listSessions({ owner: 'owner', limit: 9 })).toEqual([
    { ...session, key: 'second', name: 'second', project: 'other', updatedAt: 2, version: 0 },
    { ...session, state: '2', version: 1 },
  ]);
  const records = [
    { seq: 1, payload: 'first 会话' },
    { seq: 2, payload: 'second' },
  ];
  expect(await store.read(session, 'items', [[1, 9]])).toEqual(records);
  expect(await store.find(session, 'items', ['tag'])).toEqual(records.slice(1));
  expect(await store.postings(session, 'items', [['both'], ['One']], 9)).toEqual([[2048, 1024], [1024]]);
  expect(await store.nearest(session, 'items', Float32Array.of(0, 1), 9)).toEqual([
    { posting: 2048, similarity: 1 },
  ]);
  expect(await store.tallies('owner')).toEqual([{ scope: 'day', name: 'tokens', amount: 7 }]);
  await store.touchWriter('writer', 3);
  expect(await store.getWriter('writer')).toEqual({ seenAt: 3 });
  await store.close();
  expect(describeFile(path)).toEqual({ ...describeFile(await createWith(newPath(), [])), integrity: 'ok' });
});

test('leaves a file at schema 1 when its migration fails half way', async () => {
  const path = schemaOne();
  new Sqlite(path).exec('create table tierline_sessions_recent_by_owner (x)').close();
  const before = describeFile(path);
  await expect(sqliteStore(path).owners()).rejects.toMatchObject({ code: 'store_failed' });
  expect(describeFile(path)).toEqual(before);
});

test('a backup migrates neither the source nor the copy', async () => {
  const [path, copy] = [schemaOne(), newPath()];
  const before = folderOf(path);
  await backupSqlite(path, copy);
  expect(folderOf(path)).toEqual(before);
  expect(describeFile(copy)).toEqual(describeFile(path));
});
