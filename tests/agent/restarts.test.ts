import Anthropic from '@anthropic-ai/sdk';
import { createAgent } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { anthropicModel } from '@tierline/providers/anthropic';
import { memoryStore } from '@tierline/store-memory';
import { expect, it, onTestFinished, vi } from 'vitest';
import { failure } from '../api/chat.ts';
import { CLAUDE, KEY } from '../router/rig.ts';
import { startMock } from '../support/mock/server.ts';
import { collect } from '../support/prompt.ts';
import { intercept, outage } from '../support/stores.ts';
import { calls, tool, untilAborted } from './loop-rig.ts';

const quiet = { debug() {}, info() {}, warn() {}, error() {} };

/** Processes on one store. The model's answer depends only on how many it has given in that conversation. */
async function site(script) {
  const mock = await startMock({
    script: ({ body }: any) =>
      script[body.messages.filter(({ role }) => role === 'assistant').length] ?? { text: 'Finished' },
  });
  onTestFinished(() => mock.close());
  const model = anthropicModel(new Anthropic({ apiKey: KEY, baseURL: mock.url, maxRetries: 0 }), CLAUDE);
  const clock = { now: 1e12 };
  const start = async (store, tools, options = {}) => {
    const tierline = createTierline({
      store: intercept(store, async (method, _, proceed) => (method === 'close' ? undefined : proceed())),
      now: () => clock.now,
      logger: quiet,
      ...options,
    });
    const agent = createAgent({ tierline, model, tools });
    onTestFinished(() => agent.close({ graceMs: 0 }).then(() => tierline.close()));
    return { tierline, agent, session: await tierline.session('chat') };
  };
  return {
    mock,
    start,
    lapse: () => {
      clock.now += 60_000;
    },
  };
}

/** Approves all but a repeat, until the task is over or its process dead. */
async function see({ agent, session }: any) {
  for (;;) {
    const run = await agent.getRun(session);
    const [approval] = run?.approvals ?? [];
    if (run?.status === 'done') return run;
    const next = !run
      ? agent.task(session, 'Settle up')
      : approval
        ? agent[approval.kind === 'retry' ? 'reject' : 'approve'](session, approval.id)
        : agent.resume(session);
    await (await next).done;
  }
}

it.each(['before', 'after'])('finishes once when the process ends %s any one commit', async (moment) => {
  const { start, lapse, mock } = await site([
    calls(['look']),
    { text: 'The plan' },
    calls(['pay'], ['put'], ['look']),
    calls(['mail']),
  ]);
  let unknowns = 0;
  for (let fatal = 2; ; fatal++) {
    const effects: string[] = [];
    const keys = new Set();
    const tools = [
      tool('look', () => 'Seen', { readOnly: true }),
      tool('pay', () => effects.push('pay'), { needsApproval: true }),
      tool('mail', () => effects.push('mail')),
      tool('put', (_, { key }) => keys.add(key).size, { idempotent: true }),
    ];
    const store = memoryStore();
    let commits = 0;
    const dying = intercept(store, async (method, _, proceed) => {
      if (commits >= fatal) throw outage();
      if (method !== 'commit' || ++commits < fatal) return proceed();
      if (moment === 'after') await proceed();
      throw outage();
    });
    await see(await start(dying, tools)).catch(() => {});
    if (commits < fatal) {
      expect(fatal).toBeGreaterThan(25);
      break;
    }
    lapse();
    const next = await start(store, tools);
    const run = await see(next);
    const items = await collect(next.session.items());
    const unknown = items.filter(({ text }) => text.includes('may or may not')).length;
    unknowns += unknown;
    expect(items.map(({ role }) => role[0]).join(''), `commit ${fatal}`).toBe('uatauatata');
    expect([run.id, run.steps, keys.size, new Set(effects).size]).toEqual(['1', 5, 1, effects.length]);
    expect(effects.length + unknown).toBeGreaterThanOrEqual(2);
    expect(run.cost).toBeCloseTo((await next.session.costs()).cost, 9);
  }
  expect(unknowns).toBeGreaterThan(0);
  expect(mock.calls.flatMap(({ rejected }) => rejected ?? [])).toEqual([]);
});

