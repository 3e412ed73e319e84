import { createTierline } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import pino from 'pino';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { assistant, body, collect, open, turns, user } from './chat.ts';

afterEach(() => vi.restoreAllMocks());

describe('the changelog', () => {
  it('leads from HOT to the tier and pin that each item now has, and matches the events', async () => {
    const { session, send, events, tierline } = await open();
    const { added } = await send(turns(41));
    await session.pin(added[3]!.id);
    await session.pin(added[5]!.id);
    await send(turns(81));
    await session.unpin(added[5]!.id);
    await send(turns(121));
    const { pack } = await send(turns(91));

    const changes = await collect(session.changes());
    expect(events.changes.flatMap((event) => event.changes)).toEqual(changes);
    expect(new Set(changes.map(({ cause }) => cause))).toEqual(
      new Set(['compaction', 'pin', 'unpin', 'branch']),
    );
    for (const { id, pinned } of await collect(session.items())) {
      let state = { tier: 'hot', pinned: false };
      for (const change of changes.filter(({ itemId }) => itemId === id)) {
        if (change.kind === 'tier') expect(change.from).toBe(state.tier);
        state = change.kind === 'tier' ? { ...state, tier: change.to } : { ...state, pinned: change.pinned };
      }
      expect(state).toEqual({ tier: (await tierline.explain(pack.id, id)).tier, pinned });
    }
  });
});

describe('a pin', () => {
  it('follows its message through an edit of an earlier one, and warns when the message is gone', async () => {
    const { session, send, events } = await open();
    const messages = turns(61);
    await session.pin((await send(messages)).added[4]!.id);
    expect((await send(messages.with(1, assistant('Edited')))).request.messages).toContainEqual(messages[4]);
    expect(events.warning).toEqual([]);
    expect((await send(messages.with(4, user('Replaced')))).request.messages).not.toContainEqual(messages[4]);
    expect(events.warning.map(({ code }) => code)).toEqual(['pin_left_branch']);
  });
});

describe('compact', () => {
  it('reports its figures in the result, the history and an event', async () => {
    const { session, events } = await open({}, { budget: 100_000 });
    await session.append(turns(100) as any);
    const before = (await session.status()).tokens;
    const result: any = await session.compact();
    const after = (await session.status()).tokens;
    expect(result.compaction).toMatchObject({
      trigger: 'manual',
      method: 'rules',
      tokensBefore: before,
      tokensAfter: after,
    });
    expect(after).toBeLessThan(before * 0.55);
    expect(await session.compactions()).toEqual([result.compaction]);
    expect(events.compaction.map(({ phase }) => phase)).toEqual(['started', 'done']);
    expect(await session.compact()).toEqual({ outcome: 'unchanged' });
  });

  it('leaves an empty or short session alone', async () => {
    const { session } = await open();
    expect(await session.compact({ force: true })).toEqual({ outcome: 'unchanged' });
    await session.append(turns(5) as any);
    expect(await session.compact({ force: true })).toEqual({ outcome: 'unchanged' });
  });
});

describe('listeners and loggers', () => {
  it('cannot fail a call, and their errors are reported', async () => {
    const { tierline, session, events } = await open();
    const stop = tierline.on('items', () => Promise.reject(new Error('mine')));
    await session.append({ role: 'user', content: 'Hi' });
    stop();
    await session.append({ role: 'user', content: 'Again' });
    expect(events.error.map(({ error }) => [error.code, error.cause.message])).toEqual([
      ['listener_failed', 'mine'],
    ]);
  });

  it("are told of a host's hook that throws, which is no failure of the summarizer", async () => {
    const waitUntil = () => {
      throw new Error('mine');
    };
    const { session, events } = await open({
      waitUntil,
      summarizer: { summarize: async () => ({ text: 'A summary.' }) },
    });
    await session.append(turns(30));
    await session.compact();
    expect(events.error).toMatchObject([
      { error: { code: 'background_failed', cause: { message: 'mine' } } },
    ]);
  });

  it('fit pino, which gets figures and no content', async () => {
    const lines: any[] = [];
    const logger = pino({ level: 'debug' }, { write: (line) => lines.push(JSON.parse(line)) });
    const { send } = await open({ logger });
    await send(turns(61));
    expect(lines).toContainEqual(
      expect.objectContaining({ msg: 'compaction done', sessionId: 'chat', method: 'rules' }),
    );
    expect(JSON.stringify(lines)).not.toContain('the talk');
  });

  it('are not given the words of an error that may quote the conversation', async () => {
    const lines: any[] = [];
    const logger = pino({}, { write: (line) => lines.push(JSON.parse(line)) });
    const summarize = ({ messages }) =>
      Promise.reject(Object.assign(new Error(messages[1].text), { status: 400 }));
    const { session, events } = await open({ logger, summarizer: { summarize } });
    await session.append(turns(30));
    await session.compact();
    expect(events.error[0].error.message).toContain('the talk');
    expect(lines).toContainEqual(
      expect.objectContaining({ code: 'summary_failed', cause: { name: 'Error', status: 400 } }),
    );
    expect(JSON.stringify(lines)).not.toContain('the talk');
  });

  it('leave a warning to the console only when there are none', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    const tierline = createTierline({ store: memoryStore() });
    await (await tierline.session('unheard')).prepare(openaiChat, body([user('Hi')], 'local'));
    tierline.on('warning', () => undefined);
    await (await tierline.session('heard')).prepare(openaiChat, body([user('Hi')], 'local'));
    expect(warn.mock.calls).toEqual([[expect.stringContaining('126000')]]);
  });
});
