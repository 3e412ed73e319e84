import { type ErrorCode, TierlineError } from '@tierline/core';
import { type ServerErrorCode, STATUS } from './statuses.ts';

type Facts = Readonly<Record<string, unknown>>;

/** An error whose words are fit for the caller. */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly status: number;
  readonly fix: string;
  readonly facts: Facts;

  constructor(
    readonly code: ServerErrorCode,
    problem: string,
    { fix, facts = {}, cause }: { fix: string; facts?: Facts; cause?: unknown },
  ) {
    super(`${problem} ${fix}`, { cause });
    this.status = STATUS[code];
    this.fix = fix;
    this.facts = facts;
  }

  /** As it goes in a body, under `error`. */
  toJSON(): { code: ServerErrorCode; message: string; fix: string; path?: string; facts: Facts } {
    const { code, message, fix, facts } = this;
    return { code, message, fix, ...(typeof facts.path === 'string' && { path: facts.path }), facts };
  }
}

/** The same words for what does not exist and for what is another user's. */
export function notFound(kind: string, id: string): HttpError {
  return new HttpError('not_found', `There is no ${kind} ${JSON.stringify(id)}.`, {
    fix: 'Check the id, and whose workspace it is in.',
    facts: { kind, id },
  });
}

export function forbidden(problem: string, fix = "Ask the project's owner."): HttpError {
  return new HttpError('forbidden', problem, { fix });
}

export function notConfigured(what: string, option: string, value: string): HttpError {
  return new HttpError('not_configured', `This server has no ${what}.`, {
    fix: `Set ${option} to ${value}, in the options of createServer or the config of tierline serve.`,
    facts: { option },
  });
}

const WITHHELD = 'The server could not complete the request.';

/** For a failure that is told inside an answer, by the rule of `toHttpError`. */
export function wordsFor(
  { code, message }: { readonly code: ErrorCode; readonly message: string },
  showCauses: boolean,
): string {
  return showCauses || STATUS[code] < 500 ? message : WITHHELD;
}

/** Without `showCauses`, a failure on this side keeps only its code: its words may hold paths, addresses or a provider's answer. */
export function toHttpError(error: unknown, showCauses = false): HttpError {
  if (error instanceof HttpError) return error;
  const code = TierlineError.is(error) && error.code in STATUS ? error.code : 'internal';
  if (TierlineError.is(error) && (showCauses || STATUS[code] < 500)) {
    const { message, fix, facts } = error;
    return new HttpError(code, message.slice(0, -fix.length - 1), { fix, facts, cause: error });
  }
  return new HttpError(code, WITHHELD, {
    fix: STATUS[code] === 503 ? 'Try again.' : "The server's log has the cause.",
    cause: error,
  });
}
