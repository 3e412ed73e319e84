import { TierlineError } from '@tierline/core';
import * as z from 'zod';

export const callback = z.custom((value) => typeof value === 'function', 'expected a function');

/** An object with these methods. */
export function port(what: string, ...methods: string[]): z.ZodType {
  const has = (value: unknown): boolean =>
    methods.every((method) => typeof (value as Record<string, unknown> | null)?.[method] === 'function');
  return z.custom(has, `expected ${what}`);
}

/** Throws `invalid_option`, with the path of the first fault under `name`. */
export function check(schema: z.ZodType, value: unknown, name: string): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return;
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const path = z.core.toDotPath([name, ...issue.path, ...unknownKey]);
  const problem =
    unknownKey.length > 0 ? 'is unknown' : `is invalid: ${issue.message.replace(/^Invalid input: /, '')}`;
  throw new TierlineError('invalid_option', `${path} ${problem}.`, {
    fix: 'Correct it, and call again.',
    facts: { path },
  });
}

/** A longer delay makes `setTimeout` fire at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const whole = z.int().positive();

export const words = z.string().regex(/\S/, 'expected some words');
