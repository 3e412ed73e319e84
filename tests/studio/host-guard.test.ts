import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import WebSocket from 'ws';
import { useStudio } from './rig.ts';

describe('the front', () => {
  const studio = useStudio({ keys: [], files: { '.env': 'SECRET=1' }, seed: (host) => host.session('trip') });

  /** Unlike fetch, this sends the path and the headers as they are. */
  async function raw(path: string, headers = {}) {
    const [response] = (await once(get(studio.origin, { path, headers }), 'response')) as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, text: await text(response) };
  }
  const bearer = (token = studio.token) => ({ authorization: `Bearer ${token}` });

  it.each(['/v1/sessions', '/studio/setup', '/studio/projects', '/v1/sessions/trip'])(
    'needs the token for %s',
    async (path) => {
      for (const headers of [
        {},
        bearer('wrong'),
        bearer(`${studio.token}x`),
        { cookie: `token=${studio.token}` },
      ])
        expect((await raw(path, headers)).status).toBe(401);
      expect((await raw(`${path}?token=${studio.token}`)).status).toBe(401);
      expect((await raw(path, bearer())).status).toBe(200);
    },
  );

  it.each([
    { host: 'example.test' },
    { host: '127.0.0.1.example.test' },
    { origin: 'http://example.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ])('refuses %j, also with the token', async (headers) => {
    for (const path of ['/favicon.svg', '/v1/sessions', '/studio/setup'])
      expect((await raw(path, { ...bearer(), ...headers })).status).toBe(403);
  });

  it('lets a link open the page, and its own origin call', async () => {
    expect((await raw('/', { 'sec-fetch-site': 'cross-site' })).status).toBe(200);
    expect((await raw('/', { host: 'example.test' })).status).toBe(403);
    expect((await raw('/v1/sessions', { ...bearer(), origin: studio.origin })).status).toBe(200);
  });

  it.each([
    '/metrics',
    '/healthz',
    '/openapi.json',
    '/.env',
    '/tierline.db',
    '/assets/',
    '/../package.json',
    '/assets/..%2f..%2fpackage.json',
    '/assets/%2e%2e/%2e%2e/package.json',
    '/v1/../metrics',
    '/%761/sessions',
    '//v1/sessions',
  ])('has nothing at %s', async (path) => {
    expect([400, 404]).toContain((await raw(path)).status);
  });

  it('sends its policies with pages, answers and refusals alike', async () => {
    const page = await raw('/');
    const script = await raw(/src="([^"]+)"/.exec(page.text)![1]!);
    expect(script.headers['content-type']).toContain('text/javascript');
    expect(page.text + script.text).not.toContain(studio.token);
    for (const { headers } of [
      page,
      script,
      await raw('/v1/sessions'),
      await raw('/v1/sessions', bearer()),
    ]) {
      expect(headers).toMatchObject({
        'content-security-policy': expect.stringMatching(/script-src 'self';.*frame-ancestors 'none'/),
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'no-referrer',
      });
    }
  });

  it('checks a WebSocket in the same way', async () => {
    const connect = (token: string, headers = {}) =>
      new Promise((resolve) => {
        const socket = new WebSocket(
          `${studio.origin}/v1/sessions/trip/events`,
          ['tierline', `bearer.${token}`],
          { headers },
        );
        socket.on('error', ({ message }) => resolve(/\d+$/.exec(message)?.[0]));
        socket.once('message', (frame) => {
          resolve(JSON.parse(String(frame)).type);
          socket.close();
        });
      });
    expect(await connect(studio.token, { origin: studio.origin })).toBe('ready');
    expect(await connect('wrong')).toBe('401');
    expect(await connect(studio.token, { origin: 'http://example.test' })).toBe('403');
    expect(await connect(studio.token, { host: 'example.test' })).toBe('403');
  });

  it('says which keys would give a chat, and fakes no answer', async () => {
    const missingKeys = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GEMINI_API_KEY'];
    expect((await studio.call('/studio/setup')).json()).toMatchObject({
      models: [],
      missingKeys,
      python: false,
    });
    expect((await studio.call('/v1/sessions/trip/runs', { prompt: 'Hi' })).status).toBe(501);
    const resent = await studio.call('/studio/sessions/trip/packs/a.p1/resend', { model: 'gpt-5.4' });
    expect([resent.status, resent.text]).toEqual([501, expect.stringContaining('OPENAI_API_KEY')]);
  });

  it('has the same URL after a kill, and ends cleanly at a signal', async () => {
    expect(await studio.restart()).toBe(studio.url);
    expect((await studio.call('/v1/sessions/trip')).status).toBe(200);
    expect(await studio.kill('SIGINT')).toBe(0);
    expect(studio.output.stderr).not.toContain(studio.token);
  });
});
