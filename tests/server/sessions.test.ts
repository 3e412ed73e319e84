import { expect, test } from 'vitest';
import { everyPage, useRig } from './harness.ts';
import { chatReply, newWorkspace } from './workspace.ts';

const say = (content: string) => ({ role: 'user', content });
const textsOf = ({ items }: any) => items.map(({ text }: any) => text);

test('a session without a body gets an id, and takes one item or an array', async () => {
  const alice = useRig().as('alice');
  const created = await alice.call('POST', '/v1/sessions');
  expect(created.status).toBe(201);
  const items = `/v1/sessions/${created.body.id}/items`;
  await alice.ok('POST', items, { ...say('one'), createdAt: '2020-01-02T03:04:05+01:00' });
  await alice.ok('POST', items, [say('two'), say('three')]);
  const listed = await alice.ok('GET', items);
  expect(textsOf(listed)).toEqual(['one', 'two', 'three']);
  expect(listed.items[0].createdAt).toBe('2020-01-02T02:04:05.000Z');
  expect((await alice.ok('GET', '/v1/sessions')).sessions).toMatchObject([{ id: created.body.id, items: 3 }]);
});

test('only creating creates', async () => {
  const rig = useRig();
  expect((await rig.as('alice').call('POST', '/v1/sessions/a/items', say('one'))).status).toBe(404);
  expect((await rig.as('alice').call('GET', '/v1/sessions/a/items')).status).toBe(404);
  expect(await rig.store.owners()).toEqual([]);
});

test.each([
  ['oldest', ['0', '1', '2', '3', '4']],
  ['newest', ['4', '3', '2', '1', '0']],
])('items come in pages, the %s first', async (order, expected) => {
  const alice = useRig().as('alice');
  await alice.ok('POST', '/v1/sessions', { id: 'a' });
  await alice.ok('POST', '/v1/sessions/a/items', ['0', '1', '2', '3', '4'].map(say));
  const pages = [await alice.ok('GET', `/v1/sessions/a/items?limit=2&order=${order}`)];
  while (pages.at(-1).cursor)
    pages.push(
      await alice.ok('GET', `/v1/sessions/a/items?limit=2&order=${order}&cursor=${pages.at(-1).cursor}`),
    );
  expect(pages.flatMap(textsOf)).toEqual(expected);
  expect(pages).toHaveLength(3);
});

test('an append with a key is logged once, and the key cannot be used for other items', async () => {
  const alice = useRig().as('alice');
  await alice.ok('POST', '/v1/sessions', { id: 'a' });
  const append = (text: string) =>
    alice.call('POST', '/v1/sessions/a/items', say(text), { 'idempotency-key': 'k' });
  const [first, second] = await Promise.all([append('one'), append('one')]);
  expect(second.body).toEqual(first.body);
  expect((await append('two')).status).toBe(409);
  expect(textsOf(await alice.ok('GET', '/v1/sessions/a/items'))).toEqual(['one']);
});

test('an append finds a session that was deleted and made again', async () => {
  const alice = useRig().as('alice');
  for (const text of ['one', 'two']) {
    await alice.ok('POST', '/v1/sessions', { id: 'a' });
    await alice.ok('POST', '/v1/sessions/a/items', say(text));
    expect(textsOf(await alice.ok('GET', '/v1/sessions/a/items'))).toEqual([text]);
    await alice.ok('DELETE', '/v1/sessions/a');
  }
  expect((await alice.call('POST', '/v1/sessions/a/items', say('three'))).status).toBe(404);
});

test('the document, the health check and the metrics need no token', async () => {
  const nobody = useRig().withToken(undefined);
  expect((await nobody.ok('GET', '/openapi.json')).paths['/v1/sessions/{id}/items'].post.operationId).toBe(
    'appendItems',
  );
  expect(await nobody.ok('GET', '/healthz')).toEqual({ status: 'ok' });
  expect(await nobody.ok('GET', '/metrics')).toContain('route="/healthz"');
});

test.each([
  ['checkpoints', 'checkpoints'],
  ['memories', 'memories'],
  ['packs', 'packs'],
  ['charges', 'charges'],
  ['history', 'messages'],
])('%s in pages of one are the whole list', async (list, field) => {
  const rig = useRig();
  const alice = rig.as('alice');
  await newWorkspace(rig);
  await alice.ok('POST', '/v1/sessions/chat/record', chatReply('Home.'));
  await alice.ok('POST', '/v1/sessions/chat/checkpoints');
  const path = `/v1/sessions/chat/${list}?${list === 'history' ? 'format=openai-chat' : ''}`;
  const whole = (await alice.ok('GET', path))[field];
  expect(whole.length).toBeGreaterThan(1);
  expect(await everyPage(alice, path, field)).toEqual(whole);
});
