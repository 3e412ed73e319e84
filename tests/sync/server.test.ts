import { join } from 'node:path';
import { createRemote } from '@tierline/client';
import { listen } from '@tierline/server';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasChromium, startBrowser } from '../browser/harness.ts';
import { createRig, tokenFor } from '../server/harness.ts';
import { collect, exchange, textsOf, world } from '../sessions/world.ts';
import { dialects, requestOf } from '../support/dialects.ts';
import { assistant, call, result, thinking, tool, user } from '../support/script.ts';
import { add, allItems, allTexts, memoriesOf } from './devices.ts';

async function serve(options = {}) {
  const rig = createRig(options);
  const { url, close } = await listen(rig.server);
  onTestFinished(close);
  const remoteOf = (name, more = {}) => createRemote({ url, token: () => tokenFor(name), ...more });
  return { ...rig, url, remoteOf };
}

const device = () => world('sqlite', { now: Date.now });

describe('sync with a listening server', () => {
  it('joins two SQLite devices and the HTTP API, with encryption at rest', async () => {
    const encryption = { keys: { first: new Uint8Array(32).fill(1) }, indexKey: new Uint8Array(32).fill(2) };
    const { as, remoteOf } = await serve({ encryption });
    const remote = remoteOf('ann');
    const [laptop, phone] = [device().tierline, device().tierline];
    const first = await laptop.session('trip', { budget: 8000 });
    await exchange(first, 'NUL \0 and \ud800', 'Noted');
    await first.memories.add('Likes trains');
    await laptop.sync(remote);
    await as('ann').ok('POST', '/v1/sessions/trip/items', { role: 'user', content: 'Over HTTP' });
    expect(await phone.sync(remote)).toMatchObject([{ id: 'trip', pulled: 3 }]);

    const second = (await phone.findSession('trip'))!;
    await first.append({ role: 'user', content: 'Laptop', createdAt: new Date(Date.now() + 1000) });
    await add(second, 'Phone');
    await second.sync(remote);
    expect(await first.sync(remote)).toMatchObject({ diverged: true });
    await second.sync(remote);
    const texts = ['NUL \0 and \ud800', 'Noted', 'Laptop'];
    expect(await textsOf(second)).toEqual(texts);
    expect((await as('ann').ok('GET', '/v1/sessions/trip/items')).items.map(({ text }) => text)).toEqual(
      texts,
    );
    expect(await allTexts(second)).toEqual(await allTexts(first));
    expect(await memoriesOf(second)).toEqual(['Likes trains']);
  });

  it.each(dialects)('carries a tool round in $format.name unchanged', async (dialect) => {
    const remote = (await serve()).remoteOf('ann');
    const [laptop, phone] = [device().tierline, device().tierline];
    const first = await laptop.session('chat', { budget: 8000 });
    const lines = [
      user('Look'),
      assistant(call('c1')),
      tool(result('c1', 'Berth 4')),
      assistant('Found'),
      user('Go'),
    ];
    const request = requestOf(dialect, lines);
    const sent = await first.prepare(dialect.format, request);
    await laptop.sync(remote);
    await phone.sync(remote);
    const second = await phone.session('chat', { budget: 8000 });
    const again = await second.prepare(dialect.format, request);
    expect(again.added).toEqual([]);
    expect(JSON.stringify(again.request)).toBe(JSON.stringify(sent.request));

    const reply = dialect.reply(dialect.write(assistant(thinking, call('c2'))), sent.pack.tokens);
    const recorded = await second.record(dialect.format, reply);
    await phone.sync(remote);
    await laptop.sync(remote);
    const { id: _, packId: __, ...portable } = recorded;
    expect((await allItems(first)).at(-1)).toMatchObject(portable);
  });

  it('doubles nothing when the client repeats a push whose answer was lost', async () => {
    const { remoteOf, server } = await serve();
    let pushes = 0;
    const flaky = async (url, init) => {
      const response = await fetch(url, init);
      if (url.endsWith('/push') && pushes++ === 0) throw new TypeError('fetch failed');
      return response;
    };
    const session = await device().tierline.session('chat');
    await add(session, 'Once');
    await session.sync(remoteOf('ann', { fetch: flaky }));
    expect(pushes).toBe(2);
    expect(await allTexts(await server.tierline.findSession('chat', { owner: 'ann' }))).toEqual(['Once']);
  });

  it('keeps users apart, also one who knows a session’s key', async () => {
    const { remoteOf, as, url, server } = await serve();
    const session = await device().tierline.session('chat');
    await add(session, 'Private');
    const requests: any[] = [];
    const noting = (address, init) => requests.push(JSON.parse(init.body)) && fetch(address, init);
    await session.sync(remoteOf('ann', { fetch: noting }));
    await session.erase((await add(session, 'Second')).id);
    await session.sync(remoteOf('ann', { fetch: noting }));
    const stored = await server.tierline.findSession('chat', { owner: 'ann' });
    const before = await allItems(stored);

    expect(await device().tierline.sync(remoteOf('bob'))).toEqual([]);
    expect(await as('bob').ok('POST', '/v1/sync/pull', { ...requests[0], owner: 'ann' })).toEqual({});
    const push = { ...requests.findLast(({ items }) => items), owner: 'ann', erasures: [{ seq: 1 }] };
    expect(push.key).toBe(before[0].id.split('.')[0]);
    expect(await as('bob').ok('POST', '/v1/sync/push', push)).toEqual({});
    expect(await allItems(stored)).toEqual(before);
    await expect(session.sync(createRemote({ url }))).rejects.toMatchObject({ code: 'unauthorized' });
  });

  it('refuses a message that its format does not allow with a 400', async () => {
    const { as } = await serve();
    const item = { seq: 1, parent: 0, createdAt: 0, format: 'openai-chat', raw: { role: 7 }, message: {} };
    const after = { item: 0, memory: 0, erasure: 0 };
    const push = {
      protocol: 1,
      id: 'chat',
      agent: '',
      createdAt: 0,
      after,
      items: [item],
      memories: [],
      erasures: [],
    };
    expect(await as('ann').call('POST', '/v1/sync/push', push)).toMatchObject({
      status: 400,
      body: { error: { code: 'invalid_message', path: expect.stringContaining('items.0.raw') } },
    });
    expect((await as('ann').ok('GET', '/v1/sessions')).sessions).toEqual([]);
  });

  it.skipIf(!hasChromium)(
    'joins IndexedDB in Chromium and SQLite',
    async () => {
      const browser = await startBrowser(join(import.meta.dirname, 'page.ts'));
      onTestFinished(() => browser.close());
      const { url, remoteOf } = await serve({ cors: [browser.origin] });
      const remote = remoteOf('ann');
      const token = await tokenFor('ann');
      // Each visit is a new tab, so all that it knows is in IndexedDB.
      const visit = async (said?: string) =>
        (await browser.newTab()).evaluate(
          async ({ url, token, said }) => {
            const tierline = lib.createTierline({ store: lib.browserStore('sync') });
            if (said) await (await tierline.session('chat')).append({ role: 'user', content: said });
            const [synced] = await tierline.sync((lib as any).createRemote({ url, token }));
            const branches = await (await tierline.session('chat')).branches();
            await tierline.close();
            return {
              ...synced,
              tips: branches.map(({ preview }) => preview),
              raw: await lib.dumpDatabase('sync'),
            };
          },
          { url, token, said },
        );

      const session = await device().tierline.session('chat');
      const secret = await add(session, 'The token is zq81xk55');
      await session.sync(remote);
      expect(await visit()).toMatchObject({ pulled: 1, raw: expect.stringContaining('zq81xk55') });
      await add(session, 'From SQLite');
      await session.erase(secret.id);
      await session.sync(remote);
      const merged = await visit('From the browser');
      expect(merged).toMatchObject({
        pushed: 1,
        pulled: 1,
        diverged: true,
        tips: ['From the browser', 'From SQLite'],
      });
      expect(merged.raw).not.toContain('zq81xk55');
      await session.sync(remote);
      expect(await collect(session.items())).toMatchObject([{ erased: true }, { text: 'From the browser' }]);
      expect(await visit()).toMatchObject({ pushed: 0, pulled: 0, diverged: false });
      expect(browser.uncaught).toEqual([]);
    },
    90_000,
  );
});
