import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
import { intercept } from '../support/stores.ts';
import {
  assistant,
  body,
  collect,
  completion,
  DAY,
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

const CODE = 'Try this:\n```ts\nlet x = 1;\n```';
const labelsOf = async (session) => (await session.checkpoints()).map(({ label, reason }) => label ?? reason);

describe.each(kinds)('checkpoints on %s', (kind) => {
  it('creates, lists, gets and deletes them', async () => {
    const { tierline, clock, events, start } = world(kind);
    const session = await tierline.session('chat');
    const empty = await session.checkpoint();
    const [, last] = await session.append([user('One'), assistant('Two')]);
    clock.now += 1000;
    const second = await session.checkpoint('second');
    expect(empty).toMatchObject({ label: undefined, items: 0, headId: undefined, preview: '' });
    expect(second).toEqual({
      id: expect.any(String),
      label: 'second',
      reason: 'manual',
      automatic: false,
      keep: false,
      createdAt: new Date(clock.now),
      expiresAt: new Date(clock.now + 30 * DAY),
      headId: last.id,
      items: 2,
      tokens: expect.any(Number),
      preview: 'Two',
    });
    expect(events.checkpoint.map(({ checkpoint }) => checkpoint)).toEqual([empty, second]);

    const again = await start().session('chat');
    expect(await again.checkpoints()).toEqual([empty, second]);
    expect(await again.getCheckpoint(second.id)).toEqual(second);
    await again.deleteCheckpoint(empty.id);
    expect(await session.checkpoints()).toEqual([second]);
  });

  it('restores the very request, with its summary, pins and goal, and undoes that', async () => {
    const { tierline, events } = world(kind);
    const session = await tierline.session('chat', { budget: 1500, goal: 'First goal' });
    const [first] = await talk(session, 20);
    await session.pin(first.added[0].id);
    await say(session, 'What now?');
    const [then, textsThen] = [await nextRequest(session), await textsOf(session)];
    const checkpoint = await session.checkpoint('then');

    await session.unpin(first.added[0].id);
    await session.update({ goal: 'Second goal' });
    await session.append({ ...assistant('Later'), pinned: true });
    const [{ pack }] = await talk(session, 20, 20);
    await say(session, 'And now?');
    const [later, textsLater] = [await nextRequest(session), await textsOf(session)];

    const { undo } = await session.restore(checkpoint.id);
    expect(await textsOf(session)).toEqual(textsThen);
    expect(await nextRequest(session)).toBe(then);
    expect((await session.info()).goal).toBe('First goal');
    expect(undo).toMatchObject({ reason: 'restore', automatic: true });
    expect(events.restored).toMatchObject([{ checkpoint, undo }]);
    expect(events.branch.at(-1)).toMatchObject({ headId: checkpoint.headId, elsewhere: false });
    expect(await tierline.replay(pack.id)).toBeDefined();

    await session.restore(undo.id);
    expect(await textsOf(session)).toEqual(textsLater);
    expect(await nextRequest(session)).toBe(later);
    expect((await collect(session.items())).filter(({ pinned }) => pinned).map(({ text }) => text)).toEqual([
      'Later',
    ]);
  });

  it('goes on from the history that it gives after a restore, and across a reset', async () => {
    const { tierline, events } = world(kind);
    const session = await tierline.session('chat');
    await exchange(session, 'One', 'Two');
    const { id } = await session.checkpoint();
    await session.reset();
    await exchange(session, 'Other', 'Things');
    await session.restore(id);
    const { added } = await session.prepare(
      openaiChat,
      body([...(await session.history(openaiChat)), user('Three')]),
    );
    expect(added).toHaveLength(1);
    expect(await textsOf(session)).toEqual(['One', 'Two', 'Three']);
    expect(events.warning).toEqual([]);
  });

  it('keeps at most 50: automatic ones go first, then the oldest, and a kept one never', async () => {
    const session = await world(kind).tierline.session('chat');
    await session.checkpoint('kept', { keep: true });
    await session.checkpoint('old');
    await session.append(assistant(CODE));
    for (let index = 0; index < 47; index++) await session.checkpoint(`n${index}`);
    expect((await labelsOf(session)).slice(0, 4)).toEqual(['kept', 'old', 'code', 'n0']);
    await session.checkpoint('n47');
    expect((await labelsOf(session)).slice(0, 3)).toEqual(['kept', 'old', 'n0']);
    await session.append(assistant(CODE));
    expect(await labelsOf(session)).not.toContain('code');
    await session.checkpoint('n48');
    expect((await labelsOf(session)).slice(0, 2)).toEqual(['kept', 'n0']);
    expect(await session.checkpoints()).toHaveLength(50);
  });
});

describe('checkpoints', () => {
  it('expire after 30 days, unless marked to keep', async () => {
    const { tierline, clock } = world();
    const session = await tierline.session('chat');
    const [going, marked] = [await session.checkpoint('going'), await session.checkpoint('marked')];
    expect(await session.keepCheckpoint(marked.id)).toMatchObject({
      id: marked.id,
      keep: true,
      expiresAt: undefined,
    });
    clock.now += 30 * DAY - 1;
    expect(await labelsOf(session)).toEqual(['going', 'marked']);
    clock.now += 1;
    expect(await labelsOf(session)).toEqual(['marked']);
    await expect(session.restore(going.id)).rejects.toMatchObject(failure('not_found', /expired/));
    await session.keepCheckpoint(marked.id, false);
    expect(await labelsOf(session)).toEqual([]);
  });

  it('can undo a restore when all others are kept, and never push out the one being restored', async () => {
    const session = await world('memory', { checkpoints: { max: 2 } }).tierline.session('chat');
    const oldest = await session.checkpoint('oldest');
    await session.append(user('One'));
    await session.checkpoint('kept', { keep: true });
    const { undo } = await session.restore(oldest.id);
    expect(await labelsOf(session)).toEqual(['oldest', 'kept', 'restore']);
    await session.restore(undo.id);
    expect(await textsOf(session)).toEqual(['One']);
    expect(await labelsOf(session)).toEqual(['kept', 'restore', 'restore']);
  });

  it.each(['restore', 'reset'])(
    'leave a reply that arrives after a %s on the branch that asked for it',
    async (call) => {
      const session = await world().tierline.session('chat');
      await exchange(session, 'One', 'Two');
      const { id } = await session.checkpoint();
      const { added } = await say(session, 'Three');
      await session[call](id);
      const reply = await session.record(openaiChat, completion('Four'));
      expect(await textsOf(session)).toEqual(call === 'reset' ? [] : ['One', 'Two']);
      await session.choose(reply.id);
      expect((await collect(session.items())).at(-2).id).toBe(added[0].id);
    },
  );

  it('that were asked for are not pushed out by an automatic flash save', async () => {
    const session = await world('memory', {
      checkpoints: { max: 1 },
      compaction: { flashSave: true },
    }).tierline.session('chat', { budget: 1500 });
    await session.checkpoint('mine');
    await talk(session, 25);
    expect(await labelsOf(session)).toEqual(['mine', 'flash-save']);
  });

  it('are made at a reply with code, however it is logged', async () => {
    const session = await world().tierline.session('chat');
    await exchange(session, CODE, 'No `code` here.');
    expect(await session.checkpoints()).toEqual([]);
    await exchange(session, 'Write it.', CODE);
    await session.prepare(openaiChat, body([user('More'), assistant(`${CODE}!`), user('Thanks')]), {
      history: 'new',
    });
    const made = await session.checkpoints();
    expect(made).toMatchObject([4, 6].map((items) => ({ reason: 'code', automatic: true, items })));
    await session.restore(made[1].id);
    expect((await textsOf(session)).at(-1)).toBe(`${CODE}!`);
  });

  it('are made before each compaction, and bring the whole prompt back', async () => {
    const session = await world().tierline.session('chat', { budget: 4000 });
    await session.append(turns(40));
    const before = await session.status();
    await session.compact();
    await talk(session, 30);
    const made = await session.checkpoints();
    expect(made.map(({ reason }) => reason)).toEqual((await session.compactions()).map(() => 'compaction'));
    expect(made.length).toBeGreaterThan(1);
    await session.restore(made[0].id);
    expect((await session.status()).tiers.hot.items).toBe(before.tiers.hot.items);
  });

  it('are not made unasked when that is turned off, except to undo a restore', async () => {
    const session = await world('memory', { checkpoints: { automatic: false } }).tierline.session('chat', {
      budget: 1500,
    });
    const { id } = await session.checkpoint('own');
    await exchange(session, 'Write it.', CODE);
    await talk(session, 20);
    await session.restore(id);
    expect(await labelsOf(session)).toEqual(['own', 'restore']);
  });

  it("refuse an unknown id, and another session's, and change nothing", async () => {
    const { tierline } = world();
    const [session, other] = [await tierline.session('chat'), await tierline.session('other')];
    const [item] = await session.append(user('One'));
    const [own, foreign] = [await session.checkpoint(), await other.checkpoint()];
    for (const id of [foreign.id, `${own.id}0`, item.id, '', undefined, 7]) {
      for (const call of ['restore', 'getCheckpoint', 'deleteCheckpoint', 'keepCheckpoint']) {
        await expect(session[call](id)).rejects.toMatchObject({
          code: 'not_found',
          facts: { kind: 'checkpoint' },
        });
      }
    }
    await expect(session.checkpoint('x'.repeat(201))).rejects.toMatchObject(
      failure('invalid_option', /label/),
    );
    expect(await session.checkpoints()).toEqual([own]);
  });

  it('read and write no more for a checkpoint, a fork or a restore in a log twenty times as long', async () => {
    const traffic = async (count) => {
      const { start, disk } = world();
      const filling = await start().session('chat', { budget: 2000 });
      const early = await filling.checkpoint('early', { keep: true });
      await filling.append(turns(count));
      await filling.compact();
      let bytes = 0;
      const store = intercept(disk.open(), async (_, args, proceed) => {
        const result = await proceed();
        bytes += JSON.stringify([args, result]).length;
        return result;
      });
      const session = await start({ store }).session('chat');
      await session.checkpoint();
      await session.fork();
      await session.restore((await session.restore(early.id)).undo.id);
      return bytes;
    };
    expect(await traffic(4000)).toBeLessThan(1.25 * (await traffic(200)));
  });
});
