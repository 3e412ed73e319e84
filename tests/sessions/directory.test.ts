import { describe, expect, it } from 'vitest';
import { assistant, DAY, exchange, failure, kinds, textsOf, user, world } from './world.ts';

const idsOf = ({ sessions }) => sessions.map(({ id }) => id);

describe.each(kinds)('the session list on %s', (kind) => {
  it('shows what a picker needs, recent first, and nothing of other owners or of projects', async () => {
    const { tierline, clock } = world(kind);
    const createdAt = new Date(clock.now);
    const first = await tierline.session('first', { goal: 'Plan a trip', project: 'travel' });
    await tierline.session('second', { model: 'claude-sonnet-4-5', agent: 'scout' });
    await tierline.session('theirs', { owner: 'bob' });
    clock.now += 1000;
    await exchange(first, 'Which train\ngoes to Oslo?', 'The night train.');
    await first.rename('Oslo');
    const page = await tierline.sessions();
    expect(page).toEqual({
      sessions: [
        await first.info(),
        expect.objectContaining({ name: 'second', model: 'claude-sonnet-4-5', items: 0 }),
      ],
    });
    expect(page.sessions[0]).toEqual({
      id: 'first',
      agent: '',
      owner: '',
      project: 'travel',
      name: 'Oslo',
      goal: 'Plan a trip',
      model: 'gpt-4o',
      preview: 'Which train goes to Oslo?',
      items: 2,
      tokens: expect.toSatisfy((tokens) => tokens > 10),
      archived: false,
      createdAt,
      updatedAt: new Date(clock.now),
    });
    expect(idsOf(await tierline.sessions({ owner: 'bob' }))).toEqual(['theirs']);
    expect(idsOf(await tierline.sessions({ project: 'travel' }))).toEqual(['first']);
    expect(idsOf(await tierline.sessions({ agent: 'scout' }))).toEqual(['second']);
  });

  it('gives back the budget and the spending limit that were set', async () => {
    const session = await world(kind).tierline.session('a', { budget: 9000 });
    await session.update({ spendingLimit: 0 });
    expect(await session.info()).toMatchObject({ budget: 9000, spendingLimit: 0 });
  });

  it('pages through all of them once, while some are deleted and added', async () => {
    const { tierline, clock } = world(kind);
    const ids = Array.from({ length: 230 }, (_, index) => `s${index}`);
    for (const [index, id] of ids.entries()) {
      clock.now += index % 7 === 0 ? 1 : 0;
      await tierline.session(id);
    }
    const seen: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await tierline.sessions({ limit: 115, cursor });
      seen.push(...idsOf(page));
      ({ cursor } = page);
      await (await tierline.session(seen[0])).delete();
      await tierline.session(`new${seen.length}`);
    } while (cursor);
    expect(seen).toEqual(ids.toReversed());
  });

  it('searches names, goals and messages, taking any text as words', async () => {
    const { tierline } = world(kind);
    const trip = await tierline.session('a', { goal: 'Plan the holiday' });
    await trip.rename('Tromsø café');
    await trip.append([user('We booked two cabins. 请检查连接'), assistant('Good.'), user('Thanks')]);
    await (await tierline.session('b')).append(user('The invoice is late.'));
    for (const query of ['TROMS', 'cafe', 'holiday', 'cabin booking', 'holiday cabins', '连接', ' thanks ']) {
      expect([query, idsOf(await tierline.sessions({ query }))]).toEqual([query, ['a']]);
    }
    for (const query of ['cabins invoice', '"', "' or 1=1 --", '%', 'col:x*'])
      expect(idsOf(await tierline.sessions({ query }))).toEqual([]);
    expect(idsOf(await tierline.sessions({ query: ' ' }))).toEqual(['b', 'a']);
  });

  it('hides an archived session, which still works', async () => {
    const { tierline } = world(kind);
    await tierline.session('open');
    const session = await tierline.session('done');
    await session.archive();
    await session.append(user('Still here'));
    const listed = async (archived?) => idsOf(await tierline.sessions({ archived }));
    expect([await listed(), await listed(true), await listed('all')]).toEqual([
      ['open'],
      ['done'],
      ['done', 'open'],
    ]);
    await session.archive(false);
    expect(await listed()).toEqual(['done', 'open']);
  });

  it('finds a session without creating one', async () => {
    const { tierline } = world(kind);
    await (await tierline.session('chat', { owner: 'ann' })).append(user('Hello'));
    expect([await tierline.findSession('chat'), await tierline.findProject('p')]).toEqual([
      undefined,
      undefined,
    ]);
    await tierline.project('p').memories.add('A note');
    expect(await (await tierline.findProject('p'))?.memories.list()).toHaveLength(1);
    expect(await textsOf(await tierline.findSession('chat', { owner: 'ann' }))).toEqual(['Hello']);
    expect(idsOf(await tierline.sessions())).toEqual([]);
  });
});

