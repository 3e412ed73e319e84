import { sqliteStore } from '@tierline/store-sqlite';
import { describe, expect, test } from 'vitest';
import { hasPostgres } from '../support/postgres.ts';
import { closing, eventually, newSchema, open, sharedDatabase } from './support.ts';

const space = { owner: 'ann', space: 'audit' };
const neighbours = [
  { ...space, owner: 'bob' },
  { ...space, space: 'shares' },
];
const entries = (...keys) => keys.map((key) => ({ key, value: `of ${key}` }));

function registryTests(create) {
  test('lists entries by code, within a range and a limit', async () => {
    const { registry } = create();
    await registry.put(space, entries('b', 'a/1', '~', 'B', 'a', '_', ''));
    const list = (range) => registry.list(space, { limit: Number.POSITIVE_INFINITY, ...range });
    expect(await list({})).toEqual(entries('', 'B', '_', 'a', 'a/1', 'b', '~'));
    expect(await list({ from: 'a', below: 'b' })).toEqual(entries('a', 'a/1'));
    expect(await list({ below: '~', descending: true, limit: 2 })).toEqual(entries('b', 'a/1'));
    expect(await list({ limit: 0 })).toEqual([]);
  });

  test('replaces and removes entries, in one space of one owner', async () => {
    const { registry } = create();
    for (const each of [space, ...neighbours]) await registry.put(each, entries('a', 'b', 'c', 'd'));
    const changed = { key: 'a', value: `'); drop table x; -- 会` };
    await registry.put(space, [{ key: 'a', value: 'first' }, { key: 'b', value: undefined }, changed]);
    await registry.remove(space, { from: 'c', below: 'd' });
    expect(await registry.list(space, { limit: 9 })).toEqual([changed, ...entries('d')]);
    await registry.remove(space, {});
    expect(await registry.list(space, { limit: 9 })).toEqual([]);
    for (const each of neighbours) expect(await registry.list(each, { limit: 9 })).toHaveLength(4);
  });

  test('counts atomically, and starts again only for a higher window', async () => {
    const { registry } = create();
    const counts = await Promise.all(Array.from({ length: 20 }, () => registry.count(space, 5)));
    expect(counts.sort((a, b) => a - b)).toEqual(Array.from({ length: 20 }, (_, n) => n + 1));
    const later: number[] = [];
    for (const window of [4, 5, 2 ** 42, 5, 2 ** 42]) later.push(await registry.count(space, window));
    expect(later).toEqual([21, 22, 1, 2, 3]);
    for (const each of neighbours) expect(await registry.count(each, 5)).toBe(1);
  });

  test('passes messages to those who still subscribe, and closes with its store', async () => {
    const store = create();
    const { registry } = store;
    const [kept, stopped] = [[], []] as string[][];
    registry.subscribe((message) => kept.push(message));
    registry.subscribe((message) => stopped.push(message))();
    await registry.publish('hello');
    await expect(registry.publish('会'.repeat(1334))).rejects.toMatchObject({ code: 'invalid_option' });
    expect([kept, stopped]).toEqual([['hello'], []]);
    await store.close();
    await expect(registry.publish('late')).rejects.toMatchObject({ code: 'closed' });
    await expect(registry.count(space, 1)).rejects.toMatchObject({ code: 'closed' });
  });
}

describe('on SQLite', () => registryTests(() => closing(sqliteStore(':memory:'))));

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  const database = sharedDatabase();
  registryTests(() => open(database.url, { schema: newSchema() }));

  test('a message of any 4,000 bytes reaches each node once', async () => {
    const schema = newSchema();
    const nodes = [open(database.url, { schema }), open(database.url, { schema })];
    const heard: string[][] = [[], []];
    await Promise.all(
      nodes.map((node, at) => {
        node.registry.subscribe((message) => heard[at].push(message));
        return new Promise((listening) => node.watch(listening));
      }),
    );
    const message = `'\\会${'\0'.repeat(3995)}`;
    await nodes[0].registry.publish(message);
    await eventually(() => expect(heard[1]).toHaveLength(1));
    await nodes[1].registry.publish('last');
    await eventually(() => expect(heard).toEqual(Array(2).fill([message, 'last'])));
  });
});