it('asks before it repeats what may have happened, also when the model tries again', async () => {
  const { start } = await site([
    calls(['mail', { to: 'Ann' }]),
    calls(['mail', { to: 'Ann' }], ['mail', { to: 'Bob' }]),
  ]);
  const store = memoryStore();
  const first = await start(store, [tool('mail', untilAborted)]);
  const run = await first.agent.run(first.session, 'Go');
  for await (const frame of run) if (frame.type === 'tool') break;
  await first.agent.close({ graceMs: 0 });
  expect(await run.done).toMatchObject({ status: 'interrupted' });
  await expect(first.agent.run(first.session, 'More')).rejects.toMatchObject({ code: 'closed' });

  const sent: string[] = [];
  const { agent, session, tierline } = await start(store, [tool('mail', ({ to }) => sent.push(to))]);
  await tierline.session('idle');
  await expect(agent.run(session, 'More')).rejects.toMatchObject(failure('conflict', /Resume it/));
  const resumed = await agent.resumeAll();
  expect(resumed).toHaveLength(1);
  const [retry] = (await resumed[0]!.done).approvals;
  expect([retry, sent]).toMatchObject([{ kind: 'retry' }, []]);
  const [again] = (await (await agent.reject(session, retry!.id)).done).approvals;
  expect([again, sent]).toMatchObject([{ kind: 'retry', call: { input: { to: 'Ann' } } }, ['Bob']]);
  expect(await (await agent.approve(session, again!.id)).done).toMatchObject({ status: 'done' });
  expect(sent).toEqual(['Bob', 'Ann']);
});

it('lets a tool finish at a close, and does not run it again', async () => {
  const { start } = await site([calls(['mail'])]);
  const [store, mail] = [
    memoryStore(),
    vi.fn(() => new Promise((resolve) => setTimeout(resolve, 30, 'Sent'))),
  ];
  const first = await start(store, [tool('mail', mail)]);
  for await (const frame of await first.agent.run(first.session, 'Go')) if (frame.type === 'tool') break;
  await first.agent.close();
  const { agent, session } = await start(store, [tool('mail', mail)]);
  await (await agent.resume(session))?.done;
  expect([(await agent.getRun(session))!.status, mail.mock.calls.length]).toEqual(['done', 1]);
});

it("leaves a live process's run alone, and cancels it from afar", async () => {
  const { start } = await site([calls(['wait'])]);
  const [store, tools] = [memoryStore(), [tool('wait', untilAborted)]];
  const [first, second] = [await start(store, tools), await start(store, tools)];
  const run = await first.agent.run(first.session, 'Go');
  for await (const frame of run) if (frame.type === 'tool') break;
  expect(await second.agent.resume(second.session)).toBeUndefined();
  await second.agent.cancel(second.session);
  expect(await run.done).toMatchObject({ status: 'cancelled' });
});

it('lets one of two processes resume, and shuts out the one that was taken for dead', async () => {
  const { start, lapse } = await site([calls(['look']), calls(['mail'])]);
  const [store, mail] = [memoryStore(), vi.fn()];
  let thaw = (_: string) => {};
  const frozen = await start(store, [
    tool(
      'look',
      () =>
        new Promise((resolve) => {
          thaw = resolve;
        }),
      { readOnly: true },
    ),
    tool('mail', mail),
  ]);
  const old = await frozen.agent.run(frozen.session, 'Go');
  for await (const frame of old) if (frame.type === 'tool') break;
  lapse();
  const tools = [tool('look', () => 'Seen', { readOnly: true }), tool('mail', mail)];
  const others = [await start(store, tools), await start(store, tools)];
  const resumed = (await Promise.all(others.map(({ agent, session }) => agent.resume(session)))).filter(
    Boolean,
  );
  expect(await Promise.all(resumed.map((run) => run!.done))).toMatchObject([{ status: 'done' }]);
  const log = await collect(frozen.session.items());
  thaw('Late');
  expect(await old.done).toMatchObject({ status: 'interrupted', error: { code: 'conflict' } });
  expect(mail).toHaveBeenCalledTimes(1);
  expect(await collect(frozen.session.items())).toEqual(log);
});

