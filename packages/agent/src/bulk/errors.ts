import { type ErrorCode, TierlineError } from '@tierline/core';
import { toFailure } from '../failure.ts';
import { unlessAborted } from '../unless-aborted.ts';
import type { BulkError } from './bulk-types.ts';

/** For the router's error, the code of each model's failure. */
function codesOf(error: unknown): ErrorCode[] {
  if (!TierlineError.is(error, 'models_failed')) return [toFailure(error).code];
  return ((error.facts.failures ?? []) as BulkError[]).map(({ code }) => code);
}

const TOO_LONG: readonly ErrorCode[] = ['budget_too_small', 'limit_exceeded', 'model_overflow'];

export function isTooLong(error: unknown): boolean {
  return codesOf(error).some((code) => TOO_LONG.includes(code));
}

const OF_ONE_BATCH: readonly ErrorCode[] = [
  ...TOO_LONG,
  'invalid_reply',
  'model_outage',
  'model_rate_limited',
  'model_rejected',
];

/** Whether the next batch may well fare better. */
export function isOfOneBatch(error: unknown): boolean {
  return codesOf(error).some((code) => OF_ONE_BATCH.includes(code));
}

export function cancelled(): TierlineError {
  return new TierlineError('aborted', 'The job was cancelled.', { fix: 'Run it again to go on.' });
}

export function unlessCancelled<Result>(
  work: Result | Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  return unlessAborted(work, signal, cancelled);
}

export function changed(id: string, problem: string): TierlineError {
  return new TierlineError('conflict', `The job ${JSON.stringify(id)} was begun with ${problem}.`, {
    fix: 'Give it the same again, or use a new id.',
    facts: { id },
  });
}

export function modelKeepsFailing(problem: string, last: BulkError): TierlineError {
  return new TierlineError(last.code, `${problem}. The last failure: ${last.message}`, {
    fix: 'Then run the job again.',
  });
}
