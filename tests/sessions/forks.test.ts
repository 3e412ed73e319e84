import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
import { everythingIn } from '../support/stores.ts';
import {
  assistant,
  body,
  collect,
  exchange,
  failure,
  kinds,
  nextRequest,
  say,
  talk,
  textsOf,
  turns,
  user,
  world,
} from './world.ts';

const found = async (session, query, options?) =>
  (await session.search(query, options)).map(({ item }) => item.text);

describe.each(kinds)('a fork on %s', (kind) => {
  it('gives the same next request, and from then on each goes its own way', async () => {
    const { tierline, start } = world(kind);
    const parent = await tierline.session('chat', { budget: 1500, goal: 'Ship it' });
    const [first] = await talk(parent, 20);
    await parent.pin(first.added[0].id);
    await say(parent, 'Where were we?');
    const shared = await textsOf(parent);
    const fork = await parent.fork({ id: 'other', name: 'Another way' });
    expect(await nextRequest(fork)).toBe(await nextRequest(parent));

    await parent.append(assistant('The parent buys walnuts.'));
    await fork.append(assistant('The fork buys almonds.'));
    const reopened = await start().session('other');
    expect(await textsOf(parent)).toEqual([...shared, 'The parent buys walnuts.']);
    expect(await textsOf(reopened)).toEqual([...shared, 'The fork buys almonds.']);
    expect(await found(reopened, 'buys walnuts almonds', { branches: 'all', limit: 50 })).not.toContain(
      'The parent buys walnuts.',
    );
    expect(await found(parent, 'almonds', { branches: 'all' })).toEqual([]);
    expect(await reopened.info()).toMatchObject({ name: 'Another way', goal: 'Ship it' });
    expect([(await reopened.costs()).calls, await reopened.checkpoints()]).toEqual([0, []]);
    const [inherited] = await collect(reopened.packs());
    expect(await tierline.replay(inherited.id)).toEqual(first.request);
  });

  it('copies none of the log', async () => {
    const { tierline, disk } = world(kind);
    const parent = await tierline.session('chat');
    await parent.append([user('The walnut is here once.'), ...turns(50)]);
    await (await parent.fork()).fork();
    expect((await everythingIn(disk.open())).match(/walnut is here/g)).toHaveLength(1);
  });

  it('finds what it inherits, though its parent has said the same words a thousand times since', async () => {
    const parent = await world(kind).tierline.session('chat');
    await parent.append(user('The walnut crate is on quay nine.'));
    const fork = await (await parent.fork()).fork();
    await parent.append(Array.from({ length: 5000 }, () => user('walnut crate')));
    expect(await found(fork, 'walnut crate')).toEqual(['The walnut crate is on quay nine.']);
  });

  it('finds what it inherits by meaning, without embedding it again', async () => {
    const embedded: string[] = [];
    const embed = async (texts, { purpose }) => {
      if (purpose === 'document') embedded.push(...texts);
      return texts.map((text) => [Number(/padlock|combination/.test(text)), 0.1]);
    };
    const { tierline } = world(kind, { embedder: { id: 'toy', embed } });
    const parent = await tierline.session('chat');
    await parent.append([user('The padlock opens with 4417.'), ...turns(6)]);
    await tierline.idle();
    const fork = await parent.fork();
    await parent.append(user('The new padlock opens with 9000.'));
    await tierline.idle();
    const hits = await found(fork, 'combination');
    await tierline.idle();
    expect(hits[0]).toBe('The padlock opens with 4417.');
    expect(hits.join()).not.toContain('9000');
    expect(embedded).toHaveLength(8);
  });

  it('has memories of its own, which start as its parent had them', async () => {
    const parent = await world(kind).tierline.session('chat');
    const [tea, car] = [await parent.memories.add('Likes tea.'), await parent.memories.add('Drives a van.')];
    const fork = await parent.fork();
    await parent.memories.revise(tea.id, 'Likes coffee.');
    await fork.memories.remove(car.id);
    expect((await fork.memories.list()).map(({ text }) => text)).toEqual(['Likes tea.']);
    expect(await found(fork, 'likes van')).toEqual(['Likes tea.']);
    expect((await found(parent, 'likes van')).sort()).toEqual(['Drives a van.', 'Likes coffee.']);
  });

  it('outlives its ancestors, which free all that it does not read, and goes with the rest', async () => {
    const { tierline, disk } = world(kind);
    const stored = () => everythingIn(disk.open());
    const root = await tierline.session('root', { goal: 'root-goal' });
    const { pack } = await exchange(root, 'shared-one', 'shared-two');
    const early = await root.fork({ id: 'early' });
    await root.append(user('root-middle'));
    const late = await root.fork({ id: 'late' });
    await root.append(user('root-after'));
    await early.append(user('early-own'));
    const leaf = await early.fork({ id: 'leaf' });
    await early.append(user('early-after'));

    await root.delete();
    await early.delete();
    expect(await stored()).not.toMatch(/root-after|early-after/);
    await expect(root.status()).rejects.toMatchObject(failure('not_found', /deleted/));
    await expect(tierline.replay(pack.id)).rejects.toMatchObject({ code: 'not_found' });
    expect((await tierline.sessions()).sessions.map(({ id }) => id)).toEqual(['leaf', 'late']);
    expect(await textsOf(await tierline.session('root'))).toEqual([]);
    expect(await textsOf(late)).toEqual(['shared-one', 'shared-two', 'root-middle']);

    await late.delete();
    expect(await stored()).not.toContain('root-middle');
    expect(await textsOf(leaf)).toEqual(['shared-one', 'shared-two', 'early-own']);
    expect(await found(leaf, 'shared-two')).toContain('shared-two');
    await leaf.delete();
    await leaf.delete();
    expect((await disk.open().listSessions({ owner: '', limit: 10 })).map(({ name }) => name)).toEqual([
      'root',
    ]);
  });
});

