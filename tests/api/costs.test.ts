import { createTierline } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it } from 'vitest';
import { body, collect, completion, open, turns, user } from './chat.ts';
import { catalogOf, chunk, scriptedModel } from './scripted-model.ts';

const tier = { above: 100_000, input: 20, output: 200 };
const models = catalogOf({
  priced: {
    prices: { input: 10, output: 100, cacheRead: 1, cacheWrite: 12.5, longCacheWrite: 20, tiers: [tier] },
  },
  cheap: { prices: { input: 1, output: 2 } },
});
const usage = (inputTokens, outputTokens = 0, more = {}) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  ...more,
});

/** Costs 0.11 with the priced model. */
async function exchange(session, model = 'priced') {
  const { pack } = await session.prepare(openaiChat, body([user('Hi')], model), { history: 'new' });
  const reply = completion('Hello', { model, usage: { prompt_tokens: 1000, completion_tokens: 1000 } });
  await session.record(openaiChat, reply);
  return { pack, reply };
}

describe('costs', () => {
  it('keeps totals of many billions of tokens whole', async () => {
    const { session } = await open();
    await session.charge({ model: 'any', usage: usage(18_449_001_348) });
    expect((await session.costs()).inputTokens).toBe(18_449_001_348);
  });

  it('counts a call as unpriced when the catalogue lacks one of its prices, and keeps the totals', async () => {
    const { tierline, session } = await open({ models: catalogOf({ half: { prices: { input: 1 } } }) });
    await session.charge({ model: 'half', usage: usage(10), cost: 2 });
    expect((await session.charge({ model: 'half', usage: usage(10, 10) })).cost).toBeUndefined();
    for (const costs of [await session.costs(), await tierline.costs()])
      expect(costs).toMatchObject({ calls: 2, unpricedCalls: 1, cost: 2 });
  });

  it.each([
    [usage(1000, 100), 0.02],
    [usage(1000, 0, { cacheReadTokens: 600, cacheWriteTokens: 300, longCacheWriteTokens: 100 }), 0.0061],
    [usage(200_000, 10, { cacheReadTokens: 100_000 }), 4.002],
  ])('prices plain, cached and tiered tokens (%#)', async (used, cost) => {
    const { session } = await open({ models });
    expect((await session.charge({ model: 'priced', usage: used })).cost).toBe(cost);
  });

  it('adds up by request, session, model and project, once a reply, and past a deletion', async () => {
    const { tierline, session, events } = await open({ models }, { project: 'shop' });
    const { pack, reply } = await exchange(session);
    await session.record(openaiChat, reply);
    await exchange(session, '__proto__');
    expect(await collect(session.charges())).toMatchObject([
      { model: 'priced', purpose: 'reply', packId: pack.id, cost: 0.11, estimated: false },
      { model: '__proto__', cost: undefined },
    ]);
    expect(events.charge.map(({ charge }) => charge)).toEqual(await collect(session.charges()));
    const own = await session.costs();
    expect(own).toMatchObject({ calls: 2, unpricedCalls: 1, inputTokens: 2000, cost: 0.11 });
    expect(Object.keys(own.byModel)).toEqual(['__proto__', 'priced']);
    expect(await tierline.costs({ project: 'shop' })).toEqual(own);

    await exchange(await tierline.session('second', { project: 'shop' }), 'cheap');
    await exchange(await tierline.session('loose'));
    await exchange(await tierline.session('foreign', { project: 'shop', owner: 'other' }));
    await session.delete();
    const totals = [{ project: 'shop' }, {}, { owner: 'other' }, { project: 'none' }].map((scope) =>
      tierline.costs(scope),
    );
    expect((await Promise.all(totals)).map(({ cost }) => cost)).toEqual([0.113, 0.223, 0.11, 0]);
  });

  it('estimates a stream that broke off before its usage', async () => {
    const { session } = await open({ models });
    await session
      .ask(scriptedModel('priced', [chunk({ content: 'One two three' }), new Error('cut')]), { prompt: 'Hi' })
      .catch(() => {});
    const [{ estimated, usage: used, cost }] = await collect(session.charges());
    expect([estimated, used.inputTokens > 0, used.outputTokens >= 3, cost > 0]).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  it('charges a summary, also one that fails', async () => {
    const summarize = async ({ onUsage }) => {
      onUsage({ format: openaiChat, model: 'cheap', usage: usage(1000, 500) });
      return { text: '' };
    };
    const { tierline, session, send } = await open({ models, summarizer: { summarize } }, { budget: 8000 });
    await send(turns(61));
    await session.compact();
    await tierline.idle();
    expect((await session.costs()).byPurpose.summary).toMatchObject({ calls: 1, cost: 0.002 });
  });
});

describe('a spending limit', () => {
  it.each([
    ['session', { session: 0.25 }, {}],
    ['session', { session: 99 }, { spendingLimit: 0.25 }],
    ['project', { project: 0.25 }, { project: 'shop' }],
  ])('on the %s warns once, then refuses before the call (%#)', async (scope, spending, settings) => {
    const { tierline, session, events } = await open({ models, spending }, settings);
    await exchange(session);
    expect(events.warning).toEqual([]);
    await exchange(session);
    await exchange(session);
    expect(events.warning).toMatchObject([
      { code: 'near_spending_limit', message: expect.stringContaining('$0.22 of its limit of $0.25') },
    ]);

    const model = scriptedModel('priced');
    const spender = scope === 'project' ? await tierline.session('second', settings) : session;
    await expect(spender.ask(model, { prompt: 'More' })).rejects.toMatchObject({
      code: 'spending_limit',
      facts: { scope, spent: 0.33 },
    });
    expect([model.requests, (await spender.quote(model)).remaining]).toEqual([[], 0]);
    expect((await collect(spender.items())).at(-1).text).toBe('More');
  });

  it('refuses a request whose input alone would pass it, and goes on once it is raised', async () => {
    const { tierline, session } = await open({ models }, { spendingLimit: 0.001 });
    await expect(session.prepare(openaiChat, body(turns(5), 'priced'))).rejects.toMatchObject({
      code: 'spending_limit',
    });
    await tierline.session('chat', { spendingLimit: 1 });
    expect((await session.prepare(openaiChat, body(turns(5), 'priced'))).added).toHaveLength(5);
  });

  it('says that it cannot count a model without a price, and stops the summarizer when spent', async () => {
    const summarizer = { summarize: () => expect.unreachable() };
    const { session, events } = await open({ models, summarizer }, { budget: 8000, spendingLimit: 1 });
    await session.prepare(openaiChat, body(turns(61), 'local'));
    await session.charge({ model: 'local', usage: usage(1), cost: 1 });
    expect(await session.compact()).toMatchObject({ compaction: { method: 'rules' } });
    expect([events.warning.map(({ code }) => code), events.error]).toEqual([
      ['unpriced_model', 'near_spending_limit'],
      [],
    ]);
  });
});

it.each([
  ['too long', 'm'.repeat(600), 'm'.repeat(512)],
  ['cut inside a character', `${'m'.repeat(511)}😀`, `${'m'.repeat(511)}\ufffd`],
  ['with a NUL', 'a\0b', 'a\ufffdb'],
])('charges a model whose name is %s under one that an import takes', async (_, model, charged) => {
  const { session } = await open();
  await session.prepare(openaiChat, body([user('Hello.')], model));
  await session.record(openaiChat, completion('Hello to you.'));
  const other = createTierline({ store: memoryStore() });
  await other.import(session.export());
  expect(Object.keys((await other.costs()).byModel)).toEqual([charged]);
});
