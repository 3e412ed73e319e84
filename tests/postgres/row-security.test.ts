import { postgresQueue, postgresStore } from '@tierline/store-postgres';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, newDatabase, runSql } from '../support/postgres.ts';
import { commitAt, open, sessionOf, sharedDatabase } from './support.ts';

async function fill(store, owner) {
  const session = await store.openSession(sessionOf(owner));
  await store.commit(session, {
    ...commitAt(0),
    tallies: [{ scope: 'day', name: 'tokens', amount: 1 }],
    vectors: [{ stream: 'items', posting: 1024, vector: Float32Array.of(1, 0) }],
  });
  await store.registry.put({ owner, space: 'audit' }, [{ key: 'a', value: 'b' }]);
  await store.registry.count({ owner, space: 'rate' }, 1);
  await store.touchWriter(owner, 1);
}

describe.skipIf(!hasPostgres)('row-level security', () => {
  const database = sharedDatabase();
  let tables: { name: string; isForced: boolean; isOwned: boolean; grants: string | null }[];

  beforeAll(async () => {
    await runSql(database.url, 'alter default privileges grant all on tables to public');
    const [store, queue] = [postgresStore(database.url), postgresQueue(database.url)];
    for (const owner of ['ann', 'bob', '']) await fill(store, owner);
    await queue.enqueue({ kind: 'compaction', key: 'ann-key' });
    await Promise.all([store.close(), queue.close()]);
    tables = await runSql(
      database.adminUrl,
      `select oid::regclass::text as name, relrowsecurity and relforcerowsecurity as "isForced", relacl::text as grants,
        exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'owner') as "isOwned"
      from pg_class where relkind in ('r', 'p', 'v', 'm')
        and relnamespace::regnamespace::text not in ('pg_catalog', 'information_schema') order by 1`,
    );
  });

  const inScope = (scope, statement) =>
    runSql(database.url, 'begin', `set local tierline.scope = '${scope}'`, statement);
  const everyRow = () =>
    tables
      .map(({ name }) => `select '${name}' as name, to_json(t)->>'owner' as owner from ${name} t`)
      .join(' union all ');
  const seen = (rows) =>
    rows.map(({ name, owner }) => `${name.replace('tierline.tierline_', '')} ${owner}`).sort();

  test('is forced on every table, and none is granted to the public', () => {
    expect(tables.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['tierline.tierline_records', 'tierline_jobs.job']),
    );
    expect(tables.filter(({ isForced, grants }) => !isForced || /[{,]=/.test(grants ?? ''))).toEqual([]);
  });

  test('shows plain SQL no row at all, also after a transaction that had an owner', async () => {
    expect(await runSql(database.url, everyRow())).toEqual([]);
    expect(
      await runSql(database.url, "begin; set local tierline.scope = 'owner:ann'; commit", everyRow()),
    ).toEqual([]);
  });

  test("shows an owner its rows in every table, and no one else's", async () => {
    const all = await runSql(database.adminUrl, everyRow());
    const own = all.filter(({ owner }) => owner === 'ann');
    expect(new Set(own.map(({ name }) => name)).size).toBe(tables.filter(({ isOwned }) => isOwned).length);
    expect(seen(await inScope('owner:ann', everyRow()))).toEqual([...seen(own), 'schema null'].sort());
  });

  test.each([
    ['key:bob-key', ['schema null', 'sessions bob']],
    ['owners', ['owners ', 'owners ann', 'owners bob', 'schema null']],
    ['writers', ['schema null', 'writers null', 'writers null', 'writers null']],
  ])('shows the scope %s only what its lookup needs', async (scope, expected) => {
    expect(seen(await inScope(scope, everyRow()))).toEqual(expected);
  });

  test("lets no one change, take or plant another's rows", async () => {
    const refusal = { message: expect.stringContaining('row-level security') };
    for (const { name } of tables.filter(({ isOwned }) => isOwned)) {
      for (const scope of ['', 'owner:eve', 'key:bob-key', 'owners']) {
        const changes = `with a as (delete from ${name} returning 1), b as (update ${name} set owner = 'eve' returning 1) table a union table b`;
        expect(await inScope(scope, changes)).toEqual([]);
      }
      await expect(inScope('owner:ann', `update ${name} set owner = 'bob'`)).rejects.toMatchObject(refusal);
      const copy = `select (jsonb_populate_record(t, '{"owner": "bob"}')).* from ${name} t`;
      await expect(
        inScope('owner:ann', `insert into ${name} overriding system value ${copy}`),
      ).rejects.toMatchObject(refusal);
    }
  });

  test('takes an owner with quotes as text', async () => {
    const store = open(database.url, { schema: 'quotes' });
    const session = await store.openSession(sessionOf(`\\'; set local tierline.scope = 'owner:ann`));
    expect(await store.commit(session, commitAt(0))).toBe(true);
    expect(await store.owners()).toEqual([session.owner]);
    await runSql(database.url, 'drop schema quotes cascade');
  });

  test('refuses a role that bypasses it, unless that is allowed', async () => {
    await expect(open(database.adminUrl).owners()).rejects.toMatchObject({
      code: 'invalid_option',
      facts: { path: 'allowBypassRls' },
    });
    const allowed = open(database.adminUrl, { allowBypassRls: true });
    expect(await allowed.listSessions({ owner: 'ann', limit: 9 })).toMatchObject([{ key: 'ann-key' }]);
    expect(await allowed.read({ owner: 'ann', key: 'bob-key' }, 'items', [[1, 9]])).toEqual([]);
  });

  test('works for a role that does not own the tables, and so cannot lift it', async () => {
    const [own, other] = [await newDatabase(), await newDatabase()];
    onTestFinished(() => own.drop().then(other.drop));
    await open(own.url).owners();
    const url = Object.assign(new URL(other.url), { pathname: new URL(own.url).pathname });
    await runSql(
      own.url,
      `grant usage on schema tierline to ${url.username}`,
      `grant select, insert, update, delete on all tables in schema tierline to ${url.username}`,
    );
    const store = open(url.href);
    await fill(store, 'ann');
    await store.deleteSession(sessionOf('ann'));
    await store.purge();
    expect(await runSql(own.adminUrl, 'table tierline.tierline_terms')).toEqual([]);
    await expect(runSql(url.href, 'truncate tierline.tierline_tallies')).rejects.toMatchObject({
      code: '42501',
    });
  });
});
