import { createTierline, fit, TierlineError } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it } from 'vitest';
import { intercept } from '../support/stores.ts';
import { assistant, body, completion, failure, open, turns, user } from './chat.ts';

const nested = (levels) => Array.from({ length: levels }).reduce((inner) => [inner], 0);

describe('a bad call names its cause, changes nothing, and leaves the session working', () => {
  it.each<[string, (app: any) => unknown, string, RegExp]>([
    [
      'unknown option',
      ({ send }) => send([], { histroy: 'new' }),
      'invalid_option',
      /histroy is unknown.*history/,
    ],
    ['wrong mode', ({ send }) => send([], { history: 'all' }), 'invalid_option', /history/],
    ...[0, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, '8000'].map((budget): any => [
      `budget ${budget}`,
      ({ send }) => send([], { budget }),
      'invalid_option',
      /budget/,
    ]),
    ['null options', ({ send }) => send([], null), 'invalid_option', /object/],
    [
      'small budget',
      ({ send }) => send(turns(5), { budget: 20 }),
      'budget_too_small',
      /needs \d+ tokens.*budget is 20/,
    ],
    ['no format', ({ session }) => session.prepare(body([])), 'invalid_option', /format/],
    ['no request', ({ session }) => session.prepare(openaiChat), 'invalid_request', /request/],
    [
      'bad message',
      ({ send }) => send([...turns(3), { role: 'robot' }]),
      'invalid_message',
      /messages\[3\]\.role/,
    ],
    ['missing message', ({ send }) => send([...turns(3), undefined]), 'invalid_message', /messages\[3\]/],
    [
      'deep message',
      ({ send }) => send([{ ...user('a'), extra: nested(100_000) }]),
      'limit_exceeded',
      /messages\[0\].*limits\.nesting/,
    ],
    [
      'deep field',
      ({ session }) => session.prepare(openaiChat, { ...body([user('a')]), metadata: nested(100_000) }),
      'limit_exceeded',
      /metadata/,
    ],
    [
      'huge item',
      ({ session }) => session.append(user('a'.repeat(2 ** 25))),
      'limit_exceeded',
      /limits\.itemBytes/,
    ],
    [
      'one bad item',
      ({ session }) => session.append([user('a'), user(5)]),
      'invalid_message',
      /items\[1\]\.content/,
    ],
    [
      'bad date',
      ({ session }) => session.append({ ...user('a'), createdAt: new Date('no') }),
      'invalid_message',
      /createdAt/,
    ],
    ['bad reply', ({ session }) => session.record(openaiChat, {}), 'invalid_reply', /choices/],
    [
      'foreign pack',
      ({ session }) => session.record(openaiChat, completion('a'), { pack: 'x.p1' }),
      'not_found',
      /x\.p1/,
    ],
    [
      'no stream',
      ({ session }) => session.recordStream(openaiChat, Promise.resolve()),
      'invalid_reply',
      /Await/,
    ],
    ['unknown item', ({ session }) => session.pin('7'), 'not_found', /"7"/],
    ['empty id', ({ tierline }) => tierline.session(''), 'invalid_option', /id/],
    ['NUL in a name', ({ tierline }) => tierline.session('a', { owner: 'a\0' }), 'invalid_option', /owner/],
    ['unknown event', ({ tierline }) => tierline.on('item', () => 1), 'invalid_option', /event/],
    ['no store', () => createTierline({} as any), 'invalid_option', /store/],
    [
      'crossed thresholds',
      () => createTierline({ store: memoryStore(), compaction: { target: 0.9 } }),
      'invalid_option',
      /compaction\.target/,
    ],
    [
      'nested typo',
      () => fit(openaiChat, body([]), { scoring: { weigths: {} } } as any),
      'invalid_option',
      /scoring\.weigths/,
    ],
    ['nothing to send', () => fit(openaiChat, body([])), 'invalid_request', /no messages/],
  ])('%s', async (_, call, code, message) => {
    const app = await open();
    await app.send([user('Hi')]);
    const error = await (async () => call(app))().catch((thrown) => thrown);
    expect(TierlineError.is(error)).toBe(true);
    expect(error).toMatchObject(failure(code, message));
    await app.session.record(openaiChat, completion('Hello'));
    expect(await app.texts()).toEqual(['Hi', 'Hello']);
  });
});

describe("onStoreError: 'fit'", () => {
  function flakyStore() {
    const switchable = { isDown: false };
    const store = intercept(memoryStore(), (_, __, proceed) =>
      switchable.isDown ? Promise.reject(new Error('down')) : proceed(),
    );
    return Object.setPrototypeOf(switchable, store);
  }

  it.each(['full', 'new'])("goes on loudly with history: '%s', and catches the log up", async (history) => {
    const store = flakyStore();
    const { session, send, events, texts } = await open({ store, onStoreError: 'fit' });
    const messages: any[] = [];
    for (let turn = 0; turn < 5; turn++) {
      store.isDown = turn === 1 || turn === 2;
      messages.push(user(`Q${turn}`));
      const { request, pack } = await send(history === 'new' ? messages.slice(-1) : messages, { history });
      expect([request.messages, pack.budget]).toEqual([messages, 2000]);
      await session.record(openaiChat, completion(`A${turn}`), { pack });
      messages.push(assistant(`A${turn}`));
    }
    expect(events.error.map(({ error }) => error.code)).toEqual(Array(4).fill('store_failed'));
    expect(await texts()).toEqual(messages.map(({ content }) => content));
  });

  it('opens a session while the store is down, but never acknowledges an append', async () => {
    const store = Object.assign(flakyStore(), { isDown: true });
    const { session, send, texts } = await open({ store, onStoreError: 'fit' });
    expect((await send(turns(61))).pack.tokens).toBeLessThanOrEqual(2000);
    await expect(session.append({ role: 'user', content: 'a' })).rejects.toMatchObject(
      failure('store_failed', /down/),
    );
    store.isDown = false;
    expect(await texts()).toHaveLength(61);
  });

  it('is off by default', async () => {
    const store = flakyStore();
    const { send } = await open({ store });
    store.isDown = true;
    await expect(send([user('Hi')])).rejects.toMatchObject(failure('store_failed'));
  });
});
