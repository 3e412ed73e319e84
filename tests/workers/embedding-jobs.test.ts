import { expect, it } from 'vitest';
import { byHand, FACT, openChat } from './rig.ts';

const items = [FACT, 'On herring.', 'On tides.'].map((content) => ({ role: 'user', content }) as const);

it('has the worker embed what the node logs, and the node only queries', async () => {
  const { session, node, worker, take, found } = await byHand();
  await session.append(items);
  expect(await found()).toEqual([]);
  const jobs = take('embedding');
  expect(jobs).toHaveLength(1);
  await worker.tierline.runJob(jobs[0]);
  expect((await found())[0]).toBe(FACT);
  expect([node.embedder.documents, take('embedding')]).toEqual([[], []]);
});

it('pays once for a job that a worker is given twice', async () => {
  const { session, worker, take } = await byHand();
  await session.append(items);
  const [job] = take('embedding');
  await Promise.all([job, job, job].map(worker.tierline.runJob));
  expect(worker.embedder.documents).toHaveLength(3);
});

it('stores one set of vectors when two workers have the job', async () => {
  const { session, worker, start, take, found } = await byHand();
  await session.append(items);
  const [job] = take('embedding');
  await Promise.all([worker, start()].map(({ tierline }) => tierline.runJob(job)));
  expect((await found()).filter((text) => text === FACT)).toHaveLength(1);
});

it('fails the job while the embedder is down, and does it on the retry', async () => {
  const { session, worker, take, found } = await byHand();
  await session.append(items);
  const [job] = take('embedding');
  worker.embedder.isDown = true;
  await expect(worker.tierline.runJob(job)).rejects.toMatchObject({ code: 'embedding_failed' });
  worker.embedder.isDown = false;
  await worker.tierline.runJob(job);
  expect((await found())[0]).toBe(FACT);
});

it('queues a lost job again, after a while or on another node', async () => {
  const { session, start, clock, take } = await byHand();
  await session.append(items);
  const lost = take('embedding');
  await session.status();
  expect(take('embedding')).toEqual([]);
  clock.now += 31_000;
  await session.status();
  expect(take('embedding')).toEqual(lost);
  await (await openChat(start())).found();
  expect(take('embedding')).toEqual(lost);
});

it("queues a project's lost job again when a session searches it", async () => {
  const { node, worker, clock, take, found } = await byHand({}, { project: 'p' });
  await node.tierline.project('p', { owner: 'ann' }).addFiles([{ path: 'a.txt', content: FACT }]);
  expect(take('embedding')).toHaveLength(1);
  clock.now += 31_000;
  await found();
  await found();
  const jobs = take('embedding');
  expect(jobs).toHaveLength(1);
  await worker.tierline.runJob(jobs[0]);
  expect(await found()).toEqual([FACT]);
});

it("queues what is new though the node's own embedder has just failed", async () => {
  const { session, node, take, found } = await byHand();
  await session.append(items);
  node.embedder.isDown = true;
  await found();
  expect(node.errors).toEqual(['embedding_failed']);
  take('embedding');
  await session.append(items);
  expect(take('embedding')).toHaveLength(1);
});

it('ignores a job for no session, and refuses what is no job', async () => {
  const { tierline } = (await byHand()).worker;
  await tierline.runJob({ kind: 'embedding', key: 'gone' });
  await expect(tierline.runJob({ kind: 'other' } as any)).rejects.toMatchObject({ code: 'invalid_option' });
});
