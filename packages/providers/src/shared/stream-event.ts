import { checkNesting } from './nesting.ts';

/** A private copy of what a stream brought. Throws `limit_exceeded` where copying would overflow the stack. */
export function copyOf<Value>(value: Value): Value {
  checkNesting(value, 'stream');
  return structuredClone(value);
}

/** An entry's place in its list, or 0. Some compatible servers write it as a string. */
export function indexOf(value: unknown): number {
  return typeof value === 'object' ? 0 : Number(value) || 0;
}
