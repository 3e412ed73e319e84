import { type ProjectFiles, TierlineError } from '@tierline/core';
import { isBadName } from './refusals.ts';
import type { AddPathOptions } from './types.ts';

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const isString = (value: unknown): value is string => typeof value === 'string';
const isFunction = (value: unknown): boolean => typeof value === 'function';

const RULES: Readonly<Record<keyof AddPathOptions, Rule>> = {
  as: [
    'a path with "/" between its names, and no ".."',
    (value) => isString(value) && !isBadName(value) && !value.split('/').includes('..'),
  ],
  ignore: ['a list of patterns', (value) => Array.isArray(value) && value.every(isString)],
  maxFileBytes: ['a whole number above zero', (value) => Number.isSafeInteger(value) && Number(value) > 0],
  source: ['a string', isString],
  onProgress: ['a function', isFunction],
  signal: ['an AbortSignal', (value) => isFunction((value as AbortSignal | null)?.throwIfAborted)],
};

export function invalid(path: string, problem: string, fix = 'Correct it.'): TierlineError {
  return new TierlineError('invalid_option', `addPath: ${path} ${problem}.`, { fix, facts: { path } });
}

export function checkArguments(project: ProjectFiles, path: string, options: AddPathOptions): void {
  if (!isFunction(project?.addFiles)) {
    throw invalid('project', 'is not a project', 'Pass what tierline.project(id) gives.');
  }
  if (!isString(path) || path === '' || path.includes('\0'))
    throw invalid('path', 'must name a file or folder');
  if (typeof options !== 'object' || options === null) throw invalid('options', 'must be an object');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name)) {
      throw invalid(`options.${name}`, 'is unknown', `The options are ${Object.keys(RULES).join(', ')}.`);
    }
    const [expected, holds] = RULES[name as keyof AddPathOptions];
    if (value !== undefined && !holds(value)) throw invalid(`options.${name}`, `must be ${expected}`);
  }
}

export function checkNotAborted(signal: AbortSignal | undefined): void {
  if (!signal?.aborted) return;
  throw new TierlineError('aborted', 'Adding files was stopped.', {
    fix: 'Add them again to go on: those that are in are not indexed twice.',
    cause: signal.reason,
  });
}
