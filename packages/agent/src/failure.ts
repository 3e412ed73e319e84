import { type ErrorCode, TierlineError } from '@tierline/core';

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message;
  if (typeof message === 'string') return message;
  return typeof error === 'object' ? 'It threw an object without a message.' : String(error);
}

/** As a run or a job stores it. All else throws typed errors, so any other is the host's own model's or router's. */
export function toFailure(error: unknown): { readonly code: ErrorCode; readonly message: string } {
  return { code: TierlineError.is(error) ? error.code : 'model_outage', message: messageOf(error) };
}
