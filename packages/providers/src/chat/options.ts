import { TierlineError } from '@tierline/core';
import { type Fields, fieldsOf, isRecord } from '../shared/json.ts';

export interface ChatModelOptions<Params> {
  /** The vendor's own fields, added to every request. */
  readonly params?: Params | undefined;
  /** The longest silence before the first event, or between two. Default: only the client's own time-outs. */
  readonly timeoutMs?: number | undefined;
}

export interface ChatModelSignature {
  /** The factory's name, such as `anthropicModel`. */
  readonly name: string;
  /** The package that the client comes from. */
  readonly sdk: string;
  /** The method that the client must have, such as `messages.create`. */
  readonly method: string;
  /** Fields that each request sets, and `params` therefore may not. */
  readonly reserved: readonly string[];
  /** The factory's options beside `params` and `timeoutMs`. It checks their values itself. */
  readonly extraOptions?: readonly string[];
}

/** A longer delay makes `setTimeout` fire at once. */
const longestTimeoutMs = 2 ** 31 - 1;

/** Never quotes the value: a key passed in the wrong place would end up in the message. */
export function optionError(owner: string, path: string, problem: string, fix: string): TierlineError {
  return new TierlineError('invalid_option', `${owner}: ${path} ${problem}.`, { fix, facts: { path } });
}

/** Rejects anything but an object with no other keys than these. */
export function checkKeys(owner: string, path: string, value: unknown, known: readonly string[]): Fields {
  const fix = `Its fields are ${known.join(', ')}.`;
  if (!isRecord(value)) throw optionError(owner, path, 'must be an object', fix);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown !== undefined) throw optionError(owner, `${path}.${unknown}`, 'is not known', fix);
  return value;
}

/** Rejects anything but what a chat model's factory gives. */
export function checkIsChatModel(owner: string, path: string, value: unknown): void {
  const { id, format, request, stream, textOf } = fieldsOf(value);
  const hasMethods = [request, stream, textOf].every((method) => typeof method === 'function');
  if (typeof id === 'string' && isRecord(format) && hasMethods) return;
  const fix = 'Make one with anthropicModel, openaiModel or geminiModel.';
  throw optionError(owner, path, 'must be a chat model', fix);
}

function checkTimeout(owner: string, value: unknown): void {
  if (value === undefined || (typeof value === 'number' && value >= 1 && value <= longestTimeoutMs)) return;
  const problem = `must be a number from 1 to ${longestTimeoutMs}`;
  throw optionError(owner, 'options.timeoutMs', problem, 'Give it in milliseconds, or leave it out.');
}

function checkParams({ name, reserved }: ChatModelSignature, params: unknown = {}): void {
  if (!isRecord(params)) {
    throw optionError(
      name,
      'options.params',
      'must be an object',
      "Give it the vendor's own request fields.",
    );
  }
  const taken = reserved.find((key) => params[key] !== undefined);
  if (taken === undefined) return;
  const fix = 'Remove it. The system prompt, the tools and the output limit are inputs of session.ask.';
  throw optionError(name, `options.params.${taken}`, 'is set for each request', fix);
}

/** Checks the arguments of a chat model's factory. Throws `invalid_option`. */
export function checkChatModel(
  signature: ChatModelSignature,
  client: unknown,
  model: unknown,
  options: unknown = {},
): void {
  const { name, sdk, method, extraOptions = [] } = signature;
  if (typeof method.split('.').reduce((owner, key) => fieldsOf(owner)[key], client) !== 'function') {
    throw optionError(name, 'client', `has no ${method} method`, `Pass a client instance from ${sdk}.`);
  }
  if (typeof model !== 'string' || model.trim() === '') {
    throw optionError(name, 'model', 'must be a name', "Pass the model's name as the second argument.");
  }
  const { params, timeoutMs } = checkKeys(name, 'options', options, ['params', 'timeoutMs', ...extraOptions]);
  checkTimeout(name, timeoutMs);
  checkParams(signature, params);
}
