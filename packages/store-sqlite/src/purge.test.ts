import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { sqliteStore } from './sqlite-store.ts';
import { append, payloadsIn, scratchPaths, session } from './test-support.ts';

const newPath = scratchPaths(afterAll);

// FTS5 leaves out what a token shares with the one before it, so only a term's end is sure to be on disk.
const term = 'zzsecretterm';
const secretVector = Float32Array.from({ length: 1500 }, (_, n) => 1234.5 + (n % 4));
const needles = {
  payload: Buffer.from('SECRET PAYLOAD'),
  tag: Buffer.from('SECRET TAG'),
  state: Buffer.from('SECRET STATE'),
  term: Buffer.from(term.slice(2)),
  vector: Buffer.from(secretVector.buffer, 0, 16),
};

// Reading a file closes a descriptor, which drops this process's locks on it; no other process is involved.
function traces(path): string[] {
  const files = [path, `${path}-wal`].filter(existsSync).map((file) => readFileSync(file));
  return Object.keys(needles).filter((name) => files.some((bytes) => bytes.includes(needles[name])));
}

function open(path, options?) {
  const store = sqliteStore(path, options);
  onTestFinished(() => store.close());
  return store;
}

async function commit(store, ref, fields) {
  const { version } = await store.openSession(ref);
  expect(await store.commit(ref, { ...ref, expectedVersion: version, records: [], ...fields })).toBe(true);
}

const plain = (seq) => ({
  stream: 'items',
  seq,
  payload: `plain ${seq} `.repeat(1 + (seq % 40)),
  tag: `tag ${(seq * 7919) % 1000}`,
  passages: [['common', ...Array.from({ length: 30 }, (_, n) => `word${(seq * 31 + n) % 5000}`)]],
});

const secretSeqs = Array.from({ length: 60 }, (_, n) => 7 + n * 20);
const secret = (seq) => ({
  ...plain(seq),
  // Some lie among their neighbours, and some run over several overflow pages.
  payload: 'SECRET PAYLOAD '.repeat(seq % 3 === 0 ? 1000 : 2),
  tag: `tag ${(seq * 7919) % 1000} SECRET TAG`,
  passages: [['common', term]],
});

/** Two sessions whose records share pages, written in so many commits that FTS5 has several segments. */
async function fill(store) {
  const neighbour = { ...session, key: 'neighbour', name: 'neighbour' };
  for (let first = 1; first <= 1200; first += 40) {
    const seqs = Array.from({ length: 40 }, (_, n) => first + n);
    const secrets = seqs.filter((seq) => secretSeqs.includes(seq));
    await commit(store, session, {
      records: seqs.map((seq) => (secrets.includes(seq) ? secret(seq) : plain(seq))),
      vectors: secrets.map((seq) => ({ stream: 'items', posting: seq * 1024, vector: secretVector })),
      state: 'SECRET STATE '.repeat(first),
    });
    await commit(store, neighbour, { records: seqs.map(plain) });
  }
  return neighbour;
}

const replaceSecrets = (store) =>
  commit(store, session, {
    remove: secretSeqs.map((seq) => ({ stream: 'items', from: seq, to: seq })),
    records: secretSeqs.map(plain),
  });

test.each([
  ['replaced record by record', replaceSecrets, 1200],
  ['deleted with its session', (store) => store.deleteSession(session), 0],
])('leaves no byte of a secret that was %s, while two stores are open', async (_, erase, kept) => {
  const path = newPath();
  const [store, other] = [open(path), open(path)];
  const neighbour = await fill(store);
  expect(await other.postings(session, 'items', [[term]], 99)).toEqual([
    secretSeqs.map((seq) => seq * 1024).reverse(),
  ]);
  await erase(store);
  expect(traces(path)).toEqual(Object.keys(needles));

  await store.purge();
  expect(traces(path)).toEqual([]);
  for (const [ref, count] of [
    [session, kept],
    [neighbour, 1200],
  ] as const) {
    const expected = Array.from({ length: count }, (_, n) => ({ seq: n + 1, payload: plain(n + 1).payload }));
    expect(await other.read(ref, 'items', [[1, 9999]])).toEqual(expected);
    const found = await other.postings(ref, 'items', [['common'], [term]], 9999);
    expect(found.map(({ length }) => length)).toEqual([count, 0]);
  }
});

test('wipes the free pages that a connection without secure_delete left', async () => {
  const path = newPath();
  const store = open(path);
  await append(store, ['kept', 'SECRET PAYLOAD '.repeat(10_000)]);
  new Sqlite(path).exec('pragma secure_delete = off; delete from tierline_records where seq = 2').close();
  await store.purge();
  expect(traces(path)).toEqual([]);
});

test('wipes a term that an unfinished merge of segments has already copied', async () => {
  const path = newPath();
  const store = open(path);
  const passages = [['aaz', `ab${term}`]];
  await commit(store, session, { records: [{ ...plain(1), passages }] });
  await commit(store, session, { records: Array.from({ length: 2000 }, (_, n) => plain(n + 2)) });
  new Sqlite(path).exec("insert into tierline_terms (tierline_terms, rank) values ('merge', -2)").close();
  await commit(store, session, { remove: [{ stream: 'items', from: 1, to: 1 }] });
  expect(traces(path)).toEqual(['term']);
  await store.purge();
  expect(traces(path)).toEqual([]);
});

async function rewrittenUnderReader(options?) {
  const path = newPath();
  const store = open(path, options);
  await append(store, ['SECRET PAYLOAD']);
  const reader = new Sqlite(path).exec('begin; select * from tierline_records');
  onTestFinished(() => void reader.close());
  await commit(store, session, { rewrite: [{ stream: 'items', seq: 1, payload: 'erased' }] });
  return { path, store, reader };
}

test('waits for a reader that still sees the secret', async () => {
  const { path, store, reader } = await rewrittenUnderReader();
  const purged = store.purge().then(() => 'purged');
  expect(await Promise.race([purged, sleep(100, 'waiting')])).toBe('waiting');
  reader.exec('commit');
  await purged;
  expect(traces(path)).toEqual([]);
});

test('says so when a reader outlasts lockTimeoutMs, and succeeds later', async () => {
  const { path, store, reader } = await rewrittenUnderReader({ lockTimeoutMs: 20 });
  const message = expect.stringMatching(/lockTimeoutMs.*write-ahead log/);
  await expect(store.purge()).rejects.toMatchObject({ code: 'store_failed', message, facts: { path } });
  expect(await payloadsIn(store)).toEqual(['erased']);
  reader.exec('commit');
  await store.purge();
  expect(traces(path)).toEqual([]);
});
