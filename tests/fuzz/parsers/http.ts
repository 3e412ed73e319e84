import { createServer } from '@tierline/server';
import { memoryStore } from '@tierline/store-memory';
import { SignJWT } from 'jose';
import { once } from '../../../packages/core/src/once.ts';
import { toCursor } from '../../../packages/server/src/http/paging.ts';
import type { Parser } from '../parser.ts';
import { logger } from './stage.ts';

const SECRET = 'a secret of the tests, over 32 bytes long';
const SESSIONS = 'http://localhost/v1/sessions';
const SESSION = `${SESSIONS}/chat`;
const BODY = '{"role": "user", "content": [{"type": "text", "text": "Say \\"hi\\"."}]}';
const REFUSALS = [
  'invalid_json',
  'invalid_request',
  'invalid_option',
  'invalid_message',
  'limit_exceeded',
  'budget_too_small',
] as const;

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
  const text = await response.text();
  if (!response.ok) throw Object.assign(new Error(), JSON.parse(text).error);
}

function route(name: string, samples: readonly unknown[], read: (input: any) => Promise<void>): Parser {
  return {
    name,
    samples: () => samples,
    refusals: REFUSALS,
    cases: 80,
    async start() {
      await call(SESSIONS, { method: 'POST', body: '{"id": "chat", "project": "shop"}' });
      return { read, end: () => call(SESSION, { method: 'DELETE' }) };
    },
  };
}

export const httpParsers: readonly Parser[] = [
  route('the text of an HTTP body', [BODY], (body) => call(`${SESSION}/items`, { method: 'POST', body })),
  route('HTTP queries and cursors', [`limit=2&order=newest&before=9&cursor=${toCursor(3)}`], (query) =>
    call(`${SESSION}/items?${query}`),
  ),
];
