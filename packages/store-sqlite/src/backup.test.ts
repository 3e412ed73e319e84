import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, test } from 'vitest';
import { backupSqlite } from './backup.ts';
import { sqliteStore } from './sqlite-store.ts';
import { start } from './test-processes.ts';
import {
  append,
  createWith,
  damagePageWith,
  folderOf,
  scratchPaths,
  session,
  stored,
} from './test-support.ts';

const newPath = scratchPaths(afterAll);
const filesBeside = (path) => fs.readdirSync(dirname(path));

test('copies commits that are still in the log, with their terms and vectors, into one private file', async () => {
  const path = newPath();
  const copy = join(dirname(newPath()), "it's a copy?.db");
  const store = sqliteStore(path);
  const vector = Float32Array.of(1, 0);
  await store.openSession(session);
  await store.commit(session, {
    ...session,
    expectedVersion: 0,
    records: [{ stream: 'items', seq: 1, payload: 'a', passages: [['term']] }],
    vectors: [{ stream: 'items', posting: 1024, vector }],
  });
  const { bytes } = await backupSqlite(path, copy);
  await store.close();

  expect(filesBeside(copy)).toEqual(["it's a copy?.db"]);
  expect(fs.statSync(copy).size).toBe(bytes);
  if (process.platform !== 'win32') expect(fs.statSync(copy).mode & 0o777).toBe(0o600);
  expect(await stored(copy)).toEqual(['a']);
  const restored = sqliteStore(copy);
  expect(await restored.postings(session, 'items', [['term']], 9)).toEqual([[1024]]);
  expect(await restored.nearest(session, 'items', vector, 9)).toEqual([{ posting: 1024, similarity: 1 }]);
  await restored.close();
});

test('finishes with whole commits while another process never stops writing', async () => {
  const path = await createWith(newPath(), Array(900).fill('x'.repeat(3000)));
  const { nextLine } = start(`
    const store = sqliteStore(${JSON.stringify(path)});
    for (let n = 0; ; n++) {
      await append(store, ['a', 'b', 'c']);
      if (n === 0) await new Promise((resolve) => process.stdout.write('writing\\n', resolve));
    }`);
  await nextLine();
  const counts = new Set<number>();
  for (const copy = newPath(); counts.size < 3; ) {
    await backupSqlite(path, copy, { overwrite: true });
    const { length } = await stored(copy);
    const restored = sqliteStore(copy);
    expect(await restored.getSession(session)).toMatchObject({
      state: `${length}`,
      version: length / 3 - 299,
    });
    await restored.close();
    counts.add(length);
  }
});

test('leaves out what another connection has not committed, and does not wait for it', async () => {
  const [path, copy] = [await createWith(newPath(), ['a']), newPath()];
  const other = new Sqlite(path).exec("begin immediate; update tierline_records set payload = 'b'");
  await backupSqlite(path, copy, { lockTimeoutMs: 0 });
  other.close();
  expect(await stored(copy)).toEqual(['a']);
});

test('replaces a destination only when told to, and through a link', async () => {
  const [path, old, link] = [
    await createWith(newPath(), ['new']),
    await createWith(newPath(), ['old']),
    newPath(),
  ];
  fs.symlinkSync(old, link);
  await expect(backupSqlite(path, link)).rejects.toMatchObject({ code: 'conflict', facts: { path: link } });
  expect(await stored(old)).toEqual(['old']);
  await backupSqlite(path, link, { overwrite: true });
  expect(await stored(old)).toEqual(['new']);
  expect(filesBeside(old)).toEqual(['chat.db']);
});

test('refuses a destination that is in use, or whose log remains', async () => {
  const [path, other] = [await createWith(newPath(), ['a']), newPath()];
  const store = sqliteStore(other);
  await append(store, ['in use']);
  const refusal = { code: 'conflict', message: expect.stringContaining('write-ahead log') };
  await expect(backupSqlite(path, other, { overwrite: true })).rejects.toMatchObject(refusal);
  await store.close();
  expect(await stored(other)).toEqual(['in use']);
  fs.renameSync(other, `${other}-wal`);
  await expect(backupSqlite(path, other)).rejects.toMatchObject(refusal);
});

const linkedBy = (link) => (path) => {
  const other = newPath();
  link(path, other);
  return other;
};

test.each([
  ['the source', 'invalid_option', (path) => path],
  ['a symbolic link to the source', 'invalid_option', linkedBy(fs.symlinkSync)],
  ['a hard link to the source', 'invalid_option', linkedBy(fs.linkSync)],
  ["the source's log", 'invalid_option', (path) => `${path}-wal`],
  ["the source's journal", 'invalid_option', (path) => `${path}-journal`],
  ['a directory', 'store_failed', dirname],
  ['a missing folder', 'store_failed', () => join(newPath(), 'copy.db')],
  ['a path through a file', 'store_failed', (path) => join(path, 'copy.db')],
])('refuses %s as the destination, even with overwrite', async (_, code, destinationFor) => {
  const path = await createWith(newPath(), ['a']);
  const [destination, before] = [destinationFor(path), folderOf(path)];
  const backup = backupSqlite(path, destination, { overwrite: true });
  await expect(backup).rejects.toMatchObject({ code, facts: { path: destination } });
  expect(folderOf(path)).toEqual(before);
});

const alterIndex = (path) => {
  const bytes = fs.readFileSync(path);
  fs.writeFileSync(
    path,
    bytes.fill('X', bytes.indexOf('owneragentname'), bytes.indexOf('owneragentname') + 1),
  );
};

test.each([
  ['is missing', 'store_failed', fs.rmSync],
  ['is empty', 'store_foreign', (path) => fs.truncateSync(path)],
  ['is text', 'store_foreign', (path) => fs.writeFileSync(path, 'Dear diary\n'.repeat(500))],
  [
    "is another application's",
    'store_foreign',
    (path) => new Sqlite(path).exec('pragma application_id = 7').close(),
  ],
  ['is too new', 'store_too_new', (path) => new Sqlite(path).exec('pragma user_version = 999').close()],
  ['is cut short', 'store_damaged', (path) => fs.truncateSync(path, fs.statSync(path).size - 8192)],
  ['has a broken page', 'store_damaged', (path) => damagePageWith(path, 'x'.repeat(500))],
  ['disagrees with its index', 'store_damaged', alterIndex],
])('keeps the last backup when the source %s', async (_, code, spoil) => {
  const [path, copy] = [await createWith(newPath(), Array(200).fill('x'.repeat(500))), newPath()];
  await backupSqlite(path, copy);
  spoil(path);
  const before = [folderOf(path), folderOf(copy)];
  await expect(backupSqlite(path, copy, { overwrite: true })).rejects.toMatchObject({
    code,
    facts: { path },
  });
  expect([folderOf(path), folderOf(copy)]).toEqual(before);
});

test.each([
  ['path', [':memory:', 'copy.db']],
  ['destination', ['chat.db', '']],
  ['destination', ['chat.db', ':memory:']],
  ['options', ['chat.db', 'copy.db', true]],
  ['overwrite', ['chat.db', 'copy.db', { overwrite: 'yes' }]],
  ['lockTimeoutMs', ['chat.db', 'copy.db', { lockTimeoutMs: -1 }]],
  ['force', ['chat.db', 'copy.db', { force: true }]],
])('refuses a bad %s', async (option, args) => {
  const refusal = {
    code: 'invalid_option',
    message: expect.stringContaining('backupSqlite'),
    facts: { path: option },
  };
  await expect(backupSqlite(...(args as [any, any, any]))).rejects.toMatchObject(refusal);
});