it("answers a call whose result is past the store's limit with an error", async () => {
  const { start } = await site([calls(['big'], ['small'])]);
  const tools = [tool('big', () => 'x'.repeat(50_000)), tool('small', () => 'Fine')];
  const { agent, session } = await start(memoryStore(), tools, { limits: { itemBytes: 20_000 } });
  expect(await (await agent.run(session, 'Go')).done).toMatchObject({ status: 'done' });
  expect((await collect(session.items()))[2]!.text).toMatch(/too large.*\nFine$/);
});

it('lets another process go on after an outage, without running a call that was cut off', async () => {
  const { start } = await site([{ ...calls(['mail', { to: 'An' }]), truncated: true }]);
  const [store, mail] = [memoryStore(), vi.fn()];
  let state = 'before';
  const failing = intercept(store, async (method, args, proceed) => {
    if (state === 'down') throw outage();
    if (
      state === 'before' &&
      method === 'commit' &&
      args[1].records.some(({ stream }) => stream === 'charge')
    )
      state = 'down';
    return proceed();
  });
  const [first, second] = [
    await start(failing, [tool('mail', mail)]),
    await start(store, [tool('mail', mail)]),
  ];
  expect(await (await first.agent.run(first.session, 'Go')).done).toMatchObject({
    status: 'interrupted',
    error: { code: 'store_failed' },
  });
  expect(await second.agent.getRun(second.session)).toMatchObject({ status: 'running' });
  state = 'up';
  const run = await vi.waitUntil(() => second.agent.resume(second.session), { timeout: 30_000 });
  expect([await run.done, mail.mock.calls]).toMatchObject([{ status: 'done' }, []]);
  expect((await collect(second.session.items()))[1]).toMatchObject({ truncated: true });
});

it('keeps a cancel whose process ends before the run does', async () => {
  const { start, lapse } = await site([calls(['wait']), calls(['mail'])]);
  const [store, mail] = [memoryStore(), vi.fn()];
  let isDead = false;
  const dying = intercept(store, async (method, args, proceed) => {
    if (isDead) throw outage();
    isDead = method === 'commit' && args[1].records.some(({ payload }) => payload.includes('cancel/1'));
    return proceed();
  });
  const tools = [tool('wait', () => new Promise(() => {}), { readOnly: true }), tool('mail', mail)];
  const first = await start(dying, tools);
  for await (const frame of await first.agent.run(first.session, 'Go')) if (frame.type === 'tool') break;
  expect(await first.agent.cancel(first.session)).toMatchObject({ status: 'interrupted' });
  lapse();
  const [run] = await (await start(store, tools)).agent.resumeAll();
  expect([await run!.done, mail.mock.calls]).toMatchObject([{ status: 'cancelled' }, []]);
});

it('resumes the other sessions when one is damaged, and says which', async () => {
  const { start, lapse } = await site([calls(['look'])]);
  const store = memoryStore();
  const first = await start(store, [tool('look', untilAborted, { readOnly: true })]);
  for await (const frame of await first.agent.run(first.session, 'Go')) if (frame.type === 'tool') break;
  await first.agent.close({ graceMs: 0 });
  lapse();
  // The newest are listed first.
  for (const id of ['a', 'z'])
    await (await first.tierline.session(id)).journal.write([{ key: 'runs', value: 'many' }]);

  const complaints = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => complaints.mockRestore());
  const runs = await (await start(store, [tool('look', () => 'Seen', { readOnly: true })])).agent.resumeAll();
  expect(await Promise.all(runs.map(({ done }) => done))).toMatchObject([{ status: 'done' }]);
  expect(complaints.mock.calls.map(([line, { code }]) => [/"(.)"/.exec(line)?.[1], code]).sort()).toEqual([
    ['a', 'export_damaged'],
    ['z', 'export_damaged'],
  ]);
});
