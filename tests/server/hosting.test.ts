import { type QueuedJob, TierlineError } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { sqliteStore } from '@tierline/store-sqlite';
import { Hono } from 'hono';
import { expect, onTestFinished, test } from 'vitest';
import { intercept, newDisk } from '../support/stores.ts';
import { tokenFor, useRig } from './harness.ts';
import { chatReply, chatRequest, newWorkspace, SHARED_WORD } from './workspace.ts';

test("it mounts in a host's app, whether or not that strips the prefix", async () => {
  const whole = useRig({ basePath: '/context' }).server;
  const app = new Hono()
    .all('/context/*', ({ req }) => whole.fetch(req.raw))
    .mount('/stripped', useRig().server.fetch);
  const headers = { authorization: `Bearer ${await tokenFor('alice')}` };
  for (const base of ['/context', '/stripped'])
    expect((await app.request(`${base}/v1/sessions`, { method: 'POST', headers })).status).toBe(201);
  expect(await (await app.request('/context/openapi.json')).json()).toMatchObject({
    servers: [{ url: '/context' }],
  });
});

test.each([true, false])('with encryption %s, the file holds the words or not', async (isEncrypted) => {
  const disk = newDisk('sqlite');
  onTestFinished(() => disk.remove());
  const encryption = {
    keys: { one: new Uint8Array(32).fill(7) },
    currentKey: 'one',
    indexKey: new Uint8Array(32).fill(8),
  };
  const rig = useRig({ store: disk.open(), encryption: isEncrypted ? encryption : undefined });
  await newWorkspace(rig);
  expect(
    (await rig.as('vera').call('POST', '/v1/sessions/chat/search?owner=alice', { query: 'harbour' })).text,
  ).toContain(SHARED_WORD);
  await rig.server.close();
  expect((await disk.contents()).includes(SHARED_WORD)).toBe(!isEncrypted);
});

test('a compaction in the background goes to the queue', async () => {
  const jobs: QueuedJob[] = [];
  const rig = useRig({ queue: { enqueue: async (job) => void jobs.push(job) } });
  await newWorkspace(rig);
  expect(await rig.as('alice').ok('POST', '/v1/sessions/chat/compact', { background: true })).toEqual({
    outcome: 'queued',
  });
  expect(jobs).toMatchObject([{ kind: 'compaction' }]);
});

test("a store's failure shows in the health check and the log, and its words reach no caller", async () => {
  const failure = new TierlineError('store_failed', 'No answer from /srv/chat.db.', {
    fix: 'Wait.',
    facts: { path: '/srv/chat.db' },
  });
  const rig = useRig({
    store: intercept(sqliteStore(':memory:'), (method, _, proceed) =>
      method === 'close' ? proceed() : Promise.reject(failure),
    ),
  });
  for (const path of ['/healthz', '/v1/sessions']) {
    const { status, text, headers, body } = await rig.as('alice').call('GET', path);
    expect([status, body.error.code, headers.get('retry-after')]).toEqual([503, 'store_failed', '1']);
    expect(text).not.toContain('/srv');
    expect(rig.logs.at(-1)?.error.message).toContain('/srv/chat.db');
  }
});

test("an unknown failure is logged without its words, which may be a user's", async () => {
  const rig = useRig({ auth: () => Promise.reject(new Error(`Bad\n    at ${SHARED_WORD}`)) });
  const { status, text } = await rig.as('alice').call('GET', '/v1/sessions');
  expect(status).toBe(500);
  expect(text + JSON.stringify(rig.logs)).not.toContain(SHARED_WORD);
  expect(text).not.toContain('.ts');
  expect(rig.logs.at(-1)?.error.frames[0]).toContain('hosting.test.ts');
});

test('a turn makes the same calls to the store as one through the library', async () => {
  const calls: string[] = [];
  const store = intercept(sqliteStore(':memory:'), (method, _, proceed) => {
    calls.push(method);
    return proceed();
  });
  const rig = useRig({ store });
  const alice = rig.as('alice');
  await alice.ok('POST', '/v1/sessions', { id: 'remote' });
  const local = await rig.server.tierline.session('local');
  const turns = {
    async remote(text: string) {
      const { pack } = await alice.ok('POST', '/v1/sessions/remote/prepare', chatRequest(text));
      expect(pack).not.toHaveProperty('items');
      await alice.ok('POST', '/v1/sessions/remote/record', chatReply(text));
    },
    async local(text: string) {
      await local.prepare(openaiChat, chatRequest(text).request as any, { history: 'new' });
      await local.record(openaiChat, chatReply(text).reply as any);
    },
  };
  const counted = [];
  for (const turn of Object.values(turns)) {
    await turn('One.');
    calls.length = 0;
    await turn('Two.');
    counted.push(calls.filter((method) => method !== 'touchWriter'));
  }
  expect(counted[0]).toContain('commit');
  expect(counted[0]).toEqual(counted[1]);
});

test('metrics count requests by pattern, and can be left out', async () => {
  const rig = useRig();
  await newWorkspace(rig);
  const text = await rig.withToken(undefined).ok('GET', '/metrics');
  expect(text).toMatch(/requests_total\{.*route="\/v1\/sessions\/:id\/record".*\} 2/);
  expect(text).not.toMatch(/alice|diary/);
  expect((await useRig({ metrics: false }).withToken(undefined).call('GET', '/metrics')).status).toBe(404);
});