it('refuses bad options for the list and for a name', async () => {
  const { tierline } = world();
  for (const options of [
    { cursor: 'nonsense' },
    { limit: 0 },
    { limit: 1001 },
    { archived: 'yes' },
    { agent: '\u0001project' },
  ]) {
    await expect(tierline.sessions(options as any)).rejects.toMatchObject(
      failure('invalid_option', new RegExp(Object.keys(options)[0])),
    );
  }
  const session = await tierline.session('chat');
  for (const name of [' ', undefined, 'x'.repeat(513)])
    await expect(session.rename(name)).rejects.toMatchObject({ code: 'invalid_option' });
});

describe.each(kinds)('retention on %s', (kind) => {
  async function aged() {
    const context = world(kind);
    const { tierline, clock } = context;
    const open = async (id, options) => {
      const session = await tierline.session(id, options);
      await session.append(user(`Text of ${id}`));
      return session;
    };
    const old = await open('old', { project: 'support' });
    const [kept, busy] = [
      await open('kept', { project: 'support' }),
      await open('busy', { project: 'support' }),
    ];
    await kept.checkpoint('audit', { keep: true });
    await open('elsewhere', { project: 'other' });
    await open('loose', {});
    await open('theirs', { project: 'support', owner: 'bob' });
    clock.now += 10 * DAY;
    await busy.append(user('More'));
    const fork = await old.fork({ id: 'fork' });
    await old.archive();
    return { ...context, fork };
  }

  it('keeps everything by default', async () => {
    const { tierline, clock } = await aged();
    clock.now += 5000 * DAY;
    expect(await tierline.project('support').retention()).toEqual({ maxAgeMs: undefined });
    expect(await tierline.applyRetention()).toEqual({ deleted: [], spared: [] });
  });

  it('deletes by age in the projects that ask for it, after a dry run that deletes nothing', async () => {
    const { tierline, start, fork } = await aged();
    await tierline.project('support').setRetention({ maxAgeMs: 7 * DAY });
    const before = await tierline.sessions({ archived: 'all' });
    const dry = await start().applyRetention({ dryRun: true });
    expect(dry).toMatchObject({ deleted: [{ id: 'old', items: 1 }], spared: [{ id: 'kept' }] });
    expect(await tierline.sessions({ archived: 'all' })).toEqual(before);
    expect(await tierline.applyRetention({ project: 'other' })).toEqual({ deleted: [], spared: [] });
    expect(await tierline.applyRetention()).toEqual(dry);
    expect(idsOf(await tierline.sessions({ archived: 'all' })).sort()).toEqual([
      'busy',
      'elsewhere',
      'fork',
      'kept',
      'loose',
    ]);
    expect(await textsOf(fork)).toEqual(['Text of old']);
  });

  it('covers every owner, unless one is named', async () => {
    const { tierline } = await aged();
    await tierline.project('support', { owner: 'bob' }).setRetention({ maxAgeMs: DAY });
    expect((await tierline.applyRetention({ owner: undefined })).deleted).toEqual([]);
    expect((await tierline.applyRetention()).deleted).toMatchObject([{ id: 'theirs', owner: 'bob' }]);
    await expect(tierline.project('support').setRetention({ maxAgeMs: 0 })).rejects.toMatchObject({
      code: 'invalid_option',
    });
  });
});

it('lists the other sessions beside a damaged one, names that, and deletes it', async () => {
  const { tierline, disk, events } = world();
  await (await tierline.session('sound')).fork({ id: 'broken' });
  const store = disk.open();
  const row = (await store.findSession({ owner: '', agent: '', name: 'broken' }))!;
  await store.commit(row, { ...row, expectedVersion: row.version, state: '{"ver', records: [] });
  expect(idsOf(await tierline.sessions())).toEqual(['sound']);
  expect(events.error).toMatchObject([{ sessionId: 'broken', error: { code: 'store_damaged' } }]);
  for (const id of ['broken', 'sound']) await (await tierline.findSession(id))!.delete();
  expect(await disk.contents()).toBe('[]');
});

it("goes on with retention past a damaged session, to the next owner's", async () => {
  const { tierline, disk, events, clock } = world();
  for (const owner of ['ann', 'bob']) {
    await (await tierline.session('old', { owner, project: 'p' })).append(user('Hi'));
    await tierline.project('p', { owner }).setRetention({ maxAgeMs: DAY });
  }
  const store = disk.open();
  const row = (await store.findSession({ owner: 'ann', agent: '', name: 'old' }))!;
  const state = JSON.stringify({ ...JSON.parse(row.state), head: 99 });
  await store.commit(row, { ...row, expectedVersion: row.version, state, records: [] });
  clock.now += 2 * DAY;
  expect((await tierline.applyRetention()).deleted).toMatchObject([{ owner: 'bob' }]);
  expect(events.error).toMatchObject([{ owner: 'ann', error: { code: 'store_damaged' } }]);
});

it('unpins the files of the project that a session leaves', async () => {
  const { tierline } = world();
  await tierline.project('first').addFiles([{ path: 'plan.md', content: 'The plan' }]);
  const session = await tierline.session('chat', { project: 'first' });
  await session.pinFile('plan.md');
  expect(await (await tierline.session('chat', { project: 'first' })).pinnedFiles()).toEqual(['plan.md']);
  expect(await (await tierline.session('chat', { project: 'second' })).pinnedFiles()).toEqual([]);
});
