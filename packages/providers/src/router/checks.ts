import type { ChatModel, ProfileName } from '@tierline/core';
import { checkIsChatModel, checkKeys, optionError } from '../chat/options.ts';
import { type Fields, fieldsOf, isRecord } from '../shared/json.ts';
import type { Capability, Preference, RouterOptions } from './types.ts';

const PROFILES: readonly ProfileName[] = ['simple', 'tools', 'bulk', 'long'];
const PREFERENCES: readonly Preference[] = ['order', 'cost', 'speed', 'smart'];
const CAPABILITIES: readonly Capability[] = ['tools', 'vision', 'reasoning'];

/** Checks the arguments of one function. Each check throws `invalid_option`, and lets `undefined` pass. */
class Checks {
  readonly #owner: string;

  constructor(owner: string) {
    this.#owner = owner;
  }

  refuse(path: string, problem: string, fix: string): never {
    throw optionError(this.#owner, path, problem, fix);
  }

  oneOf(path: string, value: unknown, known: readonly unknown[]): void {
    if (value === undefined || known.includes(value)) return;
    this.refuse(path, 'is not known', `Give one of ${known.join(', ')}.`);
  }

  listOf(path: string, value: unknown, known: readonly string[]): void {
    if (value === undefined) return;
    if (!Array.isArray(value)) this.refuse(path, 'must be an array', `List any of ${known.join(', ')}.`);
    for (const [index, item] of value.entries()) this.oneOf(`${path}[${index}]`, item ?? null, known);
  }

  callback(path: string, value: unknown): void {
    if (value === undefined || typeof value === 'function') return;
    this.refuse(path, 'must be a function', 'Pass one, or leave it out.');
  }

  chatModel(path: string, value: unknown): void {
    if (value !== undefined) checkIsChatModel(this.#owner, path, value);
  }

  route(path: string, { models, prefer, needs }: Fields, known: readonly ChatModel[]): void {
    const ids = known.map(({ id }) => id);
    this.listOf(`${path}.models`, models, ids);
    if (Array.isArray(models) && models.length === 0) {
      this.refuse(`${path}.models`, 'is empty', 'Name a model, or leave it out for all of them.');
    }
    this.oneOf(`${path}.prefer`, prefer, PREFERENCES);
    this.listOf(`${path}.needs`, needs, CAPABILITIES);
  }
}

export function checkRouterOptions(options: RouterOptions): void {
  const owner = 'createRouter';
  const checks: Checks = new Checks(owner);
  checkKeys(owner, 'options', options, ['models', 'prefer', 'routes', 'restMs', 'now']);
  const { models, prefer, routes = {}, restMs = 0, now } = options;
  if (!Array.isArray(models) || models.length === 0) {
    checks.refuse('options.models', 'must list at least one chat model', 'Pass them in order of preference.');
  }
  for (const [index, model] of models.entries()) {
    const path = `options.models[${index}]`;
    checks.chatModel(path, model ?? null);
    if (models.indexOf(model) < index) checks.refuse(path, 'is listed twice', 'Remove one.');
  }
  checks.oneOf('options.prefer', prefer, PREFERENCES);
  if (!isRecord(routes)) checks.refuse('options.routes', 'must be an object', 'Key it by route name.');
  for (const [name, route] of Object.entries(routes)) {
    const path = `options.routes.${name}`;
    checks.route(path, checkKeys(owner, path, route, ['models', 'prefer', 'needs']), models);
  }
  if (!(Number.isFinite(restMs) && restMs >= 0)) {
    checks.refuse('options.restMs', 'must be a number, zero or more', 'Give it in milliseconds.');
  }
  checks.callback('options.now', now);
}

/** Checks the router's own part of a call. The session checks the rest. */
export function checkCall(
  method: string,
  { models, routes = {} }: RouterOptions,
  session: unknown,
  input: unknown,
): void {
  const checks: Checks = new Checks(`router.${method}`);
  if (typeof fieldsOf(session).quote !== 'function') {
    checks.refuse('session', 'must be a session', 'Pass what tierline.session resolves to.');
  }
  if (!isRecord(input)) checks.refuse('input', 'must be an object', 'Pass the message as { prompt }.');
  checks.oneOf('input.route', input.route, [...new Set([...PROFILES, ...Object.keys(routes)])]);
  checks.route('input', input, models);
  checks.chatModel('input.judge', input.judge);
  for (const key of ['onText', 'onFallback', 'onFailure', 'same'])
    checks.callback(`input.${key}`, input[key]);
}
