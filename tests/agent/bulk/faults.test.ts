import { memoryStore } from '@tierline/store-memory';
import { expect, it, vi } from 'vitest';
import { failure } from '../../api/chat.ts';
import { intercept, outage } from '../../support/stores.ts';
import { counting, isReduction, sent, setup, ticketsIn, upTo } from './setup.ts';
import { tickets } from './tickets.ts';

const answered = (calls) => sent(calls.filter(({ reply }) => reply));

it('reports a failing batch, keeps the others, and later redoes only it and the reductions above it', async () => {
  const script = (call) =>
    ticketsIn(call).includes(25) ? { fault: 'bad-request' as const } : counting(call, 60);
  const { behaviour, calls, run, texts } = await setup({ script });
  const records = tickets(200);
  const partial = await run({ records });
  const { first, last } = partial.failures[0]!;
  const lost = last - first + 1;
  expect(partial).toMatchObject({ status: 'partial', records: 200, failedRecords: lost });
  expect(partial.text).toContain(`Count=${200 - lost} `);
  expect(partial.digest).toContain(`${first} to ${last} (model_rejected)`);
  expect(partial.frames.filter(({ type }) => type === 'failure')).toMatchObject(partial.failures);
  await run({ records });
  expect(await texts()).toEqual([partial.digest]);

  behaviour.script = (call) => counting(call, 60);
  const before = calls.length;
  const whole = await run({ records });
  expect(whole).toMatchObject({ status: 'done', text: expect.stringContaining('Count=200 '), failures: [] });
  expect(sent(calls.slice(before))).toEqual(upTo(last).slice(first - 1));
  const redone = whole.frames.filter(({ type, reused }) => type === 'reduce' && !reused);
  expect(redone.map(({ level }) => level)).toEqual(upTo(redone.length));
  expect(await texts()).toEqual([partial.digest, whole.digest]);
});

it('reports a record that alone is over the budget, and takes it under a larger one', async () => {
  const { calls, run } = await setup();
  const records = tickets(30).with(11, `Ticket 12:${' long'.repeat(2000)}`);
  expect(await run({ records })).toMatchObject({
    status: 'partial',
    text: 'Count=29',
    failures: [{ first: 12, last: 12, error: failure('budget_too_small', /larger budget/) }],
  });
  expect(await run({ records, budget: 3000 })).toMatchObject({ status: 'done', text: 'Count=30' });
  expect(sent(calls)).toEqual(upTo(30));
});

it.each([
  ['server-error', 'model_outage', 5],
  ['wrong-key', 'model_auth', 1],
] as const)('stops early when every request meets %s', async (fault, code, count) => {
  const { calls, run, texts } = await setup({ script: () => ({ fault }) });
  expect(await run({ records: tickets(200), concurrency: 1 })).toMatchObject({
    status: 'failed',
    error: { code },
  });
  expect(calls).toHaveLength(count);
  expect(await run({ id: 'few', records: ['one'] })).toMatchObject({ status: 'failed', error: { code } });
  expect(await texts()).toEqual([]);
});

it('gets past five bad batches in a row on the next run', async () => {
  const script = (call) => (ticketsIn(call)[0]! <= 60 ? { fault: 'bad-request' as const } : counting(call));
  const { run } = await setup({ script });
  expect((await run({ records: tickets(100), concurrency: 1 })).status).toBe('failed');
  expect((await run({ records: tickets(100), concurrency: 1 })).status).toBe('partial');
});

it('waits as long as a rate limit asks', async () => {
  const script = (call) =>
    call.index < 2 ? { fault: 'rate-limit' as const, retryAfterSeconds: 1 } : counting(call);
  expect(await (await setup({ script })).run()).toMatchObject({ status: 'done', text: 'Count=60' });
});

it('fails when a reduction does, and then redoes no batch', async () => {
  const script = (call) => (isReduction(call) ? { fault: 'server-error' as const } : counting(call));
  const { behaviour, calls, run } = await setup({ script });
  expect(await run()).toMatchObject({ status: 'failed', records: 60, error: { code: 'model_outage' } });
  behaviour.script = (call) => counting(call);
  expect((await run()).text).toBe('Count=60');
  expect(sent(calls)).toEqual(upTo(60));
});

it('ends when the source throws, and keeps what was in flight', async () => {
  const { calls, run } = await setup();
  async function* records() {
    yield* tickets(40);
    throw new Error('The cursor is gone.');
  }
  const error = failure('invalid_option', /record 41: The cursor is gone/);
  expect(await run({ records: records() })).toMatchObject({ status: 'failed', error });
  expect(calls.length).toBeGreaterThan(2);
  expect((await run()).text).toBe('Count=60');
  expect(sent(calls)).toEqual(upTo(60));
});

