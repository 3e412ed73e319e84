import { createTierline } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
import {
  assistant,
  body,
  collect,
  completion,
  exported,
  failure,
  kinds,
  say,
  textsOf,
  turns,
  user,
  world,
} from '../sessions/world.ts';
import { anthropic, bindingModel } from '../support/dialects.ts';
import { SigningModel } from '../support/signing-model.ts';
import { intercept, outage } from '../support/stores.ts';
import { validateRequest } from '../support/validate.ts';
import { add, allItems, allTexts, devices, losingAnswers, memoriesOf, through } from './devices.ts';

/** Two devices that have both synced a session with one message. */
async function pair(kind?) {
  const all = devices(kind);
  const first = await all.a.session('chat', { budget: 8000 });
  await add(first, 'Hello');
  await first.sync(all.remote);
  await all.b.sync(all.remote);
  const second = await all.b.session('chat', { budget: 8000 });
  const meet = async () => {
    for (const session of [first, second, first]) await session.sync(all.remote);
  };
  return { ...all, first, second, meet, there: await all.server.findSession('chat') };
}

const portable = ({ id: _, packId: __, ...item }) => item;

describe.each(kinds)('sync in %s', (kind) => {
  it('carries items whole, and finds the sessions that one side lacks', async () => {
    const { a, b, remote } = devices(kind);
    const session = await a.session('chat', {
      agent: 'helper',
      budget: 8000,
      goal: 'Ship',
      project: 'docks',
    });
    await say(session, 'NUL \0 and \ud800');
    await session.record(openaiChat, completion('Hi', { usage: { prompt_tokens: 9, completion_tokens: 2 } }));
    await add(await b.session('other'), 'Elsewhere');

    expect(await a.sync(remote)).toMatchObject([
      { id: 'chat', agent: 'helper', outcome: 'synced', pushed: 2 },
    ]);
    expect(await b.sync(remote)).toMatchObject([
      { id: 'chat', pulled: 2 },
      { id: 'other', pushed: 1 },
    ]);
    const copy = await b.findSession('chat', { agent: 'helper' });
    const items = await allItems(copy);
    expect(items.map(portable)).toEqual((await allItems(session)).map(portable));
    expect(items[1]).toMatchObject({ model: 'gpt-4o', usage: { inputTokens: 9 } });
    expect(await copy.info()).toMatchObject({
      goal: 'Ship',
      project: 'docks',
      createdAt: (await session.info()).createdAt,
    });
    expect((await copy.search('NUL'))[0].item.id).toBe(items[0].id);
    expect((await b.sessions()).sessions).toHaveLength(2);
  });

  it('keeps offline work as branches, under one head', async () => {
    const { first, second, there, remote } = await pair(kind);
    await add(first, 'Same words');
    await add(second, 'Same words');
    await add(second, 'From the second');
    expect(await first.sync(remote)).toMatchObject({ diverged: false, otherHeadId: undefined });
    const merged = await second.sync(remote);
    expect(merged).toMatchObject({ pushed: 2, pulled: 1, diverged: true });
    const followed = await first.sync(remote);
    for (const session of [first, second, there]) {
      expect(await textsOf(session)).toEqual(['Hello', 'Same words', 'From the second']);
      expect(await session.branches()).toMatchObject([
        { preview: 'From the second', items: 3, current: true },
        { preview: 'Same words', items: 2, current: false },
      ]);
    }
    expect(followed.otherHeadId).toBe((await first.branches())[1].headId);

    await second.choose(merged.otherHeadId);
    for (const session of [second, first])
      expect(await session.sync(remote)).toMatchObject({ diverged: false });
    expect(await textsOf(first)).toEqual(['Hello', 'Same words']);
  });

  it('erases everywhere, also the copy that an offline edit made', async () => {
    const { first, second, meet, a, b, server } = await pair(kind);
    const secret = await add(first, 'The token is zq81xk55');
    await meet();
    await second.prepare(openaiChat, body([user('Hello again'), user('The token is zq81xk55')]), {
      history: 'replace',
    });
    await first.erase(secret.id);
    await meet();
    for (const side of [a, b, server]) expect(await side.disk.contents()).not.toContain('zq81xk55');
    expect(await allTexts(first)).toEqual(['Hello', 'Hello again', '[erased]', '[erased]']);
  });
});

