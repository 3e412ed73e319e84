import { type ClientOptions, createClient, TierlineClientError } from '@tierline/client';
import { TierlineError } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { listen } from '@tierline/server';
import { expect, expectTypeOf, onTestFinished, test } from 'vitest';
import { tokenFor, useRig } from './harness.ts';

async function setUp(options?: Parameters<typeof useRig>[0]) {
  const rig = useRig({ basePath: '/context', ...options });
  const { url, close } = await listen(rig.server, { graceMs: 100 });
  onTestFinished(close);
  const as = (user: string, more?: Partial<ClientOptions>) =>
    createClient({ url: `${url}/context/`, token: () => tokenFor(user), ...more });
  return { rig, as, alice: as('alice') };
}

async function all<Value>(values: AsyncIterable<Value>): Promise<Value[]> {
  const found = [];
  for await (const value of values) found.push(value);
  return found;
}

const say = (content: string) => ({ role: 'user' as const, content });
const ask = (content: string) => ({ model: 'claude-sonnet-4-5', max_tokens: 100, messages: [say(content)] });
const WHEN = '2020-01-02T03:04:05.000Z';
const reply: any = {
  role: 'assistant',
  type: 'message',
  model: 'claude-sonnet-4-5',
  stop_reason: 'tool_use',
  content: [{ type: 'tool_use', id: 'toolu_1', name: 'book', input: { createdAt: WHEN } }],
  usage: { input_tokens: 20, output_tokens: 5 },
};

test("what it reads equals what the library reads, and a provider's JSON keeps its strings", async () => {
  const { rig, alice } = await setUp();
  const remote = await alice.createSession({ id: 'a/b é', agent: 'planner', project: 'p' });
  await remote.append(
    Array.from({ length: 250 }, (_, at) => ({
      ...say(`Harbour ${at} is a long way off.`),
      createdAt: new Date(at),
    })),
  );
  const request = { ...ask('Book it.'), metadata: { user_id: 'u', at: WHEN } };
  const prepared = await remote.prepare(anthropicMessages, request, { history: 'new' });
  expectTypeOf(prepared.request).toEqualTypeOf<typeof request>();
  expect(prepared.request.metadata.at).toBe(WHEN);
  const { id: packId } = prepared.pack;
  await remote.recordDraft(anthropicMessages, reply, { pack: prepared.pack });
  const { id: itemId } = await remote.record(anthropicMessages, reply, { pack: prepared.pack });
  await remote.pin(prepared.added[0]!.id);
  await remote.memories.add('Likes harbours.');
  const { checkpoint } = await remote.flashSave('before');

  const { tierline } = rig.server;
  const local = (await tierline.findSession('a/b é', { owner: 'alice', agent: 'planner' }))!;
  const reads = (session: typeof remote | typeof local) =>
    Promise.all([
      session.info(),
      all(session.items()),
      all(session.items({ after: 3, before: 240, newestFirst: true })),
      session.item(itemId),
      session.siblings(itemId),
      session.branches(),
      session.history(anthropicMessages),
      session.status(),
      session.checkpoints(),
      session.getCheckpoint(checkpoint.id),
      session.compactions(),
      session.compactionStatus(),
      session.recovery(),
      session.memories.list(),
      session.costs(),
      all(session.charges()),
      session.search('harbour 7').then((hits) => hits.map(({ item }) => item)),
      all(session.export()).then((pieces) => pieces.join('')),
    ]);
  expect(await reads(remote)).toEqual(await reads(local));
  expect(await remote.getPack(packId)).toEqual(await tierline.pack(packId));
  expect(await all(remote.packs())).toEqual([prepared.pack]);
  expect(await remote.replay(packId)).toEqual(prepared.request);
  expect(await remote.explain(packId, itemId)).toEqual(await tierline.explain(packId, itemId));
  expect(await remote.diff(packId, packId)).toEqual(await tierline.diff(packId, packId));
  expect(await alice.costs()).toEqual(await tierline.costs({ owner: 'alice' }));
});

