import type { ErrorCode } from '@tierline/core';

/** The engine's codes, the server's, and `network` for a request that got no answer from the server. */
export type ClientErrorCode =
  | ErrorCode
  | 'invalid_json'
  | 'unauthorized'
  | 'forbidden'
  | 'method_not_allowed'
  | 'rate_limited'
  | 'internal'
  | 'not_configured'
  | 'auth_unavailable'
  | 'network';

interface Details {
  readonly fix: string;
  readonly facts?: Readonly<Record<string, unknown>> | undefined;
  readonly status?: number | undefined;
  readonly cause?: unknown;
}

const brands = [Symbol.for('tierline.error'), Symbol.for('tierline.client.error')] as const;

/** Shaped like `TierlineError`, whose `is` accepts it too. */
export class TierlineClientError extends Error {
  override readonly name = 'TierlineClientError';
  readonly code: ClientErrorCode;
  readonly fix: string;
  readonly facts: Readonly<Record<string, unknown>>;
  /** Undefined when there was no answer. */
  readonly status: number | undefined;

  constructor(code: ClientErrorCode, problem: string, { fix, facts = {}, status, cause }: Details) {
    super(`${problem} ${fix}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.fix = fix;
    this.facts = facts;
    this.status = status;
    for (const brand of brands) Object.defineProperty(this, brand, { value: true });
  }

  /** Like `instanceof`, but also true for errors from a second installed copy. */
  static is(error: unknown, code?: ClientErrorCode): error is TierlineClientError {
    const isOurs = Object(error)[brands[1]] === true;
    return isOurs && (code === undefined || (error as TierlineClientError).code === code);
  }
}

export function invalidOption(path: string, problem: string, cause?: unknown): TierlineClientError {
  return new TierlineClientError('invalid_option', `The ${path} ${problem}.`, {
    fix: 'Correct it.',
    facts: { path },
    cause,
  });
}

export function abortedError({ reason }: AbortSignal): TierlineClientError {
  return new TierlineClientError('aborted', 'The request was aborted.', {
    fix: 'If it was a write, it may have been done.',
    cause: reason,
  });
}

export function networkError(
  problem: string,
  details: Pick<Details, 'status' | 'cause'>,
): TierlineClientError {
  return new TierlineClientError('network', problem, { fix: 'Check the URL, and try again.', ...details });
}

/** For a body that ends too soon. */
export function brokeOff(
  problem: string,
  signal: AbortSignal | undefined,
  cause: unknown,
): TierlineClientError {
  return signal?.aborted ? abortedError(signal) : networkError(problem, { cause });
}

/** What a proxy answers in the server's place is a `network` error. */
export async function errorOf(response: Response): Promise<TierlineClientError> {
  const { status } = response;
  const body: unknown = await response.json().catch(() => undefined);
  return toError(Object(body).error, status);
}

/** From the `error` of a body, or of a `failed` frame. */
export function toError(sent: unknown, status: number | undefined): TierlineClientError {
  const { code, message, fix, facts } = Object(sent);
  if (![code, message, fix].every((field) => typeof field === 'string'))
    return networkError(`The answer, with status ${status}, is not Tierline's.`, { status });
  return new TierlineClientError(code, message.slice(0, -fix.length - 1), { fix, facts, status });
}
