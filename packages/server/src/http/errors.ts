import { type ErrorCode, TierlineError } from '@tierline/core';

const STATUS_OF_REFUSAL = {
  invalid_json: 400,
  unauthorized: 401,
  forbidden: 403,
  method_not_allowed: 405,
  rate_limited: 429,
  internal: 500,
  not_configured: 501,
  auth_unavailable: 503,
} as const;

const STATUS_OF_ENGINE_ERROR: Readonly<Record<ErrorCode, number>> = {
  invalid_option: 400,
  invalid_request: 400,
  invalid_message: 400,
  invalid_reply: 400,
  unreadable_file: 400,
  export_truncated: 400,
  export_damaged: 400,
  export_too_new: 400,
  aborted: 400,
  spending_limit: 402,
  not_found: 404,
  conflict: 409,
  ambiguous_pack: 409,
  erased: 410,
  limit_exceeded: 413,
  budget_too_small: 422,
  patch_failed: 422,
  outside_workspace: 422,
  gate_failed: 422,
  listener_failed: 500,
  sandbox_failed: 500,
  wrong_key: 500,
  store_foreign: 500,
  store_too_new: 500,
  store_damaged: 500,
  model_overflow: 502,
  model_rate_limited: 502,
  model_auth: 502,
  model_not_found: 502,
  model_rejected: 502,
  model_outage: 502,
  models_failed: 502,
  summary_failed: 502,
  embedding_failed: 502,
  retrieval_failed: 502,
  closed: 503,
  store_failed: 503,
  store_read_only: 503,
  store_full: 507,
};

export type ServerErrorCode = ErrorCode | keyof typeof STATUS_OF_REFUSAL;

const STATUS: Readonly<Record<ServerErrorCode, number>> = { ...STATUS_OF_ENGINE_ERROR, ...STATUS_OF_REFUSAL };

export const ERROR_CODES = Object.keys(STATUS) as ServerErrorCode[];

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

export function errorResponse(error: HttpError): Response {
  const { retryAfterMs } = error.facts;
  const waitMs = error.status === 503 ? 1000 : retryAfterMs;
  return jsonResponse({ error }, error.status, {
    ...(error.status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(typeof waitMs === 'number' && { 'retry-after': String(Math.ceil(waitMs / 1000)) }),
  });
}

export const PRIVATE_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' } as const;

export function jsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(value), {
    status,
    headers: { 'content-type': 'application/json', ...PRIVATE_HEADERS, ...headers },
  });
}

/** What a log may hold of a failure. Only a store's words are known to be free of content. */
export function loggable(error: unknown): Record<string, unknown> {
  if (TierlineError.is(error))
    return { code: error.code, ...(/^store_|^wrong_key$/.test(error.code) && { message: error.message }) };
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, stack = '', message } = error;
  const frames = stack.slice(stack.indexOf(message) + message.length).split('\n');
  return { type: name, frames: frames.filter((line) => /^\s+at /.test(line)).map((line) => line.trim()) };
}
