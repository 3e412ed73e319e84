import { TierlineError } from '@tierline/core';

/** The most that `limits.nesting` can be, and the few levels in which an event wraps a message. */
const DEEPEST = 1016;

type Source = 'request' | 'reply' | 'stream';

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  return depth === DEEPEST || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

/** For what is read before core applies its limits. Throws `limit_exceeded` where that would overflow the stack. */
export function checkNesting(value: unknown, path: Source): void {
  if (!isTooDeep(value, 0)) return;
  throw new TierlineError(
    'limit_exceeded',
    `The ${path} is circular, or nested more than ${DEEPEST} levels deep.`,
    {
      fix: path === 'request' ? 'Flatten that part of it.' : 'Ask the model again.',
      facts: { path, limit: 'nesting', max: DEEPEST },
    },
  );
}

/** `JSON.stringify` for the same, with a typed error for what JSON cannot carry. */
export function jsonOf(value: unknown, path: Source): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch (cause) {
    checkNesting(value, path);
    throw new TierlineError(
      path === 'request' ? 'invalid_request' : 'invalid_reply',
      `The ${path} cannot be written as JSON.`,
      {
        fix: 'Leave BigInts out of it.',
        facts: { path },
        cause,
      },
    );
  }
}