it('takes an erasure to the forks of a device in one sync, and sends a new fork without it', async () => {
  const { a, server, first, there, remote } = await pair();
  await add(first, 'The token is zq81xk55');
  await first.fork({ id: 'old' });
  await a.sync(remote);
  await first.fork({ id: 'new' });
  await add(first, 'Later than both forks');
  await there.erase((await allItems(there))[1].id);
  const sent: unknown[] = [];
  await a.sync(through(remote, (_, request, proceed) => sent.push(request) && proceed()));
  expect(JSON.stringify(sent) + (await server.disk.contents())).not.toContain('zq81xk55');
  for (const id of ['old', 'new'])
    expect(await textsOf(await server.findSession(id))).toEqual(['Hello', '[erased]']);
});

it('tells the remote’s readers of what was pushed, and is not the session’s writer', async () => {
  const { a, first, second, there, remote } = await pair();
  const { cursor } = await there.updates();
  await add(second, 'Pushed');
  await second.sync(remote);
  expect(JSON.stringify(await there.updates(cursor))).toContain('Pushed');

  const before = await first.recovery();
  const other = createTierline({ store: a.disk.open() });
  expect(await other.sync(remote)).toMatchObject([{ pulled: 1 }]);
  expect(await first.recovery()).toEqual(before);
  await other.close();
});

describe('a sync that is cut short', () => {
  it('doubles nothing, and does not undo what followed', async () => {
    const { first, second, there, remote, meet } = await pair();
    const item = await add(first, 'Once');
    await first.pin(item.id);
    await first.rename('First name');
    await first.memories.add('A note');
    await expect(first.sync(losingAnswers(remote))).rejects.toThrow('dropped');
    await first.unpin(item.id);
    await second.sync(remote);
    await second.rename('Later name');
    await second.sync(remote);
    await meet();
    for (const session of [first, second, there]) {
      expect(await allItems(session)).toMatchObject([{ text: 'Hello' }, { text: 'Once', pinned: false }]);
      expect(await memoriesOf(session)).toEqual(['A note']);
      expect((await session.info()).name).toBe('Later name');
    }
  });

  it('still erases an item that arrived unnoticed', async () => {
    const { first, there, remote } = await pair();
    const secret = await add(first, 'The token is zq81xk55');
    await expect(first.sync(losingAnswers(remote))).rejects.toThrow('dropped');
    await first.erase(secret.id);
    await first.sync(remote, { direction: 'push' });
    expect(await allTexts(there)).toEqual(['Hello', '[erased]']);
  });

  it('can be repeated after any write of the device has failed', async () => {
    for (let failing = 1, hasFailed = true; hasFailed; failing++) {
      const { first, there, remote } = await pair();
      const { disk, start } = world();
      const own = await start().session('chat');
      await own.sync(remote);
      await add(own, 'Here');
      await add(first, 'There');
      await first.erase((await allItems(first))[0].id);
      await first.sync(remote);
      let writes = 0;
      const store = intercept(disk.open(), (method, _, proceed) =>
        ['commit', 'batch', 'purge'].includes(method) && ++writes >= failing
          ? Promise.reject(outage())
          : proceed(),
      );
      hasFailed = await start({ store })
        .sync(remote)
        .then(
          () => false,
          () => true,
        );
      await own.sync(remote);
      for (const session of [own, there])
        expect(await allTexts(session)).toEqual(['Here', 'There', '[erased]']);
    }
  });
});

