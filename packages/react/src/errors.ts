import type { ClientErrorCode } from '@tierline/client';

/** Shaped like `TierlineError`, whose `is` accepts it too. Importing that class would bring the engine along. */
export function codedError(code: ClientErrorCode, problem: string, fix: string): Error {
  const error = Object.assign(new Error(`${problem} ${fix}`), {
    name: 'TierlineError',
    code,
    fix,
    facts: {},
  });
  return Object.defineProperty(error, Symbol.for('tierline.error'), { value: true });
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
