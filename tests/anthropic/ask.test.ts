import { anthropicMessages } from '@tierline/providers/anthropic';
import { expect, it, vi } from 'vitest';
import { collect } from '../support/prompt.ts';
import { openChat } from './setup.ts';

const tools = [{ name: 'lookup', description: 'Finds a note.', inputSchema: { properties: { query: {} } } }];

it('streams the answer without its thinking, and logs it with its usage', async () => {
  const usage = { inputTokens: 900, outputTokens: 40, cacheReadTokens: 500, cacheWriteTokens: 100 };
  const { mock, session, model, said } = await openChat({
    script: () => ({ thinking: 'Private.', text: 'Hello there.', usage }),
  });
  const pieces: string[] = [];
  const answer = await session.ask(model, {
    prompt: 'Hi',
    system: 'Be brief.',
    onText: (text) => pieces.push(text),
  });
  expect(pieces).toEqual(['Hello ', 'there.']);
  expect(answer).toMatchObject({ text: 'Hello there.', calls: [], truncated: false, usage });
  // Sonnet 4.5, per million tokens: $3 in, $0.30 read, $3.75 written, $15 out.
  expect(answer.cost).toBeCloseTo((300 * 3 + 500 * 0.3 + 100 * 3.75 + 40 * 15) / 1e6, 9);
  expect(await said()).toEqual(['user: Hi', 'assistant: Hello there.']);
  expect(Object.keys(mock.calls[0]!.body).sort()).toEqual([
    'max_tokens',
    'messages',
    'model',
    'stream',
    'system',
  ]);
  expect(mock.calls[0]!.body.system).toBe('Be brief.');
});

it('runs a tool round, and sends its signed thinking back', async () => {
  const calls = ['a', 'b'].map((query) => ({ name: 'lookup', input: { query } }));
  const { mock, session, model } = await openChat(
    { script: ({ index }) => (index === 0 ? { thinking: 'I need notes.', calls } : { text: 'Found.' }) },
    { name: 'claude-opus-5-5', params: { thinking: { type: 'adaptive' } } },
  );
  const first = await session.ask(model, { prompt: 'Find both', tools });
  expect(first.calls).toMatchObject(calls);
  const results = first.calls.map(({ id }, index) => ({
    id,
    content: `Note ${index}`,
    isError: index === 1,
  }));
  expect((await session.ask(model, { results, tools })).text).toBe('Found.');
  const { body } = mock.calls[1]!;
  expect(body.tools).toMatchObject([{ name: 'lookup', input_schema: { type: 'object' } }]);
  expect(body.messages[1].content[0]).toMatchObject({ type: 'thinking', thinking: 'I need notes.' });
  expect(body.messages[2].content).toMatchObject([{ tool_use_id: results[0]!.id }, { is_error: true }]);
});

it('asks for more output than the thinking budget, and says when the answer was cut off', async () => {
  const { mock, session, model } = await openChat(
    { script: () => ({ text: 'The first', truncated: true }) },
    { params: { thinking: { type: 'enabled', budget_tokens: 2000 } } },
  );
  const answer = await session.ask(model, { prompt: 'Hi', maxOutputTokens: 500 });
  expect(answer).toMatchObject({ text: 'The first', truncated: true });
  expect(mock.calls[0]!.body.max_tokens).toBe(2500);
});

it('hangs up on an abort, and keeps what had arrived', async () => {
  const { mock, session, model, said } = await openChat({
    script: () => ({ text: 'Hello there.', cut: { after: -4, how: 'stall' } }),
  });
  const controller = new AbortController();
  const asking = session.ask(model, {
    prompt: 'Hi',
    signal: controller.signal,
    onText: () => controller.abort(),
  });
  await expect(asking).rejects.toMatchObject({ code: 'aborted' });
  expect(await said()).toEqual(['user: Hi', 'assistant: Hello ']);
  await vi.waitUntil(() => mock.calls[0]!.aborted, 30_000);
});

it.each(['ask', 'send'])('%s compacts after an overflow, and calls once more', async (way) => {
  const { mock, sdk, session, model } = await openChat({ windows: 3000 });
  const earlier = Array.from({ length: 60 }, (_, index) => ({
    role: index % 2 === 0 ? ('user' as const) : ('assistant' as const),
    content: `Turn ${index}. ${'Some words about the weather. '.repeat(15)}`,
  }));
  if (way === 'ask') {
    await session.append(earlier);
    await session.ask(model, { prompt: 'And now?' });
  } else {
    const request = {
      model: model.id,
      max_tokens: 100,
      messages: [...earlier, { role: 'user' as const, content: 'And now?' }],
    };
    await session.send(anthropicMessages, request, (fitted) => sdk.messages.create(fitted));
  }
  expect(mock.calls.map(({ rejected }) => rejected?.fault)).toEqual(['overflow', undefined]);
  const items = await collect(session.items());
  expect(items.slice(60).map(({ text }) => text)).toEqual(['And now?', 'Reply 2.']);
});