describe('merging', () => {
  it('takes each side’s settings, and the later of two for the same one', async () => {
    const { first, second, there, meet } = await pair();
    await second.update({ name: 'Earlier', model: 'gpt-4o', archived: true });
    await first.update({ name: 'Later', goal: 'Ship', project: 'docks' });
    await meet();
    for (const session of [first, second, there])
      expect(await session.info()).toMatchObject({
        name: 'Later',
        goal: 'Ship',
        model: 'gpt-4o',
        project: 'docks',
        archived: true,
      });
  });

  it('keeps both revisions of a memory, and one that the other side removed', async () => {
    const { first, second, meet } = await pair();
    for (const text of ['Tea', 'Cats', 'Rain']) await first.memories.add(text);
    await meet();
    const [ours, theirs] = [await first.memories.list(), await second.memories.list()];
    await first.memories.revise(ours[0].id, 'Green tea');
    await second.memories.revise(theirs[0].id, 'Black tea');
    await first.memories.remove(ours[1].id);
    await second.memories.revise(theirs[1].id, 'Two cats');
    await second.memories.remove(theirs[2].id);
    await meet();
    for (const session of [first, second]) {
      expect(await memoriesOf(session)).toEqual(['Black tea', 'Green tea', 'Two cats']);
      expect(await session.search('Rain')).toEqual([]);
    }
  });

  it('does not take its own removal of a memory for the removal of a later revision', async () => {
    const { first, second, remote, meet } = await pair();
    const { id } = await first.memories.add('Tea');
    await meet();
    await second.memories.remove((await second.memories.list())[0].id);
    await first.memories.revise(id, 'Green tea');
    await first.sync(remote);
    await second.sync(remote, { direction: 'pull' });
    await first.memories.remove(id);
    await first.sync(remote);
    await second.sync(remote, { direction: 'push' });
    await meet();
    expect(await memoriesOf(second)).toEqual([]);
  });

  it('goes one way when told to', async () => {
    const { first, second, there, remote } = await pair();
    await add(first, 'First');
    await add(second, 'Second');
    await first.sync(remote, { direction: 'pull' });
    expect(await allTexts(there)).toEqual(['Hello']);
    await second.sync(remote);
    expect(await first.sync(remote, { direction: 'push' })).toMatchObject({
      pushed: 1,
      pulled: 0,
      diverged: true,
    });
    expect(await allTexts(first)).toEqual(['First', 'Hello']);
    expect(await allTexts(there)).toEqual(['First', 'Hello', 'Second']);
  });

  it('keeps the rest of a message that held an erased text', async () => {
    const { first, second, meet } = await pair();
    const text = (words) => ({ type: 'text', text: words });
    await add(first, [text('Keep this'), text('The token is zq81xk55')]);
    await first.reset();
    const secret = await add(first, 'The token is zq81xk55');
    await meet();
    await first.erase(secret.id);
    await meet();
    for (const session of [first, second])
      expect(await allTexts(session)).toEqual(['Hello', 'Keep this\n[erased]', '[erased]']);
  });

  it('gives valid requests on either branch, with signed reasoning and a tool round open', async () => {
    const { first, second, meet } = await pair();
    const model = new SigningModel();
    const thinking = { type: 'thinking', thinking: 'Hm' };
    const ask = async (session, system, messages, block) => {
      const given = { model: bindingModel, max_tokens: 2000, system, messages };
      const { request, pack } = await session.prepare(anthropicMessages, given, { history: 'new' });
      expect([...model.problems(request), ...validateRequest(anthropicMessages.name, request)]).toEqual([]);
      const content = model.sign(request, [thinking, block]);
      await session.record(anthropicMessages, anthropic.reply([{ content }], pack.tokens, bindingModel));
    };
    const done = { type: 'text', text: 'Done' };
    await ask(second, 'On a phone.', [user('Start')], done);
    await meet();
    await ask(first, 'On a laptop.', [user('Look it up')], {
      type: 'tool_use',
      id: 'c1',
      name: 'lookup',
      input: {},
    });
    await meet();
    await ask(
      second,
      'On a phone.',
      [user([{ type: 'tool_result', tool_use_id: 'c1', content: '42' }])],
      done,
    );
    await ask(first, 'On a laptop.', [user('Never mind')], done);
    await meet();
    for (const [session, system] of [
      [first, 'On a laptop.'],
      [second, 'On a phone.'],
    ]) {
      const branches = await session.branches();
      expect(branches).toHaveLength(2);
      for (const { headId } of branches) {
        await session.choose(headId);
        await ask(session, system, [user('Go on')], done);
      }
    }
  });
});

