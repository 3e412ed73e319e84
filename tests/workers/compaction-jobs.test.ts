import { describe, expect, it } from 'vitest';
import { intercept } from '../support/stores.ts';
import { failures, ScriptedSummarizer } from '../support/summarizers.ts';
import { BUDGET, byHand, DUE, until } from './rig.ts';

async function dueByThreshold() {
  const rig = await byHand();
  await rig.send(DUE - 10);
  await rig.send(DUE);
  return { ...rig, job: rig.take('compaction')[0] };
}

async function askedFor() {
  const rig = await byHand();
  await rig.send(21);
  expect(await rig.session.compact({ background: true })).toEqual({ outcome: 'queued' });
  return { ...rig, job: rig.take('compaction')[0] };
}

type Rig = Awaited<ReturnType<typeof askedFor>>;

/** Resolves once the worker is in the middle of its model call. */
async function begin({ tierline, summarizer }: Rig['worker'], job: Rig['job']) {
  summarizer.hold();
  const done = tierline.runJob(job);
  await until(() => expect(summarizer.requests).toHaveLength(1));
  return { done };
}

async function expectBudgetKept({ send, node, methods }: Rig) {
  for (let count = DUE + 2; count < 60; count += 4)
    expect((await send(count)).pack.tokens).toBeLessThanOrEqual(BUDGET);
  expect(await methods()).toContain('rules');
  expect(node.summarizer.requests).toEqual([]);
}

describe.each([
  ['a summary that is due', dueByThreshold, 'ready'],
  ['a compaction in the background', askedFor, 'idle'],
])('%s', (_, setUp, stateAfter) => {
  it("is the worker's to write, and the node adopts it", async () => {
    const { node, worker, job, state, send, methods } = await setUp();
    expect(await state()).toBe('queued');
    const { done } = await begin(worker, job);
    expect(await state()).toBe('running');
    worker.summarizer.release();
    await done;
    expect(await state()).toBe(stateAfter);
    expect(JSON.stringify((await send(DUE + 2)).request)).toContain('Model digest number 1.');
    expect(await methods()).toEqual(['model']);
    expect([node.summarizer.requests, node.errors, worker.errors]).toEqual([[], [], []]);
  });

  it('is written once, though delivered twice to each of two workers, and again later', async () => {
    const { worker, start, job, send, methods } = await setUp();
    const workers = [worker, start()];
    const deliver = () => Promise.all([...workers, ...workers].map(({ tierline }) => tierline.runJob(job)));
    await deliver();
    await deliver();
    await send(DUE + 2);
    await deliver();
    expect(await methods()).toEqual(['model']);
    expect(workers.flatMap(({ summarizer }) => summarizer.requests)).toHaveLength(1);
  });

  it('breaks no budget when its job is lost', async () => {
    await expectBudgetKept(await setUp());
  });

  it('breaks no budget while its worker hangs, and the late summary is dropped', async () => {
    const rig = await setUp();
    const { done } = await begin(rig.worker, rig.job);
    await expectBudgetKept(rig);
    const before = await rig.methods();
    rig.worker.summarizer.release();
    await done;
    expect(JSON.stringify((await rig.send(59)).request)).not.toContain('Model digest');
    expect(await rig.methods()).toEqual(before);
  });

  it('is taken up by another worker after the first has died', async () => {
    const { disk, start, worker, job, clock, send, state, take, methods } = await setUp();
    let isDead = false;
    const doomed = start(
      intercept(disk.open(), (method, _, proceed) =>
        isDead && !['close', 'removeWriter'].includes(method) ? Promise.reject(new Error('dead')) : proceed(),
      ),
    );
    const { done } = await begin(doomed, job);
    isDead = true;
    doomed.summarizer.release();
    await expect(done).rejects.toMatchObject({ code: 'store_failed' });
    clock.now += 130_000;
    expect(await state()).toBe('idle');
    await worker.tierline.runJob(job);
    await send(DUE + 2);
    for (const again of take('compaction')) await worker.tierline.runJob(again);
    await send(DUE + 4);
    expect(await methods()).toEqual(['model']);
  });

  it("falls to the rules when the worker's summarizer fails", async () => {
    const { disk, start, job, send, methods } = await setUp();
    const worker = start(disk.open(), { summarizer: new ScriptedSummarizer(failures.throws) });
    await worker.tierline.runJob(job);
    await send(DUE + 2);
    expect([await methods(), worker.errors]).toEqual([['rules'], ['summary_failed']]);
  });

  it('calls no model for a session that has been deleted', async () => {
    const { session, worker, job } = await setUp();
    await session.delete();
    await worker.tierline.runJob(job);
    expect(worker.summarizer.requests).toEqual([]);
  });
});

it('queues a due summary once, and again when no worker took it in time', async () => {
  const { send, take, clock } = await dueByThreshold();
  await send(DUE + 1);
  expect(take('compaction')).toEqual([]);
  clock.now += 130_000;
  await send(DUE + 2);
  expect(take('compaction')).toHaveLength(1);
});

it('keeps the budget while the queue is down, and says so', async () => {
  const rig = await byHand({ embedder: undefined, enqueue: () => Promise.reject(new Error('down')) });
  await rig.send(DUE);
  expect(rig.node.errors).toEqual(['background_failed']);
  await expectBudgetKept(rig as Rig);
});

it('compacts when asked again while the worker is at it', async () => {
  const { session, worker, job, clock, take, methods, state } = await askedFor();
  const { done } = await begin(worker, job);
  clock.now += 1000;
  await session.compact({ background: true });
  const second = worker.tierline.runJob(take('compaction')[0]);
  worker.summarizer.release();
  await Promise.all([done, second]);
  expect([await methods(), await state()]).toEqual([['model'], 'idle']);
  expect(worker.summarizer.requests).toHaveLength(1);
});

it('keeps a request that is made in the same millisecond as the summary that is being written', async () => {
  const { session, worker, job, take, methods } = await dueByThreshold();
  const { done } = await begin(worker, job);
  await session.compact({ background: true, force: true });
  worker.summarizer.release();
  await done;
  await worker.tierline.runJob(take('compaction')[0]);
  expect(await methods()).toEqual(['model']);
});

it('keeps the cooldown after a compaction in the background', async () => {
  const { session, worker, job } = await askedFor();
  await worker.tierline.runJob(job);
  expect(await session.compact({ background: true })).toEqual({ outcome: 'cooldown', retryAfterMs: 30_000 });
});

it('compacts in the background without a queue', async () => {
  const { session, node, send, methods } = await byHand({ enqueue: undefined });
  await send(21);
  await session.compact({ background: true });
  await node.tierline.idle();
  expect(await methods()).toEqual(['model']);
});
