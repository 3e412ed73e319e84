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

export function networkError(
  problem: string,
  details: Pick<Details, 'status' | 'cause'>,
): TierlineClientError {
  return new TierlineClientError('network', problem, { fix: 'Check the URL, and try again.', ...details });
}

/** What a proxy answers in the server's place is a `network` error. */
export async function errorOf(response: Response): Promise<TierlineClientError> {
  const { status } = response;
  const body: unknown = await response.json().catch(() => undefined);
  const { code, message, fix, facts } = Object(Object(body).error);
  if (![code, message, fix].every((field) => typeof field === 'string'))
    return networkError(`The answer, with status ${status}, is not Tierline's.`, { status });
  return new TierlineClientError(code, message.slice(0, -fix.length - 1), { fix, facts, status });
}
