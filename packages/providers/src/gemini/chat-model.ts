import type { GenerateContentConfig } from '@google/genai';
import type { ChatModel, ChatSetup } from '@tierline/core';
import { guardStream } from '../chat/guard-stream.ts';
import { type ChatModelOptions, type ChatModelSignature, checkChatModel } from '../chat/options.ts';
import { secretsOf } from '../chat/secrets.ts';
import { type Fields, fieldsOf, listOf, stringOf, withoutAbsent } from '../shared/json.ts';
import { geminiContents } from './format.ts';
import { partsOf } from './parts.ts';
import { blockReasonOf, candidateOf, finishReasonOf, isAtLimit } from './reply.ts';
import { toDeclaration } from './split.ts';
import type { GeminiWire } from './types.ts';

/** What is used of a `GoogleGenAI`. `Config` is the `GenerateContentConfig` of the client's own version. */
interface GeminiClient<Config> {
  readonly models: {
    generateContentStream(request: {
      model: string;
      contents: never;
      config?: Config;
    }): PromiseLike<AsyncIterable<GeminiWire['event']>>;
  };
}

const reserved = [
  'systemInstruction',
  'maxOutputTokens',
  'abortSignal',
  'model',
  'contents',
  'config',
] as const;

export type GeminiModelOptions<Config = GenerateContentConfig> = ChatModelOptions<
  Omit<Config, (typeof reserved)[number]>
>;
const signature: ChatModelSignature = {
  name: 'geminiModel',
  sdk: '@google/genai',
  method: 'models.generateContentStream',
  reserved,
};

/** Another try may well succeed after these. */
const mishaps = /^(?:MALFORMED_|OTHER$)/;

function isAnswered(finishReason: string): boolean {
  return finishReason === 'STOP' || isAtLimit(finishReason);
}

/** Gemini answers 200 when it blocks a prompt or breaks off an answer. */
function failureOf(event: unknown): Fields | undefined {
  const blocked = blockReasonOf(event);
  if (blocked !== '') return { status: 'INVALID_ARGUMENT', message: `The prompt was blocked (${blocked})` };
  const reason = finishReasonOf(event);
  if (reason === '' || isAnswered(reason)) return undefined;
  const status = mishaps.test(reason) ? 'INTERNAL' : 'INVALID_ARGUMENT';
  return { status, message: `The answer was stopped (${reason})` };
}

/** The SDK's events, with a failure thrown only after its event: that holds the usage and the last words. */
async function* failing<Event>(events: AsyncIterable<Event>): AsyncGenerator<Event> {
  for await (const event of events) {
    yield event;
    const failure = failureOf(event);
    if (failure !== undefined) throw failure;
  }
}

function configFor({ system, tools = [], maxOutputTokens }: ChatSetup, params: Fields): Fields {
  const functionDeclarations = tools.map(toDeclaration);
  const all = [...listOf(params.tools), ...(tools.length > 0 ? [{ functionDeclarations }] : [])];
  return withoutAbsent({
    ...params,
    systemInstruction: system || undefined,
    tools: all.length > 0 ? all : undefined,
    maxOutputTokens,
  });
}

/** A Gemini model on your own `GoogleGenAI` client. `params` go into each request's `config`. */
export function geminiModel<Config = GenerateContentConfig>(
  client: GeminiClient<Config>,
  model: string,
  options?: GeminiModelOptions<NoInfer<Config>>,
): ChatModel<GeminiWire> {
  checkChatModel(signature, client, model, options);
  return {
    id: model,
    format: geminiContents,
    request: (setup, contents) => ({ model, contents, config: configFor(setup, fieldsOf(options?.params)) }),
    stream(request, { signal }) {
      const config = fieldsOf(fieldsOf(request).config);
      return guardStream({
        model,
        signal,
        timeoutMs: options?.timeoutMs,
        secrets: () => [...secretsOf(client), ...secretsOf(config)],
        async open(abortSignal) {
          const parameters = { model, ...request, config: { ...config, abortSignal } };
          return failing(await client.models.generateContentStream(parameters as never));
        },
        isLast: (event) => isAnswered(finishReasonOf(event)),
      });
    },
    textOf: (event) =>
      partsOf(candidateOf(event).content)
        .map(({ text, thought }) => (thought ? '' : stringOf(text)))
        .join(''),
  };
}
