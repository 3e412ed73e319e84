import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { forAll } from '../support/for-all.ts';
import { collect, exchange, failure, kinds, talk, textsOf, turns, user, world } from './world.ts';

async function readAll(session, from) {
  const updates: any[] = [];
  for (let cursor = from, more = true; more; ) {
    const page = await session.updates(cursor);
    updates.push(...page.updates);
    ({ cursor, more } = page);
  }
  return updates;
}

describe.each(kinds)('updates on %s', (kind) => {
  it('tell another process all that happened, and resume after any one of them', async () => {
    const { tierline, start } = world(kind);
    const session = await tierline.session('chat');
    await session.append(user('Before'));
    const reader = await start().session('chat');
    const { cursor, updates: none } = await reader.updates();
    const items = await session.append(turns(70));
    await session.pin(items[3].id);
    await session.erase(items[5].id);
    const { checkpoint, compaction } = await session.flashSave();
    await session.choose(items[68].id);
    await session.rename('Named');

    const updates = await readAll(reader, cursor);
    expect(none).toEqual([]);
    expect(updates.slice(0, 70).map(({ item, parentId }) => [item.id, parentId])).toEqual(
      items.map(({ id }, index) => [id, items[index - 1]?.id ?? expect.any(String)]),
    );
    expect(updates[5].item.text).toBe('[erased]');
    expect(updates.slice(70)).toMatchObject([
      { type: 'branch', headId: items[68].id },
      { type: 'tiers', cause: 'pin', pins: [{ itemId: items[3].id, pinned: true }] },
      { type: 'tiers', cause: 'compaction', moves: [{ from: 'hot', to: 'cold' }] },
      { type: 'checkpoint', checkpoint },
      { type: 'compaction', compaction },
      { type: 'erased', itemIds: [items[5].id] },
      { type: 'updated', changed: ['settings', 'pins', 'checkpoints'] },
    ]);
    for (const index of [0, 31, 32, 69, 70, 71, 72, 73, 74, 75, 76]) {
      expect(await readAll(reader, updates[index].cursor)).toEqual(updates.slice(index + 1));
    }
  });

  it('tell of a mark to keep that is put on a checkpoint or taken off', async () => {
    const session = await world(kind).tierline.session('chat');
    const { id } = await session.checkpoint();
    for (const keep of [true, false]) {
      const { cursor } = await session.updates();
      await session.keepCheckpoint(id, keep);
      expect(await readAll(session, cursor)).toMatchObject([{ type: 'updated', changed: ['checkpoints'] }]);
    }
  });

  it('wake a watcher of that session', async () => {
    const { tierline, start } = world(kind);
    const listener = vi.fn();
    const stop = await (await tierline.session('chat')).watch(listener);
    const writer = await start().session('chat');
    listener.mockClear();
    await writer.append(user('Hello'));
    await vi.waitFor(() => expect(listener).toHaveBeenCalled(), 20_000);
    stop();
    listener.mockClear();
    await (await tierline.session('chat')).append(user('More'));
    await tierline.idle();
    expect(listener).not.toHaveBeenCalled();
  });

  it('append with a key logs once, from any process', async () => {
    const { start } = world(kind);
    const sessions = [await start().session('chat'), await start().session('chat')];
    const [first, second] = await Promise.all(
      sessions.map((session) => session.append(turns(2), { key: 'k' })),
    );
    await sessions[0].append(turns(2), { key: 'other' });
    expect([second, await sessions[1].append(turns(2), { key: 'k' })]).toEqual([first, first]);
    for (const items of [turns(1), turns(2, 5)]) {
      await expect(sessions[0].append(items, { key: 'k' })).rejects.toMatchObject(
        failure('conflict', /other items/),
      );
    }
    expect(await textsOf(sessions[0])).toHaveLength(4);
  });
});

it('lets a reader keep the branch from updates alone', () =>
  forAll(
    fc.array(fc.tuple(fc.constantFrom('append', 'append', 'choose', 'reset', 'read'), fc.nat(40)), {
      minLength: 10,
    }),
    15,
    async (moves) => {
      const session = await world().tierline.session('chat');
      const [ids, parents] = [[] as string[], new Map()];
      let { cursor } = await session.updates();
      let head: string | undefined;
      for (const [move, pick] of [...moves, ['read', 0] as const]) {
        if (move === 'append') ids.push(...(await session.append(turns(pick))).map(({ id }) => id));
        if (move === 'choose' && ids[pick]) await session.choose(ids[pick]);
        if (move === 'reset') await session.reset();
        if (move !== 'read') continue;
        for (const update of await readAll(session, cursor)) {
          ({ cursor } = update);
          if (update.type === 'item') parents.set(update.item.id, update.parentId);
          if (update.type === 'item' && update.parentId === head) head = update.item.id;
          if (update.type === 'branch') head = update.headId;
        }
        const branch: string[] = [];
        for (let id = head; id; id = parents.get(id)) branch.unshift(id);
        expect(branch).toEqual((await collect(session.items())).map(({ id }) => id));
      }
    },
  ));

it("refuses a cursor that is another session's, made up, or ahead", async () => {
  const { tierline } = world();
  const session = await tierline.session('chat');
  const { cursor } = await session.updates();
  for (const bad of [
    (await (await tierline.session('other')).updates()).cursor,
    '',
    'x',
    cursor.replace('.0.', '.9.'),
    `${cursor}.1`,
  ]) {
    await expect(session.updates(bad)).rejects.toMatchObject(failure('invalid_option', /cursor/));
  }
});

it('lists items, packs and charges between bounds, in either order', async () => {
  const session = await world().tierline.session('chat');
  const items = await session.append(turns(450));
  await session.choose(items[299].id);
  await exchange(session, 'Elsewhere');
  await talk(session, 2);
  const all = await collect(session.items());
  expect(await collect(session.items({ newestFirst: true }))).toEqual(all.toReversed());
  expect((await collect(session.items({ after: 298, before: 453 }))).map(({ seq }) => seq)).toEqual([
    299, 300, 451, 452,
  ]);
  expect(
    (await collect(session.items({ after: 298, before: 400, newestFirst: true }))).map(({ seq }) => seq),
  ).toEqual([300, 299]);
  expect(
    (await collect(session.packs({ before: 3, newestFirst: true }))).map(({ id }) => id.split('.')[1]),
  ).toEqual(['p2', 'p1']);
  expect(await collect(session.charges({ after: 1 }))).toEqual((await collect(session.charges())).slice(1));
  expect(await session.item(items[400].id)).toEqual(items[400]);
});

it('ends a page early when its items are large', async () => {
  const session = await world().tierline.session('chat');
  const { cursor } = await session.updates();
  await session.append(Array.from({ length: 5 }, (_, index) => user(`${index} ${'word '.repeat(120_000)}`)));
  expect(await session.updates(cursor)).toMatchObject({
    updates: [{ type: 'item' }, { type: 'item' }],
    more: true,
  });
  expect((await readAll(session, cursor)).filter(({ type }) => type === 'item')).toHaveLength(5);
});
