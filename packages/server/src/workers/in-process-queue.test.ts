import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { inProcessQueue } from './in-process-queue.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const job = (key: string) => ({ kind: 'embedding', key }) as const;
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** Each job takes a second. */
async function working(options = {}, { concurrency = 2, fails = false } = {}) {
  const queue = inProcessQueue(options);
  const started: string[] = [];
  await queue.work(
    async (taken) => {
      started.push('key' in taken ? taken.key : taken.kind);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      if (fails) throw new Error('down');
    },
    { concurrency },
  );
  const add = async (keys: string) => {
    for (const key of keys) await queue.enqueue(job(key));
    await pass();
  };
  return { queue, add, started };
}

it('runs jobs in order, no more at once than it may', async () => {
  const { add, started } = await working();
  await add('abcde');
  expect(started.join('')).toBe('ab');
  await pass(1000);
  expect(started.join('')).toBe('abcd');
});

it('runs a job once more if it comes again while it runs, and holds up no other', async () => {
  const { add, started } = await working();
  await add('aaaab');
  expect(started.join('')).toBe('ab');
  await pass(10_000);
  expect(started.join('')).toBe('aba');
});

it('retries after growing waits, and then gives up', async () => {
  const { add, started } = await working({ retries: 2, retryDelayMs: 100 }, { fails: true });
  await add('a');
  const counts: number[] = [];
  for (const ms of [1099, 1, 1199, 1, 60_000]) counts.push(await pass(ms).then(() => started.length));
  expect(counts).toEqual([1, 2, 2, 3, 3]);
});

it('queues retention at once and then on one schedule', async () => {
  const { queue, started } = await working();
  await queue.scheduleRetention(1);
  await pass(2000);
  await queue.scheduleRetention(10);
  await pass(25 * 60_000);
  expect(started).toEqual(Array(4).fill('retention'));
});

it.each([
  [5000, 1000],
  [300, 300],
])('with a grace of %i ms, closes after %i, and starts nothing more', async (graceMs, expected) => {
  const { queue, add, started } = await working({ graceMs }, { concurrency: 1, fails: true });
  await add('ab');
  await queue.scheduleRetention(1);
  const closed = vi.fn();
  void queue.close().then(closed);
  await add('c');
  await pass(expected - 1);
  expect(closed).not.toHaveBeenCalled();
  await pass(1);
  expect(closed).toHaveBeenCalled();
  await pass(1000);
  expect([started, vi.getTimerCount()]).toEqual([['a'], 0]);
});

it('refuses a bad option', () => {
  expect(() => inProcessQueue({ graceMs: -1 })).toThrow(/graceMs is -1/);
});
