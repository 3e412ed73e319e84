import { anthropicMessages } from '@tierline/providers/anthropic';
import { openaiChat } from '@tierline/providers/openai';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it } from 'vitest';
import { assistant, body, collect, completion, failure, open, turns, user } from './chat.ts';

describe('sessions', () => {
  it('are apart by id, agent and owner, whatever the names hold', async () => {
    const { tierline } = await open();
    const names = [
      ['a', {}],
      ['a', { agent: 'x' }],
      ['a', { owner: 'x' }],
      ['x', { agent: 'a' }],
      ['A', {}],
      ['a","x', {}],
    ] as const;
    const sessions = await Promise.all(names.map(([id, options]) => tierline.session(id, options)));
    const items = await Promise.all(
      sessions.map((session, index) => session.append({ role: 'user', content: `${index}` })),
    );
    for (const [index, session] of sessions.entries()) {
      expect((await collect(session.items())).map(({ text }) => text)).toEqual([`${index}`]);
    }
    await expect(sessions[1]!.pin(items[0]![0]!.id)).rejects.toMatchObject(failure('not_found'));
  });

  it('keep their settings until they are given again', async () => {
    const { tierline, send } = await open({}, { budget: 3000 });
    await send([user('Hello')]);
    expect((await (await tierline.session('chat')).status()).budget).toBe(3000);
    expect((await (await tierline.session('chat', { budget: 500 })).status()).budget).toBe(500);
  });

  it('take the budget from the model, and warn once of an unknown one', async () => {
    const { tierline, events } = await open();
    const session = await tierline.session('default');
    const budgetOf = async (request) =>
      (await session.prepare(openaiChat, { ...body([user('Hi')]), ...request })).pack.budget;
    expect(await budgetOf({ max_completion_tokens: 1000 })).toBe(128_000 * 0.9 - 1000);
    expect(await budgetOf({ model: 'gpt-4.1' })).toBe(200_000);
    expect([await budgetOf({ model: 'local' }), await budgetOf({ model: 'local' })]).toEqual([
      126_000, 126_000,
    ]);
    expect(events.warning.map(({ code }) => code)).toEqual(['unknown_model']);
  });

  it('run calls in the order made', async () => {
    const { session, texts } = await open();
    const contents = Array.from({ length: 50 }, (_, index) => `${index}`);
    await Promise.all(contents.map((content) => session.append({ role: 'user', content })));
    expect(await texts()).toEqual(contents);
  });

  it('start afresh on reset, and still replay', async () => {
    const { session, send, tierline, texts } = await open();
    const { pack, request, added } = await send(turns(61));
    await session.pin(added[2]!.id);
    await session.reset();
    expect(await texts()).toEqual([]);
    expect((await send([user('Anew')], { history: 'new' })).request.messages).toEqual([user('Anew')]);
    expect(await tierline.replay(pack.id)).toEqual(request);
  });

  it('are gone after delete', async () => {
    const { session, send, tierline } = await open();
    const { pack } = await send([user('Secret')]);
    await session.delete();
    await expect(tierline.replay(pack.id)).rejects.toMatchObject(failure('not_found'));
    await expect(session.status()).rejects.toMatchObject(failure('not_found', /deleted/));
    expect(await collect((await tierline.session('chat')).items())).toEqual([]);
  });

  it('finish what is in flight on close, and take no more', async () => {
    const { session, tierline } = await open();
    const appending = session.append({ role: 'user', content: 'Last' });
    await tierline.close();
    expect(await appending).toHaveLength(1);
    await expect(session.status()).rejects.toMatchObject(failure('closed'));
    await tierline.close();
  });

  it.each([
    ['tallies', (tierline) => tierline.costs()],
    ['listSessions', (tierline) => tierline.project('shop').sessions()],
  ])('close the store only after a slow call to %s', async (method, call) => {
    const store = memoryStore();
    const { tierline } = await open({ store });
    const read = store[method].bind(store);
    store[method] = (...args) => new Promise((resolve) => setImmediate(resolve)).then(() => read(...args));
    const reading = call(tierline);
    await tierline.close();
    await expect(reading).resolves.toBeDefined();
  });

  it('put appended system messages into the system prompt, once', async () => {
    const { session } = await open();
    await session.append([{ role: 'system', content: 'Be brief.' }, ...(turns(61) as any)]);
    const anthropic = await session.prepare(anthropicMessages, body([]), { cache: false });
    expect(JSON.stringify(anthropic.request.system)).toContain('Be brief.');
    const { request, added } = await session.prepare(openaiChat, body(await session.history(openaiChat)));
    expect(added).toEqual([]);
    expect(request.messages.filter(({ role }) => role === 'system')).toHaveLength(1);
  });
});

