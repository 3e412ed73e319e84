import type { Format, Prepared, Session } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { openaiChat } from '@tierline/providers/openai';
import type { RequestBody } from '../../../packages/cli/src/input/transcript.ts';
import { MODEL } from '../scale/synthetic-chat.ts';
import type { Step } from './traffic.ts';

export type WireMessage = { readonly role: string; readonly content: unknown };

/** How one provider spells a conversation. */
export interface Vendor {
  readonly model: string;
  readonly format: Format;
  message(step: Step): WireMessage;
  request(steps: readonly Step[]): RequestBody;
  reply(step: Step, inputTokens: number): unknown;
}

const SYSTEM = 'You are a careful engineer. Read the code before you change it, and answer briefly.';
const TOOL = { name: 'read_file', description: 'Reads a file of the repository.' };
const SCHEMA = { type: 'object', properties: { path: { type: 'string' } }, required: ['path'] };

const outputTokens = ({ text }: Step): number => Math.ceil(text.length / 4);

export const claude: Vendor = {
  model: MODEL,
  format: anthropicMessages,
  message(step) {
    const text = { type: 'text', text: step.text };
    switch (step.kind) {
      case 'request':
        return { role: 'user', content: step.text };
      case 'result':
        return { role: 'user', content: [{ type: 'tool_result', tool_use_id: step.id, content: step.text }] };
      case 'reply':
        return { role: 'assistant', content: [text] };
      case 'call':
        return {
          role: 'assistant',
          content: [text, { type: 'tool_use', id: step.id, name: TOOL.name, input: { path: step.path } }],
        };
    }
  },
  request: (steps) => ({
    model: claude.model,
    max_tokens: 4096,
    system: SYSTEM,
    tools: [{ ...TOOL, input_schema: SCHEMA }],
    messages: steps.map(claude.message),
  }),
  reply: (step, inputTokens) => ({
    ...claude.message(step),
    type: 'message',
    model: claude.model,
    stop_reason: step.kind === 'call' ? 'tool_use' : 'end_turn',
    usage: { input_tokens: inputTokens, output_tokens: outputTokens(step) },
  }),
};

export const gpt: Vendor = {
  model: 'gpt-4o',
  format: openaiChat,
  message(step) {
    const content = step.text;
    if (step.kind === 'result') return { role: 'tool', tool_call_id: step.id, content };
    if (step.kind !== 'call') return { role: step.kind === 'request' ? 'user' : 'assistant', content };
    const called = { name: TOOL.name, arguments: JSON.stringify({ path: step.path }) };
    return { role: 'assistant', content, tool_calls: [{ id: step.id, type: 'function', function: called }] };
  },
  request: (steps) => ({
    model: gpt.model,
    tools: [{ type: 'function', function: { ...TOOL, parameters: SCHEMA } }],
    messages: [{ role: 'system', content: SYSTEM }, ...steps.map(gpt.message)],
  }),
  reply: (step, inputTokens) => ({
    object: 'chat.completion',
    model: gpt.model,
    choices: [
      { index: 0, message: gpt.message(step), finish_reason: step.kind === 'call' ? 'tool_calls' : 'stop' },
    ],
    usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens(step) },
  }),
};

export function prepareNew(
  session: Session,
  vendor: Vendor,
  steps: readonly Step[],
): Promise<Prepared<RequestBody>> {
  return session.prepare(vendor.format, vendor.request(steps), { history: 'new' });
}

/** Logs a step as a host would: the model's by `record`, any other by `prepare`. Gives the last request's size. */
export async function play(
  session: Session,
  vendor: Vendor,
  step: Step,
  inputTokens: number,
): Promise<number> {
  if (step.kind === 'request' || step.kind === 'result')
    return (await prepareNew(session, vendor, [step])).pack.tokens;
  await session.record(vendor.format, vendor.reply(step, inputTokens));
  return inputTokens;
}
