import { openaiChat } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
import { assistant, body, collect, completion, open, turns, user } from './chat.ts';
import { says, scriptedModel } from './scripted-model.ts';

const window = 3000;
const wordings = {
  'both numbers': (tokens) => `prompt is too long: ${tokens} tokens > ${window} maximum`,
  'only its limit': () => `This model's maximum context length is ${window} tokens.`,
  'no number': () => 'Your input exceeds the context window of this model.',
};

/** Counts a token for three characters, which is about 1.5 times the estimate. */
function provider(wording) {
  const refused: number[] = [];
  const call = async (request) => {
    const tokens = Math.ceil(JSON.stringify(request.messages).length / 3);
    if (tokens <= window)
      return completion('Noted', { usage: { prompt_tokens: tokens, completion_tokens: 1 } });
    refused.push(tokens);
    throw new Error(wording(tokens));
  };
  return { refused, call };
}

describe('send', () => {
  it.each(Object.keys(wordings).flatMap((name) => ['full', 'new'].map((history) => [name, history])))(
    "recovers from an overflow that gives %s, with history: '%s', and has no other",
    async (name, history: any) => {
      const { session, events, texts } = await open({}, { budget: 50_000 });
      const { refused, call } = provider(wordings[name!]);
      let messages = turns(41);
      for (let turn = 0; turn < 60; turn++) {
        await session.send(openaiChat, body(messages), call, { history });
        const next = turns(1, 100 + turn);
        messages = history === 'new' ? next : [...messages, assistant('Noted'), ...next];
      }
      expect(refused).toHaveLength(1);
      expect(events.warning.map(({ code }) => code)).toEqual(['overflow']);
      expect(await texts()).toHaveLength(40 + 120);
    },
  );

  it('retries only once, and throws other errors as they are, keeping the message', async () => {
    const { session, texts } = await open({}, { budget: 50_000 });
    for (const [error, attempts] of [
      [new Error('socket closed'), 1],
      [new Error(wordings['no number']()), 2],
    ] as const) {
      const sizes: number[] = [];
      const call = (_, pack) => {
        sizes.push(pack.tokens);
        return Promise.reject(error);
      };
      await expect(session.send(openaiChat, body(turns(41)), call)).rejects.toBe(error);
      expect(new Set(sizes).size).toBe(attempts);
    }
    expect(await texts()).toHaveLength(41);
  });

  it('recovers when a stream is refused at its first read, and records the next', async () => {
    const { session, texts } = await open({}, { budget: 50_000 });
    const model = scriptedModel('gpt-4o', [new Error(wordings['both numbers'](4000))], says('Here'));
    const events = await collect(
      await session.send(openaiChat, body(turns(41)), (request) => model.stream(request)),
    );
    expect([events, (await texts()).at(-1)]).toEqual([says('Here'), 'Here']);
  });

  it('lowers the budget only for the model that overflowed, and for too many bytes only once', async () => {
    const { session } = await open({}, { budget: 50_000 });
    const budgetFor = async (model) =>
      (await session.prepare(openaiChat, body(turns(41), model))).pack.budget;
    await budgetFor('gpt-4o');
    expect(await session.recordError(openaiChat, new Error('overloaded'))).toBe(false);
    expect(await session.recordError(openaiChat, new Error('request_too_large'))).toBe(true);
    expect(await budgetFor('gpt-4.1')).toBe(50_000);
    expect(await budgetFor('gpt-4o')).toBeLessThan(window);
    await session.record(openaiChat, completion('Noted'));
    expect(await budgetFor('gpt-4o')).toBe(50_000);
  });
});

it('names an output limit that leaves no room', async () => {
  const { session } = await open({}, { budget: undefined });
  await expect(session.prepare(openaiChat, { ...body([user('Hi')]), max_tokens: 500_000 })).rejects.toThrow(
    /output limit of 500000/,
  );
});
