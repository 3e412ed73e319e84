import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createTierline } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect, it, onTestFinished } from 'vitest';
import { tierline } from '../../packages/cli/src/program.fixture.ts';
import { turns } from '../api/chat.ts';
import { until } from '../workers/rig.ts';
import { CONFIG, caller, launch, occupiedPort, SECRET, scratch, start, tokenFor } from './processes.ts';

const serve = (db: string, ...flags: string[]) => ['serve', '--db', db, '--port', '0', ...flags];
const KEYS = { TIERLINE_KEYS: `k1:${'ab'.repeat(32)}`, TIERLINE_INDEX_KEY: 'cd'.repeat(32) };

it('serves a SQLite file without pg, does its own jobs, and finishes one at SIGTERM', async () => {
  const file = scratch();
  const args = serve(
    file('chat.db'),
    '--local',
    '--config',
    file('config.mjs', CONFIG),
    '--log-level',
    'debug',
  );
  const server = await start(args, {}, ['pg', 'pg-boss']);
  expect(server.output.stdout).toMatch(/^Listening on http:\/\/127\.0\.0\.1:[1-9]\d*\n$/);
  const call = caller(server.url);
  await call('/v1/sessions', { id: 'a', budget: 2000 });
  expect((await call('/v1/sessions/a/items', turns(21))).status).toBe(201);
  expect((await call('/metrics')).text).toContain('tierline_jobs_total{kind="retention",outcome="done"} 1');
  await call('/v1/sessions/a/compact', { background: true });
  await until(() => expect(server.output.stderr).toContain('summarizing'));
  const { status, stderr } = await server.stop();

  expect(status).toBe(0);
  const log = stderr.trim().split('\n');
  expect(log.map((line) => JSON.parse(line).msg)).toContain('worker stopped');
  expect(stderr).not.toMatch(/the talk|From the config/);
  expect(existsSync(file('chat.db-wal'))).toBe(false);
  const reader = createTierline({ store: sqliteStore(file('chat.db')) });
  expect(await (await reader.session('a')).compactions()).toMatchObject([{ summary: 'From the config.' }]);
  await reader.close();
});

it('checks tokens, limits users, admits origins and encrypts, and stops at SIGINT', async () => {
  const db = scratch()('chat.db');
  const origin = 'https://app.example.com';
  const server = await start(serve(db, '--issuer', 'us', '--rate-limit', '3', '--cors', `${origin}/`), {
    ...KEYS,
    TIERLINE_JWT_SECRET: SECRET,
    TIERLINE_JWT_AUDIENCE: 'chat',
  });
  const as = async (claims) => caller(server.url, await tokenFor('ann', claims));
  for (const call of [caller(server.url), await as({ iss: 'us' }), await as({ aud: 'chat' })])
    expect((await call('/v1/sessions')).status).toBe(401);
  const call = await as({ iss: 'us', aud: 'chat' });
  const { headers } = await call('/v1/sessions', { id: 'a' }, { origin });
  expect(headers.get('access-control-allow-origin')).toBe(origin);
  expect((await call('/v1/sessions/a/items', { role: 'user', content: 'marzipan' })).status).toBe(201);
  const statuses: number[] = [];
  for (let count = 0; count < 8; count++) statuses.push((await call('/v1/sessions')).status);
  expect(statuses).toContain(429);
  expect((await server.stop('SIGINT')).status).toBe(0);

  expect(readFileSync(db, 'latin1')).not.toContain('marzipan');
  expect((await tierline(['export', 'a', '--db', db, '--owner', 'ann'], { env: KEYS })).stdout).toContain(
    'marzipan',
  );
  for (const env of [{}, { ...KEYS, TIERLINE_KEYS: `k1:${'ef'.repeat(32)}` }])
    expect((await tierline(serve(db, '--local'), { env })).stderr).toMatch(
      /^tierline: wrong_key: .*TIERLINE_KEYS/,
    );
});

it('takes the keys of tokens from a JWKS URL', async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const issuer = createServer((_, response) => response.end(keys)).listen(0, '127.0.0.1');
  await once(issuer, 'listening');
  onTestFinished(() => void issuer.close());
  const jwksUrl = `http://127.0.0.1:${(issuer.address() as any).port}/keys`;
  const { url } = await start(serve(scratch()('chat.db'), '--jwks-url', jwksUrl));
  const token = await new SignJWT({ sub: 'ann' }).setProtectedHeader({ alg: 'ES256' }).sign(privateKey);
  expect((await caller(url, token)('/v1/sessions')).status).toBe(200);
  expect((await caller(url, await tokenFor('ann'))('/v1/sessions')).status).toBe(401);
});

it('ends with one error when the port is in use', async () => {
  const port = String(await occupiedPort());
  const args = serve(scratch()('chat.db'), '--local', '--port', port);
  expect(await launch(args).ended).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^tierline: invalid_option: .* the port is in use.*\n$/),
  });
});

it.each([
  [[], {}, /no way to tell who a user is.*--local/],
  [[], { TIERLINE_JWT_SECRET: '' }, /no way to tell/],
  [['--local', '--host', '0.0.0.0'], {}, /not loopback/],
  [['--local', '--host', '::'], {}, /not loopback/],
  [['--local', '--host', '127.0.0.1.invalid'], {}, /not loopback/],
  [['--local'], { TIERLINE_JWT_SECRET: SECRET }, /Leave out either/],
  [[], { TIERLINE_JWT_SECRET: SECRET, TIERLINE_JWKS_URL: 'https://keys.invalid' }, /Give one of them/],
  [['--jwks-url', 'keys.json'], {}, /not an HTTP URL/],
  [['--local', '--port', '65536'], {}, /up to 65535/],
  [['--local', '--cors', '*'], {}, /Give an origin/],
  [['--local', '--rate-limit', '0'], {}, /above zero/],
  [['--local'], { TIERLINE_KEYS: 'k1:short' }, /TIERLINE_/],
])('refuses %j with %j, and creates no database', async (flags, env, message) => {
  const db = scratch()('chat.db');
  const { status, stdout, stderr } = await tierline(serve(db, ...flags), { env });
  expect([status, stdout, existsSync(db)]).toEqual([2, '', false]);
  expect(stderr).toMatch(message);
});

it.each([
  [undefined, /unreadable_file: .*config\.mjs/],
  ['throw new Error("no key")', /invalid_option: .*failed to load: Error: no key/],
  ['export const summarizer = {}', /invalid_option: The default export/],
  ['export default { store: {} }', /invalid_option: .*sets store/],
  ['export default { summarizer: 1 }', /invalid_option: .*summarizer/],
])('refuses the config %s', async (content, message) => {
  const file = scratch();
  const { stderr } = await tierline(
    serve(file('chat.db'), '--local', '--config', file('config.mjs', content)),
  );
  expect(stderr).toMatch(message);
});

it('explains that a SQLite file needs no worker', async () => {
  const { status, stderr } = await tierline(['worker', '--db', scratch()('chat.db')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('serve does the background work itself')]);
});

it('loads none of the server for another command', async () => {
  const missing = ['hono', 'pino', 'jose', 'ws', 'prom-client', 'pg', 'pg-boss'];
  const { stderr } = await launch(['sessions', '--db', scratch()('none.db')], {}, missing).ended;
  expect(stderr).toMatch(/^tierline: not_found: There is no database/);
});
