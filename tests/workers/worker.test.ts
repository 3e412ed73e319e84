import type { JobQueue, Store } from '@tierline/core';
import { createMetrics } from '@tierline/metrics';
import { createWorker, inProcessQueue } from '@tierline/server';
import { postgresQueue, postgresStore } from '@tierline/store-postgres';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scrape } from '../metrics/scrape.ts';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import { newDisk } from '../support/stores.ts';
import { capturedLog, DUE, FACT, openChat, startEngine, until } from './rig.ts';

interface Backend {
  store(): Store;
  queue(): JobQueue;
}

async function inProcess(): Promise<Backend> {
  const disk = newDisk('sqlite');
  onTestFinished(disk.remove);
  const queue = inProcessQueue({ retryDelayMs: 20, retries: 20 });
  return { store: disk.open, queue: () => queue };
}

async function onPostgres(): Promise<Backend> {
  const { url, drop } = await newDatabase();
  onTestFinished(drop);
  const logger = { warn: () => undefined };
  return { store: () => postgresStore(url), queue: () => postgresQueue(url, { logger }) };
}

async function deploy(open: () => Promise<Backend>) {
  const backend = await open();
  const nodeQueue = backend.queue();
  onTestFinished(() => nodeQueue.close());
  const node = startEngine(backend.store(), { enqueue: (job) => nodeQueue.enqueue(job) });
  const { lines, logger } = capturedLog();
  const metrics = createMetrics();
  const addWorker = (engineOptions = {}, options = {}) => {
    const queue = backend.queue();
    const engine = startEngine(backend.store(), { enqueue: (job) => queue.enqueue(job), ...engineOptions });
    const worker = createWorker({ tierline: engine.tierline, queue, logger, metrics, ...options });
    onTestFinished(worker.stop);
    return { ...engine, ...worker };
  };
  const jobs = async (labels) => (await scrape(metrics)).sum('tierline_jobs_total', labels);
  return { node, addWorker, lines, jobs, ...(await openChat(node)) };
}

describe.each([
  ['in process', inProcess],
  ['on pg-boss', onPostgres],
])('workers %s', (_, open) => {
  const it = test.skipIf(open === onPostgres && !hasPostgres);

  it('write the summaries and the embeddings of a node, and log no content', async () => {
    const { node, addWorker, session, send, state, methods, found, lines, jobs } = await deploy(open);
    const workers = [addWorker(), addWorker()];
    await send(DUE);
    await session.memories.add(FACT);
    await Promise.all(workers.map(({ start }) => start()));
    await until(async () => expect(await state()).toBe('ready'));
    await until(async () => expect((await found())[0]).toBe(FACT));
    await send(DUE + 2);
    await Promise.all(workers.map(({ stop }) => stop()));

    expect(await methods()).toEqual(['model']);
    expect([node.summarizer.requests, node.embedder.documents]).toEqual([[], []]);
    expect(workers.flatMap(({ summarizer }) => summarizer.requests)).toHaveLength(1);
    expect([await jobs({ kind: 'compaction' }), await jobs({ outcome: 'failed' })]).toEqual([1, 0]);
    expect(lines).toContainEqual(expect.objectContaining({ msg: 'job done', kind: 'compaction' }));
    expect(JSON.stringify(lines)).not.toMatch(/brass|the talk|digest/);
  });

  it('retry a job that failed, and log its code without its message', async () => {
    const { addWorker, session, found, lines, jobs } = await deploy(open);
    const worker = addWorker();
    worker.embedder.isDown = true;
    await worker.start();
    await session.append({ role: 'user', content: FACT });
    await until(async () => expect(await jobs({ outcome: 'failed' })).toBeGreaterThan(0));
    worker.embedder.isDown = false;
    await until(() => expect(worker.embedder.documents).toHaveLength(1));
    await until(async () => expect(await found()).toEqual([FACT]));
    expect(lines.find(({ msg }) => msg === 'job failed')).toMatchObject({
      code: 'embedding_failed',
      cause: { status: 503 },
    });
    expect(JSON.stringify(lines)).not.toContain('brass');
  });

  it("apply every owner's retention", async () => {
    const { node, addWorker, lines } = await deploy(open);
    const { tierline } = node;
    for (const owner of ['ann', 'bob']) {
      await tierline.session('old', { owner, project: 'brief' });
      await tierline.project('brief', { owner }).setRetention({ maxAgeMs: 60_000 });
    }
    await addWorker({ now: () => Date.now() + 120_000 }).start();
    await until(() => expect(lines).toContainEqual(expect.objectContaining({ deleted: 2 })));
    expect((await tierline.sessions({ owner: 'ann' })).sessions.map(({ id }) => id)).toEqual(['chat']);
  });

  it('finish the job in hand when they stop', async () => {
    const { addWorker, session, send, methods } = await deploy(open);
    const worker = addWorker();
    worker.summarizer.hold();
    await worker.start();
    await send(21);
    await session.compact({ background: true });
    await until(() => expect(worker.summarizer.requests).toHaveLength(1));
    const stopped = worker.stop().then(worker.tierline.close);
    setTimeout(() => worker.summarizer.release(), 50);
    await stopped;
    expect(await methods()).toEqual(['model']);
    await expect(worker.start()).rejects.toMatchObject({ code: 'closed' });
  });
});

test.each([{ concurrency: 0 }, { concurrency: '2' }, { retentionMinutes: 0.5 }, { queue: undefined }])(
  'refuses %o',
  async (options) => {
    const { addWorker } = await deploy(inProcess);
    expect(() => addWorker({}, options)).toThrow(expect.objectContaining({ code: 'invalid_option' }));
  },
);
