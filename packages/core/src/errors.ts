export type ErrorCode =
  | 'invalid_option'
  | 'invalid_request'
  | 'invalid_message'
  | 'invalid_reply'
  | 'limit_exceeded'
  | 'budget_too_small'
  | 'ambiguous_pack'
  | 'not_found'
  | 'erased'
  | 'conflict'
  | 'closed'
  | 'spending_limit'
  | 'aborted'
  | 'model_overflow'
  | 'model_rate_limited'
  | 'model_auth'
  | 'model_not_found'
  | 'model_rejected'
  | 'model_outage'
  | 'models_failed'
  | 'summary_failed'
  | 'embedding_failed'
  | 'retrieval_failed'
  | 'listener_failed'
  | 'background_failed'
  | 'patch_failed'
  | 'outside_workspace'
  | 'gate_failed'
  | 'sandbox_failed'
  | 'unreadable_file'
  | 'export_truncated'
  | 'export_damaged'
  | 'export_too_new'
  | 'wrong_key'
  | 'store_failed'
  | 'store_full'
  | 'store_read_only'
  | 'store_foreign'
  | 'store_too_new'
  | 'store_damaged';

export interface ErrorDetails {
  /** What to do about it, as a sentence. */
  readonly fix: string;
  /** The place and the numbers, for programs. */
  readonly facts?: Readonly<Record<string, unknown>>;
  readonly cause?: unknown;
}

const brand = Symbol.for('tierline.error');

/** Every error that Tierline throws. `code` is stable; the message is the problem followed by the fix. */
export class TierlineError extends Error {
  override readonly name = 'TierlineError';
  readonly code: ErrorCode;
  readonly facts: Readonly<Record<string, unknown>>;
  readonly fix: string;

  constructor(code: ErrorCode, problem: string, { fix, facts = {}, cause }: ErrorDetails) {
    super(`${problem} ${fix}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.facts = facts;
    this.fix = fix;
    Object.defineProperty(this, brand, { value: true });
  }

  /** Like `instanceof`, but also true for errors from a second installed copy of Tierline. */
  static is(error: unknown, code?: ErrorCode): error is TierlineError {
    if (typeof error !== 'object' || error === null || !(brand in error)) return false;
    return code === undefined || (error as { code?: unknown }).code === code;
  }
}

function wordsOf(cause: unknown): string {
  try {
    const { message } = Object(cause);
    return typeof message === 'string' ? message : String(cause);
  } catch {
    // Anything can be thrown, and describing it must not throw again.
    return 'an unknown error';
  }
}

/** What went wrong, to go inside another sentence: without a fix or a full stop. */
export function describeCause(cause: unknown): string {
  const message = wordsOf(cause);
  return (TierlineError.is(cause) ? message.slice(0, -cause.fix.length - 1) : message).replace(/\.$/, '');
}
