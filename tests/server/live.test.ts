import { once } from 'node:events';
import { connect } from 'node:net';
import { createTierline, TierlineError } from '@tierline/core';
import { listen, publishProgress } from '@tierline/server';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { liveEvents } from '../../packages/client/src/live.ts';
import { Transport } from '../../packages/client/src/transport.ts';
import { servicesOf } from '../../packages/server/src/server.ts';
import { turns, user } from '../api/chat.ts';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import { intercept, newDisk } from '../support/stores.ts';
import { ScriptedSummarizer } from '../support/summarizers.ts';
import { createRig, tokenFor } from './harness.ts';

const EVENTS = '/v1/sessions/chat/events';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
const ofType = (frames, wanted) => frames.filter(({ type }) => type === wanted);
const textsIn = (frames) => ofType(frames, 'items').flatMap(({ items }) => items.map(({ text }) => text));

/** A listening server, on which Ann has the session `chat`. */
async function node(options: any = {}, port = 0) {
  const rig = createRig(options);
  const listener = await listen(rig.server, { port, graceMs: 200 });
  onTestFinished(() => listener.close());
  const session = await rig.server.tierline.session('chat', { owner: 'ann', project: 'p' });
  return { ...rig, ...listener, session };
}

function follow(url, { token = tokenFor('ann') as any, query = {}, ...options }: any = {}) {
  const frames: any[] = [];
  const stop = new AbortController();
  const transport = new Transport({ url, token: typeof token === 'function' ? token : () => token });
  const ended = (async () => {
    for await (const frame of liveEvents(transport, EVENTS, query, { ...options, signal: stop.signal }))
      frames.push(frame);
  })().catch((error) => error);
  onTestFinished(() => stop.abort());
  return {
    frames,
    ended,
    stop,
    ready: () => eventually(() => expect(ofType(frames, 'status')).not.toEqual([])),
  };
}

function socketTo(url, protocols: string[] = [], options = {}) {
  const socket = new WebSocket(url.replace('http', 'ws'), protocols, options);
  const frames: any[] = [];
  socket.on('message', (data) => frames.push(JSON.parse(String(data))));
  const outcome = new Promise((resolve) => {
    socket.on('open', () => resolve(101));
    socket.on('error', ({ message }) => resolve(Number(/\d{3}/.exec(message))));
  });
  onTestFinished(() => socket.terminate());
  return { socket, frames, outcome };
}

