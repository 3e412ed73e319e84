import type { Traffic } from '../durability/traffic.ts';

export const MODEL = 'gpt-4o';

/** One question and its answer, each beginning with a label that no other message has. */
export interface Turn {
  readonly texts: readonly [question: string, answer: string];
  readonly request: { model: string; messages: { role: 'user'; content: string }[] };
  readonly reply: never;
}

/** About 50 tokens asked and 130 answered. */
export function turnOf(traffic: Traffic, label: string): Turn {
  const [question, answer] = [`${label}q ${traffic.prose(4)}`, `${label}a ${traffic.prose(10)}`];
  const choice = { index: 0, finish_reason: 'stop', message: { role: 'assistant', content: answer } };
  return {
    texts: [question, answer],
    request: { model: MODEL, messages: [{ role: 'user', content: question }] },
    reply: { model: MODEL, choices: [choice] } as never,
  };
}
