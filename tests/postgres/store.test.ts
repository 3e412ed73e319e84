import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { inspect, promisify } from 'node:util';
import { postgresQueue, postgresStore } from '@tierline/store-postgres';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, runSql } from '../support/postgres.ts';
import { commitAt, eventually, newSchema, open, sessionOf, sharedDatabase } from './support.ts';

const url = 'postgres://user:secret@127.0.0.1/db';
const shown = (error) => inspect(error, { depth: 9, showHidden: true });

test.each([
  ['url', () => postgresStore('mysql://user:secret@127.0.0.1/db')],
  ['url', () => postgresStore('postgres://user:1/secret@127.0.0.1/db')],
  ['url', () => postgresQueue(undefined as any)],
  ['listenUrl', () => postgresStore(url, { listenUrl: 'secret' })],
  ['schema', () => postgresStore(url, { schema: 'a"; drop' })],
  ['timeoutMs', () => postgresStore(url, { timeoutMs: '1; secret' as any })],
  ['password', () => postgresQueue(url, { password: 'secret' } as any)],
])('refuses a bad %s without showing it', async (option, create) => {
  const error = await (async () => create())().catch((error) => error);
  expect(error).toMatchObject({ code: 'invalid_option', facts: { path: option } });
  expect(shown(error)).not.toContain('secret');
});