describe('a fork', () => {
  it("refuses an id that is taken, and knows an inherited item by its parent's id", async () => {
    const { tierline } = world();
    const parent = await tierline.session('chat', { agent: 'scout', owner: 'ann', project: 'p' });
    const [before] = await parent.append(user('Before'));
    await expect(parent.fork({ id: 'chat' })).rejects.toMatchObject(
      failure('conflict', /already a session "chat"/),
    );
    const fork = await parent.fork();
    const [after] = await parent.append(user('After'));
    await fork.append(user('Own'));
    expect(await fork.info()).toMatchObject({
      id: expect.stringMatching(/^chat-\w{8}$/),
      agent: 'scout',
      owner: 'ann',
      project: 'p',
    });
    await fork.pin(before.id);
    await expect(fork.pin(after.id)).rejects.toMatchObject({ code: 'not_found' });
    expect((await collect(parent.items())).some(({ pinned }) => pinned)).toBe(false);
  });

  it('replays an inherited request that recalled a memory', async () => {
    const { tierline } = world();
    const parent = await tierline.session('chat');
    await parent.memories.add('The shed padlock opens with 4417.');
    const { request } = await exchange(parent, 'What opens the shed padlock?');
    expect(JSON.stringify(request)).toContain('4417');
    const [pack] = await collect((await parent.fork()).packs());
    expect(await tierline.replay(pack.id)).toEqual(request);
  });
});

describe.each(kinds)('a new session from a task, on %s', (kind) => {
  async function task(pinned = true) {
    const context = world(kind);
    await context.tierline.project('p').addFiles([{ path: 'plan.md', content: 'Paint the hull first.' }]);
    const old = await context.tierline.session('old', { budget: 3000, goal: 'Refit the boat', project: 'p' });
    await exchange(old, 'Always answer in French.');
    await old.append([{ ...user('The berth is B-17.'), pinned }, assistant('Good.')]);
    await old.pinFile('plan.md');
    await talk(old, 30);
    await exchange(old, 'Never touch src/keel/bolts.ts again.');
    return { ...context, old, next: await old.newFromTask({ id: 'next' }) };
  }

  it('carries over the goal, model, pins, pinned files and a summary up to the last message', async () => {
    const { next } = await task();
    expect(await next.info()).toMatchObject({
      id: 'next',
      goal: 'Refit the boat',
      model: 'gpt-4o',
      project: 'p',
    });
    expect(await collect(next.items())).toMatchObject([{ text: 'The berth is B-17.', pinned: true }]);
    expect(await next.compactions()).toMatchObject([{ trigger: 'task' }]);
    const sent = JSON.stringify((await say(next, 'Begin.')).request);
    for (const part of ['Always answer in French', 'B-17', 'Paint the hull', 'src/keel/bolts.ts'])
      expect(sent).toContain(part);
  });

  it.each([true, false])(
    'keeps them for a host that sends only its own array, and edits it (pins: %s)',
    async (pinned) => {
      const { next, events } = await task(pinned);
      const send = async (messages) =>
        JSON.stringify((await next.prepare(openaiChat, body(messages))).request);
      const sent = [
        await send([user('Begin.')]),
        await send([user('Begin.'), assistant('Oui.'), user('More.')]),
      ];
      expect(events.warning).toEqual([]);
      sent.push(await send([user('Start.'), assistant('Oui.'), user('More.')]));
      sent.push(await send([...(await next.history(openaiChat)), ...turns(61, 1).slice(1), user('Last.')]));
      for (const request of sent) {
        expect(request).toContain('Always answer in French');
        if (pinned) expect(request).toContain('The berth is B-17.');
      }
      expect((await next.compactions()).length).toBeGreaterThan(1);
      await next.reset();
      expect(await send([user('Anew.')])).not.toContain('French');
    },
  );

  it('keeps nothing else of the old session once that is deleted', async () => {
    const { old, next, disk } = await task();
    await old.delete();
    expect(await everythingIn(disk.open())).not.toContain('Answer 7 and');
    expect(JSON.stringify((await say(next, 'Begin.')).request)).toContain('French');
  });
});