it('cancels requests in flight, closes the source, and can go on', async () => {
  const script = (call) => (call.index < 2 ? counting(call) : { fault: 'hang' as const });
  const { behaviour, calls, start, run } = await setup({ script });
  const closed = vi.fn();
  function* records() {
    try {
      yield* tickets(60);
    } finally {
      closed();
    }
  }
  const job = await start({ records: records(), concurrency: 2 });
  await vi.waitUntil(() => calls.length === 4, { timeout: 60_000 });
  await expect(start()).rejects.toMatchObject(failure('conflict', /running already/));
  expect(await job.cancel()).toMatchObject({ status: 'cancelled', batches: 2 });
  await vi.waitUntil(() => calls[2]?.aborted && calls[3]?.aborted, { timeout: 60_000 });
  expect(closed).toHaveBeenCalledOnce();
  behaviour.script = (call) => counting(call);
  expect((await run()).text).toBe('Count=60');
  expect(answered(calls)).toEqual(upTo(60));
});

it('obeys a signal while the source hangs', async () => {
  const { run } = await setup();
  const controller = new AbortController();
  const next = () => new Promise<never>(() => controller.abort());
  const records = { [Symbol.asyncIterator]: () => ({ next }) };
  expect((await run({ records, signal: controller.signal })).status).toBe('cancelled');
});

it.each(['session', 'project'])('stops at the spending limit of the %s', async (scope) => {
  const { tierline, calls, run } = await setup({}, { spending: { [scope]: 0.018 } }, { project: 'shop' });
  const result = await run({ concurrency: 1 });
  expect(result).toMatchObject({
    status: 'limited',
    error: { code: 'spending_limit' },
    batches: calls.length,
  });
  expect(calls.length).toBeGreaterThan(1);
  expect((await tierline.costs({ project: 'shop' })).cost).toBeLessThan(0.018);
});

it.each([
  [/other records at/, tickets(60).with(33, 'Changed')],
  [/more than 59 records/, tickets(59)],
  [/only 60 records/, tickets(61)],
])('notices a job that was begun with %s', async (message, records) => {
  const { calls, start, run } = await setup();
  await run();
  const before = calls.length;
  expect(await run({ records })).toMatchObject({ status: 'failed', error: failure('conflict', message) });
  await expect(start({ instruction: 'Sort them.' })).rejects.toMatchObject(
    failure('conflict', /instruction/),
  );
  expect((await run()).text).toBe('Count=60');
  expect(calls).toHaveLength(before);
});

it('finishes once, whichever write the store starts to fail at', async () => {
  let left = Number.POSITIVE_INFINITY;
  const store = intercept(memoryStore(), (method, _, proceed) =>
    method === 'commit' && left-- <= 0 ? Promise.reject(outage()) : proceed(),
  );
  const { tierline, run } = await setup({}, { store });
  for (let writes = 1, status = ''; status !== 'done'; writes++) {
    const session = await tierline.session(`chat-${writes}`);
    const job = { session, records: tickets(15), concurrency: 1 };
    left = writes;
    ({ status } = await run(job));
    left = Number.POSITIVE_INFINITY;
    if (writes === 1) expect(status).toBe('failed');
    expect(await run(job)).toMatchObject({ status: 'done', text: 'Count=15', batches: 2 });
    expect(await session.memories.list()).toHaveLength(2);
    expect((await session.branches()).length).toBe(1);
    expect((await session.item((await run(job)).itemId!)).seq).toBe(1);
  }
}, 60_000);

it('names bad input', async () => {
  const { calls, start, run } = await setup();
  for (const bad of [
    { records: 'text' },
    { instruction: ' ' },
    { concurrency: 0 },
    { model: 'gpt-4o' },
    { x: 1 },
  ]) {
    const path = `options.${Object.keys(bad)[0]}`;
    await expect(start(bad as any)).rejects.toMatchObject({ code: 'invalid_option', facts: { path } });
  }
  for (const record of [undefined, 1n, new Map([[1, 2]])])
    expect((await run({ records: ['fine', record] })).error).toMatchObject(
      failure('invalid_option', /Record 2/),
    );
  const instruction = 'Count. '.repeat(1000);
  expect((await run({ instruction })).error).toMatchObject(failure('budget_too_small', /instruction/));
  expect(calls).toEqual([]);
  expect((await run()).status).toBe('done');
});

it('leaves no scratch session when its own is deleted meanwhile', async () => {
  const { tierline, session, behaviour, run } = await setup();
  let deleting: Promise<void> | undefined;
  behaviour.script = async (call) => {
    deleting ??= session.delete();
    await deleting;
    return counting(call);
  };
  expect(await run()).toMatchObject({ status: 'failed', error: { code: 'not_found' } });
  expect((await tierline.sessions({ archived: 'all' })).sessions).toEqual([]);
});
