import { abortedError, errorOf, invalidOption, networkError, type TierlineClientError } from './errors.ts';

const DEFAULT_RETRIES = 4;
const FIRST_WAIT_MS = 200;
/** A longer wait is the caller's to decide on. */
const LONGEST_WAIT_MS = 5000;

export interface ClientOptions {
  /** Where the server is, with any base path. In a page it may be relative. */
  readonly url: string | URL;
  /** A function is called before each request, so it can renew the token. */
  readonly token?: string | (() => string | undefined | Promise<string | undefined>) | undefined;
  /** How often a request that is safe to repeat is sent again. Default 4. */
  readonly retries?: number | undefined;
  /** Aborts every request of this client. */
  readonly signal?: AbortSignal | undefined;
  readonly fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface Sending {
  readonly query?: Query | undefined;
  /** Sent as JSON. */
  readonly body?: unknown;
  /** Sent as it is, and only once. */
  readonly raw?: RequestInit['body'];
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Whether a second arrival does no harm. Default: for GET and PUT. */
  readonly isRepeatable?: boolean | undefined;
}

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** An id as one segment of a path. */
export function segment(id: string): string {
  if (typeof id !== 'string' || /^\.{0,2}$|\p{Surrogate}/u.test(id))
    throw invalidOption('id', 'must be a string without lone surrogates, and not "", "." or ".."');
  return encodeURIComponent(id);
}

function toJson(body: unknown): string | undefined {
  try {
    return JSON.stringify(body);
  } catch (cause) {
    throw invalidOption('body', 'cannot be written as JSON', cause);
  }
}

/** Ends early, without an error, when one of the signals fires or has fired. */
export function pause(ms: number, signals: readonly AbortSignal[]): Promise<void> {
  if (signals.some(({ aborted }) => aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    for (const signal of signals) signal.addEventListener('abort', end);
  });
}

/** Undefined when it should not be sent again. A request over the rate limit was not begun, so any may be. */
function waitAfter(error: TierlineClientError, attempt: number, isRepeatable: boolean): number | undefined {
  if (error.code === 'rate_limited') {
    const waitMs = Number(error.facts.retryAfterMs);
    return waitMs <= LONGEST_WAIT_MS ? waitMs : undefined;
  }
  const { status } = error;
  const mayPass = status === 503 || (error.code === 'network' && [undefined, 502, 504].includes(status));
  if (!isRepeatable || !mayPass) return undefined;
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** attempt) * (0.5 + Math.random() / 2);
}

/** Requests to one server. Every failure is a `TierlineClientError`, but for those of the token function. */
export class Transport {
  private readonly base: string;

  constructor(private readonly options: ClientOptions) {
    try {
      const page = (globalThis as { location?: { href: string } }).location?.href;
      const { origin, pathname, protocol } = new URL(options.url ?? 'missing:', page);
      if (!/^https?:$/.test(protocol)) throw new TypeError(`Its scheme is ${protocol}`);
      this.base = origin + pathname.replace(/\/+$/, '');
    } catch (cause) {
      throw invalidOption('url', 'is not an http or https URL', cause);
    }
    if (options.retries !== undefined && !(options.retries >= 0))
      throw invalidOption('retries', 'must be 0 or more');
  }

  url(path: string, query: Query = {}): string {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    return `${this.base}${path}${given.length > 0 ? `?${search}` : ''}`;
  }

  get signal(): AbortSignal | undefined {
    return this.options.signal;
  }

  private async token(): Promise<string | undefined> {
    const { token } = this.options;
    return typeof token === 'function' ? token() : token;
  }

  /** A successful response, with its body unread. */
  send(method: Method, path: string, sending: Sending = {}): Promise<Response> {
    return this.exchange(method, path, sending, async (response) => response);
  }

  /** The body of a successful response, or undefined if it has none. Dates are still strings. */
  json<Result>(method: Method, path: string, sending: Sending = {}): Promise<Result> {
    return this.exchange(method, path, sending, async (response) => {
      if (response.status === 204) return undefined as Result;
      const body: unknown = await response.json();
      if (typeof body !== 'object' || body === null) throw new TypeError('The answer is no JSON object.');
      return body as Result;
    });
  }

  private async exchange<Result>(
    method: Method,
    path: string,
    sending: Sending,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    const { query, raw, isRepeatable = method === 'GET' || method === 'PUT' } = sending;
    const { retries = DEFAULT_RETRIES, fetch: send = fetch } = this.options;
    const signals = [sending.signal, this.options.signal].filter((given) => given !== undefined);
    const signal = signals.length > 1 ? AbortSignal.any(signals) : signals[0];
    const body = raw ?? toJson(sending.body);
    for (let attempt = 0; ; attempt++) {
      const token = await this.token();
      const headers = {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...sending.headers,
      };
      let error: TierlineClientError;
      try {
        const init = { method, headers, body, signal, ...(raw !== undefined && { duplex: 'half' as const }) };
        const response = await send(this.url(path, query), init);
        if (response.ok) return await read(response);
        error = await errorOf(response);
      } catch (cause) {
        error = networkError('The server gave no whole answer.', { cause });
      }
      if (signal?.aborted) throw abortedError(signal);
      const waitMs =
        attempt < retries && raw === undefined ? waitAfter(error, attempt, isRepeatable) : undefined;
      if (waitMs === undefined) throw error;
      await pause(waitMs, signals);
    }
  }
}