describe.skipIf(!hasPostgres)('postgresStore', () => {
  const database = sharedDatabase();

  async function seeded(options = {}, source: any = database.url) {
    const schema = newSchema();
    const store = open(source, { schema, ...options });
    return { schema, store, session: await store.openSession(sessionOf('ann')) };
  }

  async function admin() {
    const client = new pg.Client(database.adminUrl);
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }

  /** A pool that passes each query through `around`. */
  function poolWith(around) {
    const pool = new pg.Pool({ connectionString: database.url });
    onTestFinished(() => pool.end());
    return pool.on('connect', (client) => {
      const query = client.query.bind(client);
      client.query = ((config) => around(config, query)) as any;
    });
  }

  const waitsForLock = () =>
    eventually(async () => {
      const waiting =
        "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
      expect(await runSql(database.adminUrl, waiting)).toHaveLength(1);
    });

  test('migrates once when many nodes start together', async () => {
    const schema = newSchema();
    const opened = Array.from({ length: 8 }, (_, n) =>
      open(database.url, { schema }).openSession({ ...sessionOf('ann'), key: `key${n}` }),
    );
    expect(new Set((await Promise.all(opened)).map(({ key }) => key)).size).toBe(1);
  });

  test('refuses a newer schema, also one that appears while it runs', async () => {
    const { schema, store, session } = await seeded();
    await runSql(database.adminUrl, `update ${schema}.tierline_schema set version = 999`);
    const refusal = { code: 'store_too_new', facts: { version: 999 } };
    await expect(store.commit(session, commitAt(0))).rejects.toMatchObject(refusal);
    await expect(open(database.url, { schema }).owners()).rejects.toMatchObject(refusal);
    expect(await runSql(database.adminUrl, `select version from ${schema}.tierline_sessions`)).toEqual([
      { version: '0' },
    ]);
  });

  test('names a wrong password without showing it', async () => {
    const wrong = Object.assign(new URL(database.url), { password: 'not-the-secret' }).href;
    const error = await open(wrong)
      .owners()
      .catch((error) => error);
    expect(error).toMatchObject({ code: 'store_failed', facts: { reason: '28P01' } });
    expect(shown(error)).not.toContain('not-the-secret');
  });

  test('refuses a name that is too long for an index', async () => {
    const { store } = await seeded();
    const session = { ...sessionOf('ann', 'long'), name: randomBytes(3000).toString('base64') };
    await expect(store.openSession(session)).rejects.toMatchObject({ code: 'invalid_option' });
  });

  test('gives up on a lock after timeoutMs, and works once it is free', async () => {
    const { schema, session } = await seeded();
    const [store, other] = [open(database.url, { schema, timeoutMs: 1500 }), await admin()];
    await other.query(`begin; select from ${schema}.tierline_sessions for update`);
    // On a busy machine the same limit can end a connect or another statement, so each step may be repeated.
    const commit = () => store.commit(session, commitAt(0));
    await eventually(() => store.owners());
    await eventually(() => expect(commit()).rejects.toMatchObject({ facts: { reason: '57014' } }));
    await other.query('rollback');
    await eventually(commit);
    expect(await eventually(() => store.getSession(session))).toMatchObject({ version: 1 });
  });

  test('tries a batch again after a deadlock', async () => {
    const { schema, store } = await seeded();
    await store.openSession(sessionOf('ann', 'second'));
    const other = await admin();
    const lock = (key) =>
      other.query(`select from ${schema}.tierline_sessions where key = '${key}' for update`);
    await other.query("begin; set local deadlock_timeout = '1h'");
    await lock('second');
    const batch = store.batch(
      'ann',
      ['ann-key', 'second'].map((key) => ({ kind: 'commit', key, commit: commitAt(0) })),
    );
    await waitsForLock();
    // Granted only once the batch has been rolled back.
    await lock('ann-key');
    await other.query('rollback');
    expect(await batch).toBe(true);
  });

  test('gives false for a name that is taken while it renames', async () => {
    const { schema, store } = await seeded();
    await store.openSession(sessionOf('ann', 'second'));
    const other = await admin();
    await other.query(`begin; update ${schema}.tierline_sessions set name = 'wanted' where key = 'second'`);
    const rename = { agent: 'main', name: 'wanted' };
    const batch = store.batch('ann', [{ kind: 'commit', key: 'ann-key', commit: commitAt(0), rename }]);
    await waitsForLock();
    await other.query('commit');
    expect(await batch).toBe(false);
  });

  test.each([
    ['before its commit is tried again', /^insert into "tierline_records"/, true],
    ['during its commit is reported as unknown, and never as false', /commit$/, { outcome: 'unknown' }],
  ])('a write whose connection breaks %s', async (_, statement, expected) => {
    let isArmed = false;
    const pool = poolWith(async (config, query) => {
      const answer = await query(config);
      if (!isArmed || !statement.test(config.text)) return answer;
      isArmed = false;
      return query('select pg_terminate_backend(pg_backend_pid())');
    });
    const { store, session } = await seeded({}, pool);
    isArmed = true;
    expect(await store.commit(session, commitAt(0)).catch(({ facts }) => facts)).toEqual(expected);
    expect(isArmed).toBe(false);
    expect(await store.getSession(session)).toMatchObject({ version: 1 });
  });

  test.each(['stale', 'fresh'])(
    'reads a bounded part of a long stream, with %s statistics',
    async (statistics) => {
      let rowsRead: number[] | undefined;
      const rowsIn = (plan) =>
        (plan['Relation Name']
          ? (plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0)) * plan['Actual Loops']
          : 0) + (plan.Plans ?? []).reduce((sum, part) => sum + rowsIn(part), 0);
      const pool = poolWith(async (config, query) => {
        if (rowsRead && /^\s*(select|with gone|delete)/.test(config.text)) {
          const { rows } = await query({ ...config, text: `explain (analyze, format json) ${config.text}` });
          rowsRead.push(rowsIn(rows[0]['QUERY PLAN'][0].Plan));
        }
        return query(config);
      });
      const { store, session } = await seeded({}, pool);
      await store.commit(session, commitAt(0));
      await runSql(database.adminUrl, 'analyze');
      const records = Array.from({ length: 3000 }, (_, n) => ({
        stream: 'items',
        seq: n + 2,
        payload: '',
        tag: `tag${n}`,
        passages: [['common', `rare${n}`]],
      }));
      await store.commit(session, { ...commitAt(1), records });
      if (statistics === 'fresh') await runSql(database.adminUrl, 'analyze');
      rowsRead = [];
      expect(
        await store.postings(session, 'items', [['common'], ['common', 'rare0'], ['absent']], 1),
      ).toEqual([[3001 * 1024], [2048], []]);
      expect(await store.find(session, 'items', ['tag1', 'tag2'])).toHaveLength(2);
      expect(
        await store.read(session, 'items', [
          [5, 6],
          [2000, 2001],
        ]),
      ).toHaveLength(4);
      await store.commit(session, {
        ...commitAt(2),
        records: [],
        remove: [{ stream: 'items', from: 9, to: 9 }],
      });
      expect(Math.max(...rowsRead)).toBeLessThan(100);
      expect(Math.max(...rowsRead)).toBeGreaterThan(0);
    },
  );

  test('notifies with the owner and the key alone', async () => {
    const { schema, store, session } = await seeded();
    const other = await admin();
    await other.query(`listen "tierline:${schema}"`);
    const heard = new Promise<any>((resolve) => other.on('notification', resolve));
    await store.commit(session, commitAt(0));
    expect(JSON.parse((await heard).payload)).toEqual([expect.any(String), 'change', 'ann', 'ann-key']);
  });

  test('takes a notification that it cannot read for a change to any session', async () => {
    const { schema, store } = await seeded();
    const [heard, other] = [[] as unknown[], await admin()];
    store.watch((ref) => heard.push(ref));
    store.registry.subscribe((message) => heard.push(message));
    await eventually(() => expect(heard).toEqual([undefined]));
    for (const parts of [
      ['moved', 'ann', 'a'],
      ['message', '?'],
      ['message', 'SGk='],
      ['change', 'ann', 'b'],
    ])
      await other.query('select pg_notify($1, $2)', [
        `tierline:${schema}`,
        JSON.stringify(['node', ...parts]),
      ]);
    await eventually(() => expect(heard).toHaveLength(5));
    expect(heard.slice(1)).toEqual([undefined, undefined, 'Hi', { owner: 'ann', key: 'b' }]);
  });

  test('keeps no process alive by watching', async () => {
    const code = `
      import { postgresStore } from '@tierline/store-postgres';
      const store = postgresStore(process.env.URL);
      const timer = setInterval(() => {}, 1000);
      await store.owners();
      store.watch(() => { console.log('listening'); clearInterval(timer); });`;
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--import', 'tsx', '--input-type=module', '-e', code],
      {
        env: { ...process.env, URL: database.url },
        timeout: 120_000,
      },
    );
    expect(stdout).toBe('listening\n');
  });
});