describe('a deleted session', () => {
  it.each(['deleted-here', 'deleted-there'])('is reported as %s, until it is restored', async (outcome) => {
    const { a, server, first, there, remote } = await pair();
    const [gone, kept] = outcome === 'deleted-here' ? [a, server] : [server, a];
    await add(first, 'Unsynced');
    await (outcome === 'deleted-here' ? first : there).delete();
    for (const _ of [1, 2]) expect(await a.sync(remote)).toMatchObject([{ id: 'chat', outcome }]);
    expect(await gone.findSession('chat')).toBeUndefined();
    const texts = await textsOf(await kept.findSession('chat'));
    expect(await a.sync(remote, { deleted: 'restore' })).toMatchObject([{ outcome: 'synced' }]);
    expect(await textsOf(await gone.findSession('chat'))).toEqual(texts);
  });

  it('is not taken for a new one with its id, until both sides have deleted it', async () => {
    const { a, server, first, there, remote } = await pair();
    await first.rename('A private name');
    await first.sync(remote);
    await first.delete();
    expect(await a.disk.contents()).not.toContain('private');
    const fresh = await a.session('chat');
    await add(fresh, 'Anew');
    expect(await fresh.sync(remote)).toMatchObject({ outcome: 'deleted-here' });
    await there.delete();
    expect(await fresh.sync(remote)).toMatchObject({ outcome: 'synced' });
    expect(await textsOf(await server.findSession('chat'))).toEqual(['Anew']);
  });
});

describe('the notes of a sync', () => {
  it('go with neither a fork nor an export', async () => {
    const { a, c, server, first, there, remote } = await pair();
    await add(await first.fork({ id: 'fork' }), 'Forked');
    await a.sync(remote);
    expect(await textsOf(await server.findSession('fork'))).toEqual(['Hello', 'Forked']);
    await c.import(await exported(first));
    expect(await (await c.findSession('chat')).sync(remote)).toMatchObject({
      pushed: 0,
      pulled: 0,
      diverged: false,
    });
    expect(await allTexts(there)).toEqual(['Hello']);
  });

  it('are dropped when the remote has gone back to a backup', async () => {
    const { c, first, there, remote } = await pair();
    const backup = await exported(there);
    await add(first, 'After the backup');
    await first.sync(remote);
    await c.import(backup);
    const restored = await c.findSession('chat');
    for (const text of ['One', 'Two', 'Three', 'Four']) await add(restored, text);
    await first.sync(through(c.asRemote()));
    for (const session of [first, restored])
      expect(await allTexts(session)).toEqual(['After the backup', 'Four', 'Hello', 'One', 'Three', 'Two']);
  });

  it('end a pull during which the remote goes back to a backup, and are dropped at the next sync', async () => {
    const { c, first, there, remote } = await pair();
    await c.import(await exported(there));
    for (const name of ['One', 'Two', 'Three', 'Four']) await there.rename(name);
    await first.sync(remote);
    await there.append(turns(201));
    const restored = through(c.asRemote());
    let pulls = 0;
    const restoring = through(remote, async (method, request, proceed) => {
      if (++pulls > 10) throw new Error('The pull does not end');
      return pulls === 1 ? proceed() : restored[method](request);
    });
    await expect(first.sync(restoring)).rejects.toMatchObject(failure('conflict', /backup/));
    expect(pulls).toBe(2);
    expect(await first.sync(restored)).toMatchObject({ outcome: 'synced', pushed: 200 });
    expect(await allTexts(await c.findSession('chat'))).toEqual(await allTexts(first));
  });

  it('make a sync cost what is new, in bounded pages', async () => {
    const { a, b, first, second, remote } = await pair();
    const sizes: number[] = [];
    const measured = through(remote, async (_, request, proceed) => {
      const answer = await proceed();
      sizes.push(JSON.stringify([request, answer]).length);
      return answer;
    });
    await first.append([...turns(700), ...[1, 2, 3].map((n) => assistant(`${n} `.repeat(150_000)))]);
    for (const session of [first, second]) await session.sync(measured);
    expect(Math.max(...sizes)).toBeLessThan(600_000);
    expect(await collect(second.items())).toHaveLength(704);

    sizes.length = 0;
    await add(second, 'One more');
    for (const session of [second, first]) await session.sync(measured);
    expect(sizes).toHaveLength(3);
    expect(Math.max(...sizes)).toBeLessThan(1000);

    await b.sync(remote);
    sizes.length = 0;
    for (const device of [a, b]) await device.sync(measured);
    expect(sizes).toHaveLength(2);
  });
});

