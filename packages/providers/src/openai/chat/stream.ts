import type { Reply, StreamCollector } from '@tierline/core';
import {
  type Fields,
  fieldsOf,
  isAbsent,
  isEmpty,
  isRecord,
  listOf,
  parseObject,
  stringOf,
} from '../../shared/json.ts';
import { copyOf, indexOf } from '../../shared/stream-event.ts';
import { addDetail } from './reasoning.ts';
import { isFirstChoice, readReply } from './reply.ts';

type Draft = Record<string, unknown>;

/** Fields that arrive whole, and that some servers repeat in every chunk. Other strings arrive in pieces. */
const wholeFields = new Set(['role', 'id', 'type', 'name', 'thought_signature']);

/** Adds a delta to a draft, which takes ownership of the delta's values. */
function merge(draft: Draft, delta: Fields): void {
  for (const [key, value] of Object.entries(delta)) {
    if (isAbsent(value) || key === '__proto__') continue;
    const held = Object.hasOwn(draft, key) ? draft[key] : undefined;
    if (typeof value === 'string')
      draft[key] = wholeFields.has(key) ? value || stringOf(held) : stringOf(held) + value;
    else if (Array.isArray(value) && Array.isArray(held)) for (const item of value) held.push(item);
    else if (isRecord(value) && isRecord(held)) merge(held, value);
    else draft[key] = value;
  }
}

function withDefaults(call: Draft): Fields {
  if (isRecord(call.custom)) return { id: '', type: 'custom', ...call };
  return {
    id: '',
    type: 'function',
    ...call,
    function: { name: '', arguments: '', ...fieldsOf(call.function) },
  };
}

function hasWholeArguments(payload: unknown): boolean {
  return parseObject(stringOf(fieldsOf(payload).arguments)) !== undefined;
}

/** Some compatible servers give parallel calls one index, or none, and may leave their ids empty. */
function startsAnotherCall(draft: Draft, delta: Fields): boolean {
  const { name, arguments: input } = fieldsOf(delta.function);
  if (isEmpty(name)) return false;
  if (draft.id && delta.id) return delta.id !== draft.id;
  return stringOf(input).startsWith('{') && hasWholeArguments(draft.function);
}

/** An audio reply may end with its expiry time and no finish reason. */
export function isLastChunk(chunk: unknown): boolean {
  const { finish_reason, delta } = firstChoice(chunk);
  return !isEmpty(finish_reason) || !isAbsent(fieldsOf(fieldsOf(delta).audio).expires_at);
}

export function firstChoice(chunk: unknown): Fields {
  return fieldsOf(listOf(fieldsOf(chunk).choices).find(isFirstChoice));
}

export class OpenAIChatCollector implements StreamCollector<unknown> {
  readonly #message: Draft = {};
  readonly #calls: { readonly index: number; readonly draft: Draft }[] = [];
  readonly #openCalls = new Map<unknown, Draft>();
  readonly #details: Fields[] = [];
  #model: unknown;
  #usage: unknown;
  #finishReason: unknown;
  #finished = false;

  push(event: unknown): void {
    const chunk = fieldsOf(event);
    this.#model = stringOf(chunk.model) || this.#model;
    if (isRecord(chunk.usage)) this.#usage = copyOf(chunk.usage);
    const choice = firstChoice(chunk);
    const { tool_calls, reasoning_details, ...delta } = fieldsOf(copyOf(choice.delta));
    merge(this.#message, delta);
    for (const call of listOf(tool_calls)) this.#pushCall(fieldsOf(call));
    for (const fragment of listOf(reasoning_details)) addDetail(this.#details, fieldsOf(fragment));
    this.#finishReason ||= choice.finish_reason;
    this.#finished ||= isLastChunk(chunk);
  }

  reply(): Reply | undefined {
    const { content, refusal, ...rest } = this.#message;
    const calls = this.#calls.toSorted((left, right) => left.index - right.index);
    const message: Draft = {
      role: 'assistant',
      content: content || null,
      refusal: refusal || null,
      ...rest,
      ...(this.#details.length > 0 ? { reasoning_details: this.#details } : {}),
      tool_calls: calls.map(({ draft }) => withDefaults(draft)),
    };
    if (this.#finished) return this.#read(message);
    message.content ??= stringOf(fieldsOf(message.audio).transcript) || null;
    delete message.audio;
    message.tool_calls = listOf(message.tool_calls).filter((call) =>
      hasWholeArguments(fieldsOf(call).function),
    );
    if (!hasWholeArguments(message.function_call)) delete message.function_call;
    if (['content', 'refusal', 'tool_calls', 'function_call'].every((key) => isEmpty(message[key])))
      return undefined;
    return { ...this.#read(message), partial: true };
  }

  begun(): object | undefined {
    const hasWritten = Object.entries(this.#message).some(
      ([key, value]) => key !== 'role' && !isEmpty(value),
    );
    return hasWritten || this.#details.length > 0 || this.#calls.length > 0 ? {} : undefined;
  }

  #read(message: Draft): Reply {
    return readReply({
      model: this.#model,
      usage: this.#usage,
      choices: [{ message: copyOf(message), finish_reason: this.#finishReason }],
    });
  }

  #pushCall({ index, ...delta }: Fields): void {
    let draft = this.#openCalls.get(index);
    if (draft === undefined || startsAnotherCall(draft, delta)) {
      draft = {};
      this.#openCalls.set(index, draft);
      this.#calls.push({ index: indexOf(index), draft });
    }
    merge(draft, delta);
  }
}
