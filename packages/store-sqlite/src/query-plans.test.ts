import type { Store } from '@tierline/core';
import { type SqlDriver, sqlStore } from '@tierline/store-sql';
import { expect, test } from 'vitest';
import { Connection } from './connection.ts';
import { sqliteDialect } from './dialect.ts';
import { openDatabase } from './open-database.ts';
import { readSettings } from './settings.ts';
import { append, session } from './test-support.ts';

/** A store, and the steps of the plans of all that it has run. */
function explainedStore() {
  const db = openDatabase(readSettings(':memory:'));
  const connection = new Connection(db);
  const plans = new Set<string>();
  function* explaining(steps) {
    let step = steps.next();
    while (!step.done) {
      const { sql, parameters } = step.value;
      // Run first: that is what defines the distance function.
      const result = yield step.value;
      // An insert's plan lists foreign key checks that do not run.
      const rows = sql.startsWith('insert')
        ? []
        : db.prepare<any, any>(`explain query plan ${sql}`).all(parameters);
      for (const { detail } of rows) plans.add(detail);
      step = steps.next(result);
    }
    return step.value;
  }
  const driver: SqlDriver = {
    transact: async ({ mode }, start) => connection.transact(mode, explaining(start())),
    purge: async () => {},
    watch: () => () => {},
    close: async () => connection.close(),
  };
  return { store: sqlStore(sqliteDialect, driver), plans };
}

/** The plan of one call to a store with an index, without the search for the session and its stream. */
async function planOf(call: (store: Store) => Promise<unknown>): Promise<string[]> {
  const { store, plans } = explainedStore();
  const records = [{ stream: 'items', seq: 1, payload: '', passages: [['a', 'b']] }];
  const vectors = [{ stream: 'items', posting: 1024, vector: Float32Array.of(1, 0) }];
  await store.openSession(session);
  await store.commit(session, { ...session, expectedVersion: 0, records, vectors });
  await store.postings(session, 'items', [], 1);
  const lookUps = new Set(plans);
  await call(store);
  await store.close();
  return [...plans].filter((plan) => !lookUps.has(plan));
}

test('no query for records scans a table or a whole stream, at any batch size', async () => {
  const { store, plans } = explainedStore();
  const texts = Array.from({ length: 255 }, (_, n) => `text ${n}`);
  await append(store, texts);
  await store.getSession(session);
  await store.find(session, 'items', texts);
  await store.read(
    session,
    'items',
    texts.map((_, n) => [n + 1, n + 1]),
  );
  await store.close();

  expect([...plans].filter((plan) => /^SCAN (tierline|[st]\b)|AUTOMATIC|TEMP B-TREE/.test(plan))).toEqual([]);
  const recordSearches = [...plans].filter((plan) => plan.startsWith('SEARCH tierline_records'));
  expect(recordSearches.map((plan) => plan.slice(plan.indexOf('(')))).toEqual([
    '(stream_id=? AND tag>? AND tag<?)',
    '(stream_id=? AND seq>? AND seq<?)',
  ]);
});

const commitWith = (fields) => (store) =>
  store.commit(session, { ...session, expectedVersion: 1, records: [], ...fields });

test.each([undefined, { updatedAt: 1, key: 'key' }])(
  'lists sessions after %o from an index',
  async (after) => {
    const planIn = async (project) =>
      (await planOf((store) => store.listSessions({ owner: 'owner', project, after, limit: 3 }))).filter(
        (step) => !step.endsWith('(key=?)'),
      );
    expect(await planIn('project')).toEqual([
      'SEARCH tierline_sessions USING INDEX tierline_sessions_recent (owner=? AND project=? AND updated_at<?)',
    ]);
    expect(await planIn(undefined)).toEqual([
      'SEARCH tierline_sessions USING INDEX tierline_sessions_recent_by_owner (owner=? AND updated_at<?)',
    ]);
  },
);

// FTS5 always says SCAN. After the colon, M is a match, and > and < are bounds on the rowid.
test('takes postings from FTS5 in order, from `through` down, so that the limit ends the search', async () => {
  const plan = await planOf((store) => store.postings(session, 'items', [['a', 'b']], 3, 1));
  expect(plan.filter((step) => !step.includes('subquery'))).toEqual([
    expect.stringMatching(/^SCAN tierline_terms VIRTUAL TABLE INDEX \d+:M\d<$/),
  ]);
});

test("measures only one stream's vectors", async () => {
  expect(await planOf((store) => store.nearest(session, 'items', Float32Array.of(1, 1), 3))).toEqual([
    expect.stringMatching(/^SEARCH tierline_vectors .*\(stream_id=\? AND posting<\?\)$/),
    'USE TEMP B-TREE FOR ORDER BY',
  ]);
});

test("unindexes by the range of a record's postings", async () => {
  const plan = await planOf(commitWith({ unindex: [{ stream: 'items', seq: 1 }] }));
  expect(plan.filter((step) => /tierline_(terms|vectors)/.test(step))).toEqual([
    expect.stringMatching(/^SCAN tierline_terms VIRTUAL TABLE INDEX \d+:(><|<>)$/),
    expect.stringMatching(/^SEARCH tierline_vectors .*\(stream_id=\? AND posting>\? AND posting<\?\)$/),
  ]);
});

test('removes, rewrites, renames and forgets writers without a scan', async () => {
  const remove = [{ stream: 'items', from: 2, to: 9 }];
  const rewrite = [{ stream: 'items', seq: 1, payload: 'new' }];
  const commit = { ...session, expectedVersion: 1, records: [], remove, rewrite };
  const plan = await planOf(async (store) => {
    await store.batch('owner', [{ kind: 'commit', key: 'key', commit, rename: { agent: 'a', name: 'b' } }]);
    await store.touchWriter('writer', 1);
  });
  expect(plan.filter((step) => step.startsWith('SCAN'))).toEqual([expect.stringMatching(/terms.*:(><|<>)$/)]);
  expect(plan.map((step) => /^SEARCH tierline_records .*(\(.*)/.exec(step)?.[1]).filter(Boolean)).toEqual([
    '(stream_id=? AND seq>? AND seq<?)',
    '(stream_id=? AND seq=?)',
  ]);
});

test('drops vectors stream by stream', async () => {
  const plan = await planOf(commitWith({ dropVectors: true }));
  // Its search for the session's streams is one that every commit makes.
  expect(plan.filter((step) => /tierline_(streams|vectors)/.test(step))).toEqual([
    expect.stringMatching(/^SEARCH tierline_vectors .*\(stream_id=\?\)$/),
  ]);
});
