import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, test } from 'vitest';
import { sqliteStore } from './sqlite-store.ts';
import { append, damagePageWith, folderOf, payloadsIn, scratchPaths } from './test-support.ts';

const newPath = scratchPaths(afterAll);

const runSql = (sql) => (path) => new Sqlite(path).exec(sql).close();
const write = (content) => (path) => fs.writeFileSync(path, content);
const cutTo = (length) => (path) => fs.truncateSync(path, length(fs.statSync(path).size));

const oursThen = (change) => async (path) => {
  const store = sqliteStore(path);
  await append(store, Array(200).fill('x'.repeat(500)));
  await store.close();
  change(path);
};

/** Copies a database while it is open, which gives the files that a crash would leave. */
const crashedAfter = (sql) => (path) => {
  const source = newPath();
  const db = new Sqlite(source).exec(sql);
  fs.cpSync(dirname(source), dirname(path), { recursive: true });
  db.close();
};

const notes = 'create table notes(text); insert into notes values (zeroblob(100000));';

async function expectRefusal(store, path, code, cause) {
  const error = await append(store, ['a']).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'TierlineError', code, facts: { path } });
  expect(error.message).toContain(path);
  expect(error.message).toContain(cause);
}

test.each([
  ["another application's tables", 'store_foreign', 'another application', runSql(notes)],
  [
    'a foreign WAL database',
    'store_foreign',
    'another application',
    runSql(`pragma journal_mode = wal; ${notes}`),
  ],
  ['a foreign application id', 'store_foreign', 'another application', runSql('pragma application_id = 7')],
  ['a foreign user version', 'store_foreign', 'another application', runSql('pragma user_version = 1')],
  ['a text file', 'store_foreign', 'not a SQLite file', write('Dear diary\n'.repeat(500))],
  ['a short text file', 'store_foreign', 'not a SQLite file', write('{}')],
  ['a file of one byte', 'store_foreign', 'not a SQLite file', write('\n')],
  ['a newer schema', 'store_too_new', 'version is 999', oursThen(runSql('pragma user_version = 999'))],
  ['a lost schema version', 'store_damaged', 'version', oursThen(runSql('pragma user_version = 0'))],
  ['a dropped table', 'store_damaged', 'no such table', oursThen(runSql('drop table tierline_sessions'))],
  ['a file cut in its first page', 'store_damaged', 'cut short', oursThen(cutTo(() => 1000))],
  ['a file cut between pages', 'store_damaged', 'cut short', oursThen(cutTo((size) => size - 8192))],
  ['a file cut in its last page', 'store_damaged', 'middle of a page', oursThen(cutTo((size) => size - 10))],
  [
    'a hot journal',
    'store_failed',
    'unfinished',
    crashedAfter(`${notes} pragma cache_size = 1; begin; update notes set text = randomblob(200000);`),
  ],
])('refuses %s and changes nothing', async (_, code, cause, prepare) => {
  const path = newPath();
  await prepare(path);
  const before = folderOf(path);
  const store = sqliteStore(path);
  await expectRefusal(store, path, code, cause);
  await store.close();
  expect(folderOf(path)).toEqual(before);
});

test('does not fold the log of a crashed foreign database into it', async () => {
  const path = newPath();
  crashedAfter(`pragma journal_mode = wal; ${notes}`)(path);
  const before = folderOf(path);
  await expectRefusal(sqliteStore(path), path, 'store_foreign', 'another application');
  // Any reader rebuilds the shared-memory index, which holds no data.
  expect(folderOf(path)).toEqual({ ...before, 'chat.db-shm': expect.any(String) });
});

test('reports a damaged page when a read reaches it', async () => {
  const path = newPath();
  await oursThen(() => damagePageWith(path, 'x'.repeat(500)))(path);
  const store = sqliteStore(path);
  await expect(payloadsIn(store)).rejects.toMatchObject({ code: 'store_damaged', facts: { path } });
  await store.close();
});

test('refuses a directory, and a path that leads through a file', async () => {
  const file = newPath();
  await expectRefusal(sqliteStore(dirname(file)), dirname(file), 'store_failed', 'a directory');
  fs.writeFileSync(file, '');
  const inside = join(file, 'chat.db');
  await expectRefusal(sqliteStore(inside), inside, 'store_failed', 'not a folder');
});

test('refuses a missing folder, and tries again on the next use', async () => {
  const path = join(newPath(), 'chat.db');
  const store = sqliteStore(path);
  await expectRefusal(store, path, 'store_failed', 'folder does not exist');
  fs.mkdirSync(dirname(path));
  await append(store, ['a']);
  expect(await payloadsIn(store)).toEqual(['a']);
  await store.close();
});

test('creates nothing with mustExist', async () => {
  const path = newPath();
  await expectRefusal(sqliteStore(path, { mustExist: true }), path, 'store_failed', 'no such file');
  expect(folderOf(path)).toEqual({});
});

test.each([
  ['an empty file', write('')],
  ['a database that was left before its first migration', runSql('pragma journal_mode = wal')],
  ['a link to a file that does not exist yet', (path) => fs.symlinkSync(newPath(), path)],
])('starts a new database in %s', async (_, prepare) => {
  const path = newPath();
  prepare(path);
  const store = sqliteStore(path);
  await append(store, ['a']);
  expect(await payloadsIn(store)).toEqual(['a']);
  await store.close();
});
