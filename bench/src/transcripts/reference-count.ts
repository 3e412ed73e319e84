import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';
import { isObject } from '../../../packages/cli/src/input/parse-document.ts';
import type { RequestBody } from '../../../packages/cli/src/input/transcript.ts';
import { remembering, stringsOf, textsOf } from './request-text.ts';

const TOKENS_PER_MESSAGE = 4;

/** Counts Anthropic and OpenAI chat requests with js-tiktoken's own o200k encoder, and none of the library's code. */
export function createReferenceCounter(): (request: RequestBody) => number {
  const encoder = new Tiktoken(ranks);
  const count = remembering((text) => encoder.encode(text, [], []).length);
  return ({ system, tools, messages }) => {
    const calls = messages.flatMap((message) => (isObject(message) ? stringsOf(message.tool_calls) : []));
    const texts = textsOf([system, JSON.stringify(tools), messages, calls], (input) => [
      JSON.stringify(input),
    ]);
    return texts.reduce((sum, text) => sum + count(text), messages.length * TOKENS_PER_MESSAGE);
  };
}