describe('bad input', () => {
  const forging = (remote, change) =>
    through(remote, (method, request, proceed) => {
      if (method === 'push' && request.id === 'chat') change(request.items[0], request);
      return proceed(request);
    });

  it.each([
    ['items.0.message.parts', (item) => Object.assign(item, { message: { role: 'user', parts: 'none' } })],
    [
      'items.0.message.parts.0.text',
      (item) => Object.assign(item.message, { parts: [0, { type: 'text', text: 99 }] }),
    ],
    [
      'items.0.message',
      (item) =>
        Object.assign(item.message, { parts: [0, { type: 'text', text: [2, ...Array(5000).fill(2)] }] }),
    ],
    ['items.0.parent', (item) => Object.assign(item, { parent: 7 })],
    ['items.0.createdAt', (item) => Object.assign(item, { createdAt: 1e300 })],
    ['changes.head.to', (_, { changes }) => Object.assign(changes.head, { to: -9 })],
    ['agent', (_, request) => Object.assign(request, { agent: '\u0001project' })],
    ['protocol', (_, request) => Object.assign(request, { protocol: 2 })],
  ])('at %s is refused, and holds up no other session', async (path, change) => {
    const { a, first, there, remote } = await pair();
    await add(first, 'word '.repeat(200));
    await add(await a.session('other'), 'Fine');
    expect(await a.sync(forging(remote, change))).toMatchObject([
      { id: 'chat', outcome: 'failed', error: { facts: { path } } },
      { id: 'other', outcome: 'synced', pushed: 1 },
    ]);
    expect(await allTexts(there)).toEqual(['Hello']);
  });

  it('cannot give a provider’s message another meaning', async () => {
    const { first, there, remote } = await pair();
    await say(first, 'The real words');
    await first.sync(
      forging(remote, (item) => Object.assign(item, { message: { role: 'system', parts: [0] }, measure: 0 })),
    );
    expect((await allItems(there))[1]).toMatchObject({
      role: 'user',
      text: 'The real words',
      tokens: (await allItems(first))[1].tokens,
    });
  });

  it('is refused, and not offered without end, when a stored memory is larger than a page', async () => {
    const { a, first, remote } = await pair();
    await first.memories.add('A note');
    const store = a.disk.open();
    const row = await store.findSession({ owner: '', agent: '', name: 'chat' });
    const payload = JSON.stringify({ first: 1, text: 'x'.repeat(600_000), at: 1 });
    const rewrite = [{ stream: 'memory', seq: 1, payload }];
    await store.commit(row, { ...row, expectedVersion: row.version, records: [], rewrite });
    let calls = 0;
    const counted = through(remote, (_, __, proceed) => (++calls > 9 ? Promise.reject(outage()) : proceed()));
    await expect(first.sync(counted)).rejects.toMatchObject(failure('invalid_request', /memories.0.text/));
  });

  it('from the remote or the caller gives a typed error', async () => {
    const { a, first, remote } = await pair();
    await expect(first.sync(through(remote, async () => '<html>'))).rejects.toMatchObject(
      failure('invalid_reply'),
    );
    await expect(a.sync('https://example.com')).rejects.toMatchObject(failure('invalid_option', /remote/));
    await expect(first.sync(remote, { direction: 'up' })).rejects.toMatchObject(
      failure('invalid_option', /direction/),
    );
  });
});