describe('live events', () => {
  it('tell of everything, with the same frames over SSE and WebSocket', async () => {
    const { url, session } = await node();
    const sse = follow(url);
    const ws = socketTo(url + EVENTS, ['tierline', `bearer.${await tokenFor('ann')}`]);
    await sse.ready();
    await eventually(() => expect(ws.frames).toHaveLength(2));
    const odd = 'a\u0000b \ud83d\n\ndata: {"type":"deleted"}\n\nid: 1\r\n\u2028';
    const items = await session.append([user(odd), ...turns(99, 1)]);
    const saved = await session.flashSave();
    await session.rename('New name');
    await eventually(() => {
      for (const { frames } of [sse, ws])
        expect(ofType(frames, 'status').at(-1).status.tokens).toBe(saved.tokensAfter);
    });
    await session.erase(items[1].id);
    await eventually(() =>
      expect([sse, ws].map(({ frames }) => ofType(frames, 'erased').length)).toEqual([1, 1]),
    );
    await session.delete();
    await Promise.all([sse.ended, once(ws.socket, 'close')]);

    const { frames } = sse;
    expect(ofType(frames, 'items').map((frame) => frame.items[0])).toEqual(items);
    expect(ofType(frames, 'context_tier_updated')[0]).toMatchObject({
      cause: 'compaction',
      moves: [{ from: 'hot', to: 'cold' }],
    });
    expect(ofType(frames, 'checkpoint').map(({ checkpoint }) => checkpoint)).toEqual([saved.checkpoint]);
    expect(ofType(frames, 'compaction')).toEqual([
      { type: 'compaction', phase: 'done', compaction: saved.compaction },
    ]);
    expect(ofType(frames, 'flash_save_completed')).toMatchObject([
      { tokensBefore: saved.tokensBefore, tokensAfter: saved.tokensAfter },
    ]);
    expect(ofType(frames, 'updated_elsewhere').flatMap(({ changed }) => changed)).toContain('settings');
    expect([frames[0].type, frames.at(-1).type]).toEqual(['ready', 'deleted']);
    expect(ws.frames).toEqual(JSON.parse(JSON.stringify(frames)));
  });

  it('resume from any frame, by cursor or by Last-Event-ID, and refuse a foreign cursor', async () => {
    const { url, session, as } = await node();
    const { cursor } = await session.updates();
    await session.append(turns(40));
    const all = follow(url, { cursor });
    await all.ready();
    const middle = ofType(all.frames, 'items')[33].cursor;
    const rest = follow(url, { cursor: middle });
    await rest.ready();
    expect([textsIn(all.frames).length, textsIn(rest.frames)]).toEqual([40, textsIn(all.frames).slice(34)]);

    const reader = (
      await as('ann').open('GET', `${EVENTS}?cursor=${cursor}`, undefined, { 'last-event-id': middle })
    ).body!.getReader();
    expect(Buffer.from((await reader.read()).value!).toString()).toBe(
      `id: ${middle}\nevent: ready\ndata: {"type":"ready","cursor":"${middle}"}\n\n`,
    );
    await reader.cancel();
    expect(await follow(url, { cursor: 'nonsense' }).ended).toMatchObject({
      code: 'invalid_option',
      status: 400,
    });
  });

  it('go on without a gap or a repeat when the node is replaced', async () => {
    const disk = newDisk('sqlite');
    onTestFinished(() => disk.remove());
    const writer = createTierline({ store: disk.open() });
    const session = await writer.session('chat', { owner: 'ann' });
    const first = await node({ store: disk.open() });
    const onDrop = vi.fn();
    const client = follow(first.url, { onDrop });
    await client.ready();
    await session.append(turns(5));
    await eventually(() => expect(textsIn(client.frames)).toHaveLength(5));
    await first.close();
    await session.append(turns(50, 5));
    await node({ store: disk.open() }, Number(new URL(first.url).port));
    await session.append(turns(5, 55));
    await eventually(() => expect(textsIn(client.frames)).toHaveLength(60));
    expect(textsIn(client.frames)).toEqual(turns(60).map(({ content }) => content));
    expect(onDrop).toHaveBeenCalled();
    await writer.close();
  });

  it('outlast a store that is down for a while', async () => {
    const disk = newDisk('memory');
    let [isDown, refused] = [false, 0];
    const down = () =>
      Promise.reject(new TierlineError('store_failed', `Failure ${++refused}.`, { fix: 'Wait.' }));
    const { url } = await node({
      store: intercept(disk.open(), (method, _, proceed) =>
        isDown && method === 'getSession' ? down() : proceed(),
      ),
    });
    const onDrop = vi.fn();
    const client = follow(url, { onDrop });
    await client.ready();
    isDown = true;
    await (await createTierline({ store: disk.open() }).session('chat', { owner: 'ann' })).append(
      user('Meanwhile'),
    );
    await eventually(() => expect(refused).toBeGreaterThan(0));
    isDown = false;
    await eventually(() => expect(textsIn(client.frames)).toEqual(['Meanwhile']));
    expect(onDrop).not.toHaveBeenCalled();
  });

  it.each(['SSE', 'WebSocket'])(
    'read no further than a stalled %s client has taken, and hold up nobody',
    async (kind) => {
      const disk = newDisk('memory');
      let read = 0;
      const store = intercept(disk.open(), (method, [, stream], proceed) => {
        if (method !== 'read' || stream !== 'item') return proceed();
        return proceed().then((records) => {
          read += records.length;
          return records;
        });
      });
      const { url, session } = await node({ store });
      const { cursor } = await session.updates();
      const filling = await createTierline({
        store: disk.open(),
        tokenizer: { name: 'letters', count: ({ length }) => length },
      }).session('chat', { owner: 'ann' });
      await filling.append(
        Array.from({ length: 800 }, () =>
          user([{ type: 'image', url: `data:image/png;base64,${'A'.repeat(100_000)}` }]),
        ),
      );
      const upgrade =
        kind === 'SSE'
          ? ''
          : 'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';
      const stalled = connect(Number(new URL(url).port), '127.0.0.1').pause();
      onTestFinished(() => void stalled.destroy());
      stalled.write(
        `GET ${EVENTS}?cursor=${cursor} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${await tokenFor('ann')}\r\n${upgrade}\r\n`,
      );
      await eventually(() => expect(read).toBeGreaterThan(32));

      await session.reset();
      const other = follow(url);
      await other.ready();
      for (let count = 1; count <= 20; count++) {
        await session.append(user('Hello'));
        await eventually(() => expect(textsIn(other.frames)).toHaveLength(count));
      }
      expect(read).toBeLessThan(400);
      stalled.resume();
      await eventually(() => expect(read).toBeGreaterThan(800));
    },
  );
});

