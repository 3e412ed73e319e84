import type * as z from 'zod';
import { HttpError } from './errors.ts';

const SHOWN_KEY_CHARS = 100;

/** As the engine writes one: `items[2].role`. */
export function pathOf(steps: readonly PropertyKey[]): string {
  return steps
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step).slice(0, SHOWN_KEY_CHARS)}`))
    .join('')
    .replace(/^\./, '');
}

export function describeIssue(issue: z.core.$ZodIssue): { path: string; problem: string } {
  if (issue.code === 'unrecognized_keys')
    return { path: pathOf([...issue.path, ...issue.keys.slice(0, 1)]), problem: 'is unknown' };
  return { path: pathOf(issue.path), problem: `is invalid (${issue.message})` };
}

export type Place = 'body' | 'query' | 'path' | 'header';

export function invalid(place: Place, path: string, problem: string): HttpError {
  return new HttpError(
    'invalid_request',
    `${path ? `In the ${place}, ${path}` : `The ${place}`} ${problem}.`,
    {
      fix: 'See /openapi.json.',
      facts: { in: place, path: path || place },
    },
  );
}

/** Throws `invalid_request`, naming the first field that is wrong or unknown. `at` leads to `given`. */
export function validate<Value>(
  schema: z.ZodType<Value>,
  given: unknown,
  place: Place,
  at: readonly PropertyKey[] = [],
): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const { path, problem } = describeIssue({ ...issue, path: [...at, ...issue.path] });
  throw invalid(place, path, problem);
}
