import type {
  MessageCreateParamsStreaming,
  RawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/messages/messages';
import type { ChatModel, ChatSetup } from '@tierline/core';
import { guardStream } from '../chat/guard-stream.ts';
import { type ChatModelOptions, checkChatModel } from '../chat/options.ts';
import { secretsOf } from '../chat/secrets.ts';
import { fieldsOf, stringOf } from '../shared/json.ts';
import { anthropicMessages } from './format.ts';
import { toTool } from './tools.ts';
import type { AnthropicWire } from './types.ts';

const reserved = ['model', 'messages', 'system', 'max_tokens', 'stream'] as const;

type Params = Omit<MessageCreateParamsStreaming, (typeof reserved)[number]>;

export type AnthropicModelOptions = ChatModelOptions<Params>;

interface AnthropicClient {
  readonly messages: {
    create(
      body: MessageCreateParamsStreaming,
      options: { signal: AbortSignal },
    ): PromiseLike<AsyncIterable<RawMessageStreamEvent>>;
  };
}

/** Thinking counts towards `max_tokens`, and its budget must be the smaller, so the budget comes on top. */
function outputLimit(model: string, answerTokens: number, { thinking }: Params): number {
  if (thinking?.type !== 'enabled') return answerTokens;
  const sum = answerTokens + thinking.budget_tokens;
  const most = Math.max(answerTokens, anthropicMessages.describe(model)?.maxOutputTokens ?? sum);
  return most > thinking.budget_tokens ? Math.min(sum, most) : sum;
}

function setupFields(model: string, setup: ChatSetup, params: Params): Params & { max_tokens: number } {
  const { tools: standing = [], tool_choice, ...rest } = params;
  const tools = [...standing, ...(setup.tools ?? []).map(toTool)];
  return {
    ...rest,
    max_tokens: outputLimit(model, setup.maxOutputTokens, params),
    ...(setup.system?.trim() ? { system: setup.system } : {}),
    ...(tools.length > 0 ? { tools, ...(tool_choice ? { tool_choice } : {}) } : {}),
  };
}

/** A Claude model on your own client, for `session.ask`, the router and the summarizer. */
export function anthropicModel(
  client: AnthropicClient,
  model: string,
  options: AnthropicModelOptions = {},
): ChatModel<AnthropicWire> {
  const signature = { name: 'anthropicModel', sdk: '@anthropic-ai/sdk', method: 'messages.create', reserved };
  checkChatModel(signature, client, model, options);
  const { params = {}, timeoutMs } = options;
  return {
    id: model,
    format: anthropicMessages,
    request: (setup, messages) => ({
      ...setupFields(model, setup, params),
      model,
      messages: [...messages],
      stream: true,
    }),
    stream: (request, { signal }) =>
      guardStream({
        model,
        signal,
        timeoutMs,
        secrets: () => secretsOf(client),
        open: (signal) =>
          client.messages.create({ ...(request as MessageCreateParamsStreaming), stream: true }, { signal }),
        isLast: (event) =>
          event.type === 'message_stop' ||
          (event.type === 'message_delta' && Boolean(event.delta.stop_reason)),
      }),
    textOf(event) {
      const { delta, content_block } = fieldsOf(event);
      const { type, text } = fieldsOf(delta ?? content_block);
      return type === 'text_delta' || type === 'text' ? stringOf(text) : '';
    },
  };
}