describe('who gets live events', () => {
  it('is nobody without a good token of the owner, over WebSocket either', async () => {
    const { url } = await node();
    const tokens = [
      tokenFor('ann', { expiresIn: -60 }),
      tokenFor('ann', { secret: 'x'.repeat(40) }),
      tokenFor('bob'),
      tokenFor('ann'),
    ];
    const outcomes = [await socketTo(url + EVENTS).outcome, await socketTo(`${url}/v1/sessions`).outcome];
    for (const token of tokens)
      outcomes.push(
        await socketTo(`${url}${EVENTS}?owner=ann`, ['tierline', `bearer.${await token}`]).outcome,
      );
    expect(outcomes).toEqual([401, 404, 401, 401, 404, 101]);
    expect(await follow(url, { token: tokens[2], query: { owner: 'ann' } }).ended).toMatchObject({
      code: 'not_found',
    });
  });

  it("is no other site's page, where a cookie or loopback is the proof", async () => {
    const byCookie = await node({
      auth: (request) => (request.headers.get('cookie') === 'user=ann' ? 'ann' : undefined),
    });
    const outcome = (url, origin, protocols: string[] = []) =>
      socketTo(url + EVENTS, protocols, { origin, headers: { cookie: 'user=ann' } }).outcome;
    const other = 'http://elsewhere.test';
    expect([
      await outcome(byCookie.url, byCookie.url),
      await outcome(byCookie.url, other),
      await outcome(byCookie.url, other, ['tierline', 'bearer.x']),
    ]).toEqual([101, 403, 401]);
    expect(await outcome((await node({ auth: 'local' })).url, other)).toBe(403);
  });

  it('is a viewer only until the share ends', async () => {
    const { url, server, session } = await node();
    const { shares } = servicesOf(server)!;
    const member = { owner: 'ann', project: 'p', user: 'bob' };
    await shares.grant({ ...member, role: 'viewer' });
    const viewer = follow(url, { token: tokenFor('bob'), query: { owner: 'ann' } });
    await viewer.ready();
    await session.append(user('Shared'));
    await eventually(() => expect(textsIn(viewer.frames)).toEqual(['Shared']));
    await shares.revoke(member);
    await session.append(user('Private'));
    expect(await viewer.ended).toMatchObject({ code: 'not_found' });
    expect(textsIn(viewer.frames)).toEqual(['Shared']);
  });

  it('is checked again as time passes, and a client goes on with a renewed token', async () => {
    let good = 'first';
    const { url, session } = await node({
      auth: (request) => (request.headers.get('authorization') === `Bearer ${good}` ? 'ann' : undefined),
    });
    const [stale, renewing] = [follow(url, { token: 'first' }), follow(url, { token: () => good })];
    await Promise.all([stale.ready(), renewing.ready()]);
    good = 'second';
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 5000);
    onTestFinished(() => clock.mockRestore());
    await session.append(user('Later'));
    expect([await stale.ended, textsIn(stale.frames)]).toMatchObject([{ code: 'unauthorized' }, []]);
    await eventually(() => expect(textsIn(renewing.frames)).toEqual(['Later']));
  });

  it('is limited for each user, and a connection that closes frees its place', async () => {
    const { url, as } = await node({ limits: { liveConnections: 2 } });
    const [sse, ws] = [follow(url), socketTo(url + EVENTS, ['tierline', `bearer.${await tokenFor('ann')}`])];
    await Promise.all([sse.ready(), ws.outcome]);
    const refused = await as('ann').call('GET', EVENTS);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '5']);
    sse.stop.abort();
    ws.socket.terminate();
    await Promise.all([follow(url).ready(), follow(url).ready()]);
  });
});

describe.skipIf(!hasPostgres)('live events on PostgreSQL', () => {
  it("reach one node's clients from another node, with a worker's progress", async () => {
    const { postgresStore } = await import('@tierline/store-postgres');
    const database = await newDatabase();
    onTestFinished(() => database.drop());
    const [here, there] = [
      await node({ store: postgresStore(database.url) }),
      await node({ store: postgresStore(database.url) }),
    ];
    const summarizer = new ScriptedSummarizer().hold();
    const store = postgresStore(database.url);
    const worker = createTierline({ store, summarizer });
    onTestFinished(() => worker.close());
    publishProgress(worker, store.registry);
    const client = follow(here.url);
    await client.ready();

    await there.session.append(turns(100));
    const compacting = (await worker.session('chat', { owner: 'ann' })).compact();
    const phases = () => ofType(client.frames, 'compaction');
    await eventually(() => {
      summarizer.requests[0].onProgress(0.5);
      expect(phases()).toContainEqual({ type: 'compaction', phase: 'progress', fraction: 0.5 });
    });
    summarizer.release();
    await compacting;
    await eventually(() =>
      expect(phases().at(-1)).toMatchObject({ phase: 'done', compaction: { method: 'model' } }),
    );
    expect(textsIn(client.frames)).toHaveLength(100);
  });
});

it('refuses a port that is in use, or is none', async () => {
  const { url, server } = await node();
  for (const [port, words] of [
    [Number(new URL(url).port), /in use/],
    [70_000, /65535/],
  ] as const) {
    await expect(listen(server, { port })).rejects.toMatchObject({
      code: 'invalid_option',
      message: expect.stringMatching(words),
    });
  }
});