describe('status', () => {
  it('goes from green through yellow to red, and back after a compaction', async () => {
    const { session } = await open();
    const levels = new Map();
    for (const message of turns(32)) {
      await session.append(message as any);
      const { level, percent } = await session.status();
      if (!levels.has(level)) levels.set(level, Math.floor(percent / 10) * 10);
    }
    expect([...levels]).toEqual([
      ['green', 0],
      ['yellow', 60],
      ['red', 80],
    ]);
    await session.compact();
    const { level, tiers, buckets, tokens } = await session.status();
    expect(level).toBe('green');
    expect(tiers.hot.items + tiers.warm.items + tiers.cold.items).toBe(32);
    expect(Object.values(buckets).reduce((sum, count) => sum + count)).toBe(tokens);
    expect(Math.min(buckets.longTerm, buckets.working, tiers.cold.tokens)).toBeGreaterThan(0);
  });

  it('agrees with the last pack', async () => {
    const { session, send } = await open();
    const { pack } = await send(turns(61));
    expect(await session.status()).toMatchObject({ tokens: pack.tokens, buckets: pack.buckets });
  });
});

describe('a backlog far larger than the budget', () => {
  it('is counted, and compacted with its instructions, opener and pins', async () => {
    const { session, send } = await open();
    const messages: any[] = [{ role: 'system', content: 'Be brief.' }, ...turns(5000)];
    messages[3] = user('Never use tabs in any file.');
    messages[2501] = { ...user('Pinned in the middle'), pinned: true };
    await session.append(messages);
    expect(await session.status()).toMatchObject({ level: 'red', tiers: { hot: { items: 5001 } } });
    const { request, pack } = await send([user('Next')], { history: 'new' });
    expect(request.messages.slice(0, 3)).toEqual([messages[0], messages[1], user('Pinned in the middle')]);
    expect(request.messages[3].content).toContain('Never use tabs');
    expect(pack.tokens).toBeLessThan(900);
    expect(pack.compaction?.tokensBefore).toBeGreaterThan(250_000);
  });

  const round = (id, ...words) => [
    { role: 'assistant', content: [{ type: 'tool_use', id, name: 'look', input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'Nothing.' }, ...words] },
  ];
  const summary = { type: 'compaction', content: 'The server summed it up.' };
  const words = { type: 'text', text: 'Hm, wow, thanks. '.repeat(30) };
  it.each([
    ["the provider's own summary", [{ role: 'assistant', content: [summary] }, user('Go on')], summary],
    ["the user's latest words, said beside tool results", round('spoken', words), words],
  ])('keeps %s', async (_, early, block) => {
    const { session } = await open();
    const rounds = Array.from({ length: 1100 }, (_, index) => round(`call_${index}`)).flat();
    const messages = [user('Look around'), ...early, ...rounds];
    const { request } = await session.prepare(
      anthropicMessages,
      { model: 'claude-opus-4-6', max_tokens: 99, messages } as any,
      { cache: false },
    );
    expect(request.messages.flatMap(({ content }) => content)).toContainEqual(block);
  });
});

describe('record', () => {
  it('logs a reply once, with its usage', async () => {
    const { session, send, texts } = await open();
    const { pack } = await send([user('Hi')]);
    const reply = completion('Hello', { usage: { prompt_tokens: 8, completion_tokens: 2 } });
    const item = await session.record(openaiChat, reply);
    expect(item).toMatchObject({ packId: pack.id, usage: { inputTokens: 8, outputTokens: 2 } });
    expect([
      await session.record(openaiChat, reply),
      await session.record(openaiChat, reply, { pack }),
    ]).toEqual([item, item]);
    expect(await texts()).toEqual(['Hi', 'Hello']);
  });

  it('keeps what was appended during the call', async () => {
    const { session, send, texts } = await open();
    await send([user('Hi')]);
    await session.append({ role: 'user', content: 'Still there?' });
    await session.record(openaiChat, completion('Yes'));
    await session.record(openaiChat, completion('Yes'));
    expect(await texts()).toEqual(['Hi', 'Still there?', 'Yes']);
  });

  it('puts a reply that no request awaits behind what was appended since the last one', async () => {
    const { session, send, texts } = await open();
    await send([user('Hi')]);
    await session.record(openaiChat, completion('Hello'));
    await session.append({ role: 'user', content: 'And now?' });
    for (const text of ['Hello', 'Now this', 'Now this']) await session.record(openaiChat, completion(text));
    expect(await texts()).toEqual(['Hi', 'Hello', 'And now?', 'Now this']);
    expect(await session.branches()).toHaveLength(1);
  });

  it('tells rival packs apart by model, or asks', async () => {
    const { session, send, texts } = await open();
    await session.prepare(openaiChat, body([user('Hi')], 'gpt-4o-mini'));
    const { pack } = await send([user('Hi')]);
    await expect(session.record(openaiChat, completion('Who?', { model: 'other' }))).rejects.toMatchObject(
      failure('ambiguous_pack'),
    );
    expect((await session.record(openaiChat, completion('Hello'))).packId).toBe(pack.id);
    expect(await texts()).toEqual(['Hi', 'Hello']);
  });

  it('puts a late reply on its own branch', async () => {
    const { session, send, texts } = await open();
    const { pack } = await send([user('Hi')]);
    await send([user('Hi'), assistant('Quick'), user('Next')]);
    expect((await session.record(openaiChat, completion('Slow'), { pack })).text).toBe('Slow');
    expect(await texts()).toEqual(['Hi', 'Quick', 'Next']);
  });
});
