import { encryptedStore } from '@tierline/core';
import { expect, test } from 'vitest';
import { intercept, outage } from '../support/stores.ts';
import { BOTH, dump, EVERYTHING, header, item, NEW, newFile, OLD, seed } from './setup.ts';

const items = (count, from = 1) => Array.from({ length: count }, (_, at) => item(from + at));
const counted = (count) => ({ state: JSON.stringify({ version: 1, counts: { item: count } }) });
const contents = async (store) => (await dump(store)).map(({ version: _, ...session }) => session);
const watched = (file, around) => encryptedStore(intercept(file.open(), around), BOTH);

test('writes under the current key, and still reads the old one', async () => {
  const file = newFile();
  const ref = await seed(file.open(OLD), 'a', [item(1)]);
  const store = file.open(BOTH);
  await store.commit(ref, { ...header, expectedVersion: 1, records: [item(2)] });
  const keyIds = (await file.open().read(ref, 'item', EVERYTHING)).map(
    ({ payload }) => payload.split('.')[1],
  );
  expect(keyIds).toEqual(['k1', 'k2']);
  expect(await store.read(ref, 'item', EVERYTHING)).toMatchObject([
    { payload: 'text 1' },
    { payload: 'text 2' },
  ]);
  expect(await store.reencrypt()).toEqual({ sessions: 1, records: 1 });
});

test('rewrites all owners, agents and streams, across gaps, and leaves nothing under the old key', async () => {
  const file = newFile();
  const old = file.open(OLD);
  const indexed = item(1, { tag: 'tag', passages: [['word']] });
  const ref = await seed(old, 'a', [indexed, item(1, { stream: 'pack' })], { updatedAt: 77, project: 'p' });
  await seed(old, 'fork', [...items(150, 5000), item(9000), item(2 ** 40)], counted(9000));
  await seed(old, 'project', [item(1, { stream: 'chunk' })], { owner: 'bob', agent: '\u0001project' });
  for (let at = 0; at < 230; at++) await seed(old, `empty${at}`);
  const before = await contents(old);
  expect(Object.values(file.bytes()).join()).toContain('tle1.k1.');

  const store = file.open(BOTH);
  expect(await store.reencrypt()).toEqual({ sessions: 233, records: 155 });
  expect(Object.values(file.bytes()).join()).not.toContain('tle1.k1.');
  const rotated = file.open(NEW);
  expect(await contents(rotated)).toEqual(before);
  expect(await rotated.find(ref, 'item', ['tag'])).toHaveLength(1);
  expect(await rotated.postings(ref, 'item', [['word']], 5)).toEqual([[1024]]);
  expect(await store.reencrypt()).toEqual({ sessions: 0, records: 0 });
});

test('works in bounded steps, and goes on after a failure', async () => {
  const file = newFile();
  const ref = await seed(file.open(OLD), 'a', items(2300), counted(2300));
  let commits = 0;
  let largestRead = 0;
  const store = watched(file, async (method, _, proceed) => {
    if (method === 'commit' && ++commits === 2) throw outage();
    const result = await proceed();
    if (method === 'read') largestRead = Math.max(largestRead, result.length);
    return result;
  });
  await expect(store.reencrypt()).rejects.toMatchObject({ code: 'store_failed' });
  expect(await store.reencrypt()).toEqual({ sessions: 1, records: 300 });
  expect(largestRead).toBe(2000);
  expect(await file.open(NEW).read(ref, 'item', EVERYTHING)).toHaveLength(2300);
});

test('does not undo what another writer erased, removed or changed meanwhile', async () => {
  const file = newFile();
  const ref = await seed(file.open(OLD), 'a', items(3));
  const writer = file.open(BOTH);
  const change = {
    ...header,
    ...counted(3),
    updatedAt: 50,
    expectedVersion: 1,
    remove: [{ stream: 'item', from: 2, to: 2 }],
    records: [item(2, { payload: 'replaced' })],
    rewrite: [item(1, { payload: 'erased' })],
  };
  const store = watched(file, async (method, _, proceed) => {
    if (method === 'commit') await writer.commit(ref, change);
    return proceed();
  });
  expect(await store.reencrypt()).toEqual({ sessions: 1, records: 1 });
  const [session] = await dump(file.open(NEW));
  expect(session).toMatchObject({ updatedAt: 50, state: change.state });
  expect(session.records.map(({ payload }) => payload)).toEqual(['erased', 'replaced', 'text 3']);
});

test('reaches sessions that jump to the top of the list before their turn', async () => {
  const file = newFile();
  const [old, writer] = [file.open(OLD), file.open(BOTH)];
  const refs = [];
  for (let at = 0; at < 220; at++) refs.push(await seed(old, `s${at}`, [item(1)], { updatedAt: at }));
  let clock = 1000;
  const touch = async (ref) => {
    const { version } = await writer.getSession(ref);
    await writer.commit(ref, { ...header, updatedAt: clock++, expectedVersion: version, records: [] });
  };
  // The oldest session dodges two readings of the list: it jumps, sinks below the first page, and jumps again.
  let readings = 0;
  const store = watched(file, async (method, [filter], proceed) => {
    const result = await proceed();
    if (method !== 'listSessions' || filter.after || filter.limit < 100 || ++readings > 2) return result;
    for (const ref of readings === 1 ? refs.slice(0, 110) : refs.slice(0, 1)) await touch(ref);
    return result;
  });
  expect(await store.reencrypt()).toEqual({ sessions: 220, records: 220 });
  expect(await dump(file.open(NEW))).toHaveLength(220);
});

test('runs beside a live chat on the same store', async () => {
  const file = newFile();
  const say = (at) => ({ role: 'user' as const, content: `Message ${at}` });
  const messages = Array.from({ length: 330 }, (_, at) => say(at));
  const first = file.start(OLD);
  await (await first.session('chat')).append(messages.slice(0, 300));
  await first.close();

  const store = file.open(BOTH);
  const session = await file.start(BOTH, { store }).session('chat');
  await Promise.all([store.reencrypt(), ...messages.slice(300).map((message) => session.append(message))]);
  const texts = [];
  for await (const { text } of (await file.start(NEW).session('chat')).items()) texts.push(text);
  expect(texts).toEqual(messages.map(({ content }) => content));
});

test('stops at a damaged record, and names it', async () => {
  const file = newFile();
  const ref = await seed(file.open(OLD), 'a', items(2));
  const inner = file.open();
  const [{ payload }] = await inner.read(ref, 'item', EVERYTHING);
  const row = await inner.getSession(ref);
  await inner.commit(ref, { ...row, expectedVersion: 1, records: [], rewrite: [item(2, { payload })] });
  await expect(file.open(BOTH).reencrypt()).rejects.toMatchObject({
    code: 'store_damaged',
    facts: { sessionKey: 'a', record: 'item 2' },
  });
});

test('stops with `closed` when the store is closed under it', async () => {
  const file = newFile();
  await seed(file.open(OLD), 'a', items(2));
  const store = file.open(BOTH);
  const stopped = expect(store.reencrypt()).rejects.toMatchObject({ code: 'closed' });
  await store.close();
  await stopped;
});
