import { createServer } from '@tierline/server';
import { memoryStore } from '@tierline/store-memory';
import { SignJWT } from 'jose';
import { once } from '../../../packages/core/src/once.ts';
import { toCursor } from '../../../packages/server/src/http/paging.ts';
import type { Parser } from '../parser.ts';
import { logger } from './stage.ts';

const SECRET = 'a secret of the tests, over 32 bytes long';
const SESSIONS = 'http://localhost/v1/sessions';
const ITEMS = `${SESSIONS}/chat/items`;
const BODY = '{"role": "user", "content": [{"type": "text", "text": "Say \\"hi\\"."}]}';

const token = once(() =>
  new SignJWT({ sub: 'ada' })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1y')
    .sign(new TextEncoder().encode(SECRET)),
);

/** It is called directly, with no socket. Building its routes takes too long to do for each input. */
const server = once(() =>
  createServer({ store: memoryStore(), auth: { secret: SECRET }, logger, rateLimit: false }),
);

async function call(url: string, init: RequestInit = {}): Promise<void> {
  const headers = { authorization: `Bearer ${await token()}` };
  const response = await server().fetch(new Request(url, { headers, ...init }));
  const { error } = await response.json();
  if (error) throw Object.assign(new Error(), error);
}

const opened = once(() => call(SESSIONS, { method: 'POST', body: '{"id": "chat"}' }));

function route(name: string, samples: readonly string[], read: (text: string) => Promise<void>): Parser {
  return {
    name,
    samples: () => samples,
    refusals: ['invalid_json', 'invalid_request', 'invalid_option', 'invalid_message', 'limit_exceeded'],
    cases: 80,
    async start() {
      await opened();
      return { read };
    },
  };
}

export const httpParsers: readonly Parser[] = [
  route('HTTP bodies', [BODY], (body) => call(ITEMS, { method: 'POST', body })),
  route('HTTP queries and cursors', [`limit=2&order=newest&before=9&cursor=${toCursor(3)}`], (query) =>
    call(`${ITEMS}?${query}`),
  ),
];
