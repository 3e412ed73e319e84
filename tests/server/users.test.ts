import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createServer } from '@tierline/server';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Caller, SECRET, tokenFor, useRig } from './harness.ts';

const statusOf = async (caller: Caller, headers?: Record<string, string>, method = 'GET') =>
  (await caller.call(method, '/v1/sessions', undefined, headers)).status;

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

describe('tokens', () => {
  test('a server without auth refuses to start, and takes a secret from the environment', async () => {
    vi.stubEnv('TIERLINE_JWT_SECRET', '');
    vi.stubEnv('TIERLINE_JWKS_URL', '');
    expect(() => createServer({ store: memoryStore() })).toThrow(/TIERLINE_JWT_SECRET/);
    expect(() => createServer({ store: memoryStore(), auth: { secret: '' } })).toThrow(/option auth/);
    vi.stubEnv('TIERLINE_JWT_SECRET', SECRET);
    expect(await statusOf(useRig({ auth: undefined }).as('alice'))).toBe(200);
  });

  test('only HS256 with a usable subject gets in', async () => {
    const rig = useRig();
    const key = new TextEncoder().encode(SECRET);
    const tokens = [
      'nonsense',
      new UnsecuredJWT({ sub: 'alice' }).encode(),
      new SignJWT({ sub: 'alice' }).setProtectedHeader({ alg: 'HS512' }).sign(key),
      tokenFor('alice', { claims: { nbf: Date.now() / 1000 + 600 } }),
      ...[undefined, '', 7, 'a\0', '\ud800', 'a'.repeat(513)].map((sub: any) => tokenFor(sub)),
    ];
    for (const token of tokens) expect(await statusOf(rig.withToken(token))).toBe(401);
  });

  test('a token that was accepted stops at its expiry', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
    const alice = useRig().withToken(await tokenFor('alice', { expiresIn: 8 }));
    expect(await statusOf(alice)).toBe(200);
    vi.setSystemTime(Date.now() + 8000);
    expect(await statusOf(alice)).toBe(401);
  });

  test('the issuer and the audience are checked', async () => {
    const rig = useRig({ auth: { secret: SECRET, issuer: 'us', audience: 'tierline' } });
    const tried = (claims: object) => statusOf(rig.withToken(tokenFor('alice', { claims: { ...claims } })));
    expect(await tried({ iss: 'us', aud: 'tierline' })).toBe(200);
    expect(await tried({ iss: 'them', aud: 'tierline' })).toBe(401);
    expect(await tried({ iss: 'us' })).toBe(401);
  });

  test('a JWKS URL verifies its own keys, and its outage is not blamed on the token', async () => {
    const [ours, theirs] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
    const keys = JSON.stringify({ keys: [await exportJWK(ours.publicKey)] });
    let isUp = false;
    const issuer = createHttpServer((_, response) => response.writeHead(isUp ? 200 : 500).end(keys));
    await once(issuer.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => issuer.close().closeAllConnections());
    const rig = useRig({ auth: { jwksUrl: `http://127.0.0.1:${(issuer.address() as AddressInfo).port}` } });
    const signedBy = ({ privateKey }: typeof ours) =>
      rig.withToken(new SignJWT({ sub: 'alice' }).setProtectedHeader({ alg: 'ES256' }).sign(privateKey));
    expect(await statusOf(signedBy(ours))).toBe(503);
    isUp = true;
    expect(await statusOf(signedBy(ours))).toBe(200);
    expect(await statusOf(signedBy(theirs))).toBe(401);
    expect(await statusOf(rig.withToken(tokenFor('alice', { secret: keys })))).toBe(401);
  });
});

describe('pages of other sites', () => {
  test("the host's function may go by a cookie, which another site cannot use", async () => {
    const auth = ({ headers }: Request) => headers.get('cookie')?.replace('user=', '');
    const browser = useRig({ auth, cors: ['https://app.example'] }).withToken(undefined);
    const cookie = 'user=alice';
    expect(await statusOf(browser)).toBe(401);
    expect((await browser.ok('POST', '/v1/sessions', {}, { cookie, origin: 'http://localhost' })).owner).toBe(
      'alice',
    );
    expect(await statusOf(browser, { cookie, origin: 'https://app.example' }, 'POST')).toBe(201);
    expect(await statusOf(browser, { cookie, origin: 'https://other.example' }, 'POST')).toBe(403);
  });

  test("a local server is the library's default owner, for loopback and its own pages only", async () => {
    const rig = useRig({ auth: 'local' });
    const local = rig.withToken(undefined);
    await rig.server.tierline.session('mine');
    expect((await local.ok('GET', '/v1/sessions')).sessions).toMatchObject([{ id: 'mine' }]);
    for (const host of ['127.0.0.1:8080', '[::1]:8080'])
      expect(await statusOf(local, { host, origin: `http://${host}` })).toBe(200);
    const foreign: Record<string, string>[] = [
      { host: 'other.example', origin: 'http://other.example' },
      { host: 'localhost.other.example' },
      { origin: 'http://localhost:3000' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
    ];
    for (const headers of foreign) expect(await statusOf(local, headers, 'POST')).toBe(403);
    expect((await local.call('GET', '/metrics', undefined, { host: 'other.example' })).status).toBe(403);
  });

  test('CORS is granted to the listed origins alone', async () => {
    const nobody = useRig({ cors: ['https://app.example'] }).withToken(undefined);
    const allowed = async (method: string, origin: string) =>
      (await nobody.call(method, '/v1/sessions', undefined, { origin })).headers.get(
        'access-control-allow-origin',
      );
    expect(await allowed('OPTIONS', 'https://app.example')).toBe('https://app.example');
    expect(await allowed('GET', 'https://app.example')).toBe('https://app.example');
    expect(await allowed('OPTIONS', 'https://other.example')).toBeNull();
  });
});

describe('rate limits', () => {
  test.each([5, 403])(
    'two nodes together admit no more than %i for a user, until the next window',
    async (requests) => {
      let now = 1_800_000_015_000;
      const options = { store: sqliteStore(':memory:'), rateLimit: { requests }, engine: { now: () => now } };
      const nodes = [useRig(options), useRig(options)];
      const callers = nodes.map((node) => node.as('alice'));
      const statuses = await Promise.all(
        Array.from({ length: requests * 2 + 2 }, (_, at) => statusOf(callers[at % 2]!)),
      );
      expect(statuses.filter((status) => status === 200)).toHaveLength(requests);
      const refused = await callers[0]!.call('GET', '/v1/sessions');
      expect([refused.status, refused.headers.get('retry-after'), refused.body.error.code]).toEqual([
        429,
        '45',
        'rate_limited',
      ]);
      expect(await statusOf(nodes[0]!.as('bob'))).toBe(200);
      now += 45_000;
      expect(await statusOf(callers[1]!)).toBe(200);
    },
  );
});