test('a session is changed, forked, restored and removed', async () => {
  const { alice } = await setUp();
  const session = await alice.createSession();
  const [first] = await session.append(say('one'));
  const { id } = await session.checkpoint('one');
  expect((await session.keepCheckpoint(id)).keep).toBe(true);
  await session.reset();
  const { undo } = await session.restore(id);
  await session.deleteCheckpoint(undo.id);
  expect((await session.command('/save-progress'))?.ok).toBe(true);
  expect(await session.command('hello')).toBeUndefined();
  expect(await session.runTool({ name: 'weather', input: {} })).toBeUndefined();
  await session.prepare('anthropic-messages', ask('two'), { history: 'new' });
  expect(await session.recordError(anthropicMessages, new Error('prompt is too long: 9 tokens > 8'))).toBe(
    true,
  );

  const fork = await session.fork({ id: 'fork' });
  await fork.rename('Other');
  await (await session.newFromTask({ id: 'task' })).archive();
  expect((await all(alice.allSessions({ limit: 1 }))).map(({ name }) => name).sort()).toEqual(
    [session.id, 'Other'].sort(),
  );
  expect((await alice.sessions({ archived: true })).sessions).toMatchObject([{ id: 'task' }]);
  await session.erase(first!.id);
  expect((await all(fork.items()))[0]?.erased).toBe(true);
  await session.delete();
  const error = await session.info().catch((thrown) => thrown);
  expect([TierlineError.is(error, 'not_found'), TierlineClientError.is(error, 'not_found')]).toEqual([
    true,
    true,
  ]);
  expect(error).toMatchObject({
    status: 404,
    facts: { kind: 'session' },
    message: expect.stringContaining(error.fix),
  });
});

test('a project takes files, is shared, and moves to another server', async () => {
  const { alice, as } = await setUp();
  const project = alice.project('docs');
  const { added, skipped } = await project.addFiles([
    { path: 'a b/é.md', content: Buffer.from('\ufeffThe harbour.', 'utf16le') },
    { path: 'logo.png', content: Uint8Array.of(137, 80, 78, 71, 0, 0, 0, 13) },
    { path: 'old.md', content: 'Old.' },
  ]);
  expect([added, skipped.map(({ path }) => path)]).toEqual([['a b/é.md', 'old.md'], ['logo.png']]);
  expect(await project.removeFiles('old.md')).toEqual(['old.md']);
  await project.setRetention({ maxAgeMs: 5 });
  await project.share('auth0|bob', 'editor');
  expect(await project.members()).toEqual([{ user: 'auth0|bob', role: 'editor' }]);

  const bob = as('auth0|bob');
  const [share] = await bob.sharedProjects();
  const shared = bob.project(share!.id, { owner: share!.owner });
  expect(await shared.info()).toMatchObject({ role: 'editor', retention: { maxAgeMs: 5 } });
  expect(await shared.readFile('a b/é.md')).toBe('The harbour.');
  expect((await shared.search('harbour'))[0]?.item.path).toBe('a b/é.md');
  const session = await bob.createSession({ owner: 'alice', project: 'docs' });
  await session.pinFile('a b/é.md');
  expect(await session.pinnedFiles()).toEqual(['a b/é.md']);
  await project.unshare('auth0|bob');
  expect((await all(alice.audit()))[0]).toMatchObject({ action: 'removeMember', at: expect.any(Date) });

  const elsewhere = (await setUp()).alice;
  await elsewhere.import(new Blob(await all(project.export())).stream());
  expect(await elsewhere.project('docs').files()).toEqual(await project.files());
});

test('an append whose answer is lost is sent again and logged once, and a reset is not sent again', async () => {
  const { alice, as } = await setUp();
  await alice.createSession({ id: 'a' });
  let sent = 0;
  const flaky = as('alice', {
    async fetch(url, init) {
      const response = await fetch(url, init);
      if (++sent === 3) return response;
      await response.arrayBuffer();
      if (sent === 2) return new Response('Bad Gateway', { status: 502 });
      throw new TypeError('fetch failed');
    },
  }).session('a');
  expect(await flaky.append(say('once'))).toEqual(await all(alice.session('a').items()));
  await expect(flaky.reset()).rejects.toMatchObject({ code: 'network' });
  expect(sent).toBe(4);
});

test.each(['null', '7', '"ok"', '<html>'])(
  "another server's answer of %s is a network error",
  async (body) => {
    const client = createClient({
      url: 'http://127.0.0.1',
      retries: 0,
      fetch: async () => new Response(body),
    });
    await expect(all(client.session('a').items())).rejects.toMatchObject({ code: 'network' });
  },
);

test("mistakes, aborts and long waits are the caller's to handle", async () => {
  const { alice, as } = await setUp({ rateLimit: { requests: 1 }, engine: { now: () => 60_000 } });
  expect(() => createClient({ url: 'localhost:80' })).toThrow(TierlineClientError);
  expect(() => alice.session('..')).toThrow(TierlineClientError);
  await expect(as('alice', { signal: AbortSignal.abort() }).costs()).rejects.toMatchObject({
    code: 'aborted',
  });
  await expect(as('alice', { token: 'stale' }).costs()).rejects.toMatchObject({ code: 'unauthorized' });
  await alice.costs();
  await expect(alice.costs()).rejects.toMatchObject({
    code: 'rate_limited',
    facts: { retryAfterMs: 60_000 },
  });
});
