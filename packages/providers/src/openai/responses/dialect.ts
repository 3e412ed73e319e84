import type { ResponseCreateParamsStreaming } from 'openai/resources/responses/responses';
import { type Fields, listOf, stringOf } from '../../shared/json.ts';
import { type Asking, type Dialect, withTools } from '../dialect.ts';
import { openaiResponses } from './format.ts';
import { isLastEvent } from './stream.ts';
import { toTool } from './tools.ts';
import type { OpenAIResponsesWire } from './types.ts';

const reserved = [
  'model',
  'input',
  'instructions',
  'max_output_tokens',
  'stream',
  'previous_response_id',
  'conversation',
] as const;

export type ResponsesParams = Omit<ResponseCreateParamsStreaming, (typeof reserved)[number]>;

/** The API refuses a lower limit. */
const fewestOutputTokens = 16;

/** A model that does not reason refuses to be asked for encrypted reasoning. */
function included({ model, params }: Asking): Fields {
  const reasons = params.reasoning || openaiResponses.describe(model)?.reasoning !== false;
  if (!reasons || params.include === null) return {};
  return { include: [...new Set([...listOf(params.include), 'reasoning.encrypted_content'])] };
}

export const responsesDialect: Dialect<OpenAIResponsesWire> = {
  format: openaiResponses,
  method: 'responses.create',
  reserved,
  request(asking, messages) {
    const { model, system, tools = [], maxOutputTokens, params } = asking;
    return {
      ...withTools(params, tools.map(toTool)),
      model,
      ...(system?.trim() ? { instructions: system } : {}),
      input: messages.flat(),
      max_output_tokens: Math.max(maxOutputTokens, fewestOutputTokens),
      store: params.store === true,
      ...included(asking),
      stream: true,
    };
  },
  isLast: isLastEvent,
  failureOf(event) {
    if (event.type === 'error') return event;
    if (event.type !== 'response.failed') return undefined;
    return event.response.error ?? { message: 'The response failed.' };
  },
  textOf: (event) =>
    event.type === 'response.output_text.delta' || event.type === 'response.refusal.delta'
      ? stringOf(event.delta)
      : '',
};
