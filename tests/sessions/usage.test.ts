import { openaiChat } from '@tierline/providers/openai';
import { expect, it } from 'vitest';
import { collect, completion, say, world } from './world.ts';

it.each([2e8, 9e15])('estimates the cost of a reply that reports %d tokens', async (tokens) => {
  const session = await world().tierline.session('chat');
  const { pack } = await say(session, 'Hello');
  await session.record(
    openaiChat,
    completion('Hi', { usage: { prompt_tokens: 9, completion_tokens: tokens } }),
  );
  const [charge] = await collect(session.charges());
  expect(charge).toMatchObject({ estimated: true, usage: { inputTokens: pack.tokens } });
  expect(charge.usage.outputTokens).toBeLessThan(20);
});
