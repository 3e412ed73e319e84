import { TierlineError } from '@tierline/core';

/** The most that `limits.nesting` can be, and the few levels in which an event wraps a message. */
const DEEPEST = 1016;

function checkDepth(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  if (depth === DEEPEST) {
    throw new TierlineError(
      'limit_exceeded',
      `An event of the stream is circular, or nested more than ${DEEPEST} levels deep.`,
      { fix: 'Ask the model again.', facts: { path: 'stream', limit: 'nesting', max: DEEPEST } },
    );
  }
  for (const child of Object.values(value)) checkDepth(child, depth + 1);
}

/** A private copy of what a stream brought. Throws `limit_exceeded` where copying would overflow the stack. */
export function copyOf<Value>(value: Value): Value {
  checkDepth(value, 0);
  return structuredClone(value);
}

/** Throws `invalid_reply` for what JSON cannot carry. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch (cause) {
    throw new TierlineError('invalid_reply', 'An event of the stream cannot be written as JSON.', {
      fix: 'Leave cycles, BigInts and very deep nesting out of what tools return.',
      facts: { path: 'stream' },
      cause,
    });
  }
}

/** An entry's place in its list, or 0. Some compatible servers write it as a string. */
export function indexOf(value: unknown): number {
  return typeof value === 'object' ? 0 : Number(value) || 0;
}
