import { TierlineError } from '@tierline/core';
import type { JsonObject } from './parse-document.ts';

/** The most that `limits.nesting` can be. */
const DEEPEST = 1000;

function isTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === DEEPEST || Object.values(value).some((child) => isTooDeep(child, depth + 1));
}

/** A file is decoded before core applies its limits. Throws `limit_exceeded` where that would overflow the stack. */
export function checkNesting(body: JsonObject): void {
  for (const [field, value] of Object.entries(body)) {
    const index = [value].flat().findIndex((entry) => isTooDeep(entry, 0));
    if (index < 0) continue;
    const name = field.slice(0, 100);
    const path = Array.isArray(value) ? `${name}[${index}]` : name;
    throw new TierlineError('limit_exceeded', `${path} is nested more than ${DEEPEST} levels deep.`, {
      fix: 'Flatten it, or leave it out.',
      facts: { path, limit: 'nesting', max: DEEPEST },
    });
  }
}
