import { createServer, type ServerOptions, type TierlineServer } from '@tierline/server';
import { sqliteStore } from '@tierline/store-sqlite';
import { type JWTPayload, SignJWT } from 'jose';
import { onTestFinished } from 'vitest';

export const SECRET = 'a secret of the tests, over 32 bytes long';
export const ORIGIN = 'http://localhost';

/** `expiresIn` is in seconds, and may be negative. */
export function tokenFor(
  user: string,
  { secret = SECRET, expiresIn = 3600, claims = {} as JWTPayload } = {},
): Promise<string> {
  return new SignJWT({ sub: user, ...claims })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime(Math.floor(Date.now() / 1000) + expiresIn)
    .sign(new TextEncoder().encode(secret));
}

export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
  /** Undefined unless the answer is JSON. */
  readonly body: any;
}

type Fields = Record<string, string>;

export interface Caller {
  /** A string, bytes or a stream is sent as it is, and any other body as JSON. The response is left unread. */
  open(method: string, path: string, body?: unknown, headers?: Fields): Promise<Response>;
  call(method: string, path: string, body?: unknown, headers?: Fields): Promise<Answer>;
  /** The body of an answer that must be a success. */
  ok(method: string, path: string, body?: unknown, headers?: Fields): Promise<any>;
}

export interface Rig {
  readonly server: TierlineServer;
  readonly store: ServerOptions['store'];
  /** Every line that was logged. */
  readonly logs: Record<string, any>[];
  as(user: string): Caller;
  withToken(token: string | Promise<string> | undefined): Caller;
}

export async function answerOf(response: Response): Promise<Answer> {
  const { status, headers } = response;
  const text = await response.text();
  const isJson = headers.get('content-type')?.startsWith('application/json') && text !== '';
  return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
}

function callerOf(server: TierlineServer, token: string | Promise<string> | undefined): Caller {
  const open: Caller['open'] = async (method, path, body, headers) => {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array || body instanceof ReadableStream;
    const init = {
      method,
      headers: { ...(token !== undefined && { authorization: `Bearer ${await token}` }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
      duplex: 'half',
    };
    return server.fetch(new Request(ORIGIN + path, init as RequestInit));
  };
  const call: Caller['call'] = async (...request) => answerOf(await open(...request));
  return {
    open,
    call,
    async ok(...request) {
      const { status, text, body } = await call(...request);
      if (status >= 300) throw new Error(`${request[0]} ${request[1]} answered ${status}: ${text}`);
      return body ?? text;
    },
  };
}

/** A server that is called without a socket. Default: SQLite in memory, and tokens from `tokenFor`. Close it yourself. */
export function createRig(options: Partial<ServerOptions> = {}): Rig {
  const logs: Rig['logs'] = [];
  const log = (level: string) => (fields: object, msg: string) => void logs.push({ level, ...fields, msg });
  const logger = { debug: log('debug'), info: log('info'), warn: log('warn'), error: log('error') };
  const store = options.store ?? sqliteStore(':memory:');
  const server = createServer({ auth: { secret: SECRET }, logger, ...options, store });
  return {
    server,
    store,
    logs,
    as: (user) => callerOf(server, tokenFor(user)),
    withToken: (token) => callerOf(server, token),
  };
}

/** `createRig` for one test, which closes it. */
export function useRig(options: Partial<ServerOptions> = {}): Rig {
  const rig = createRig(options);
  onTestFinished(() => rig.server.close());
  return rig;
}

/** A list, fetched one entry a page. */
export async function everyPage(caller: Caller, path: string, field: string): Promise<any[]> {
  const first = `${path}${path.includes('?') ? '&' : '?'}limit=1`;
  const pages = [await caller.ok('GET', first)];
  while (pages.at(-1).cursor) pages.push(await caller.ok('GET', `${first}&cursor=${pages.at(-1).cursor}`));
  return pages.flatMap((page) => page[field]);
}
