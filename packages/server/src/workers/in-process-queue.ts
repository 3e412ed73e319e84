import type { JobQueue, QueuedJob } from '@tierline/core';
import { checkWholeNumbers, LONGEST_TIMER_MS } from './check-numbers.ts';

export interface InProcessQueueOptions {
  /** How often a job that failed is tried again. Default 5. */
  readonly retries?: number | undefined;
  /** The wait before the first retry, which then doubles. Default 2,000. */
  readonly retryDelayMs?: number | undefined;
  /** How long `close` waits for running jobs. Default 10,000. */
  readonly graceMs?: number | undefined;
}

type Run = (job: QueuedJob) => Promise<void>;
type Timer = ReturnType<typeof setTimeout>;

const idOf = (job: QueuedJob): string => ('key' in job ? `${job.kind} ${job.key}` : job.kind);

/**
 * A queue in memory, for a server that is its own worker. What waits in it ends with the process, and sessions
 * ask for that work again when they are next used.
 */
export function inProcessQueue(options: InProcessQueueOptions = {}): JobQueue {
  const { retries = 5, retryDelayMs = 2000, graceMs = 10_000 } = options;
  checkWholeNumbers({ retries, retryDelayMs, graceMs }, 0, LONGEST_TIMER_MS);
  const waiting = new Map<string, QueuedJob>();
  const running = new Map<string, Promise<void>>();
  const failed = new Map<string, { readonly count: number; readonly retry: Timer }>();
  const workers: { readonly run: Run; free: number }[] = [];
  let schedule: Timer | undefined;
  let closing: Promise<void> | undefined;

  function add(job: QueuedJob): void {
    if (closing) return;
    waiting.set(idOf(job), job);
    dispatch();
  }

  async function attempt(id: string, job: QueuedJob, run: Run): Promise<void> {
    const earlier = failed.get(id);
    clearTimeout(earlier?.retry);
    failed.delete(id);
    try {
      // Not before the job counts as running, since it may queue others.
      await Promise.resolve(job).then(run);
    } catch {
      // The worker has reported it.
      const count = earlier?.count ?? 0;
      if (closing || count >= retries) return;
      const retry = setTimeout(() => add(job), Math.min(LONGEST_TIMER_MS, retryDelayMs * 2 ** count));
      failed.set(id, { count: count + 1, retry: retry.unref() });
    }
  }

  function dispatch(): void {
    for (const [id, job] of waiting) {
      const worker = workers.find(({ free }) => free > 0);
      if (!worker) return;
      // It goes after its twin, which may have read the session too early.
      if (running.has(id)) continue;
      waiting.delete(id);
      worker.free--;
      const done = attempt(id, job, worker.run).then(() => {
        running.delete(id);
        worker.free++;
        dispatch();
      });
      running.set(id, done);
    }
  }

  async function close(): Promise<void> {
    waiting.clear();
    clearInterval(schedule);
    for (const { retry } of failed.values()) clearTimeout(retry);
    await new Promise((resolve) => {
      const grace = setTimeout(resolve, graceMs);
      void Promise.all(running.values()).then(() => resolve(clearTimeout(grace)));
    });
  }

  return {
    enqueue: async (job) => add(job),

    async scheduleRetention(everyMinutes) {
      if (closing) return;
      clearInterval(schedule);
      const queueRetention = (): void => add({ kind: 'retention' });
      schedule = setInterval(queueRetention, Math.min(LONGEST_TIMER_MS, everyMinutes * 60_000)).unref();
      // Or a process that never lives that long would never run it.
      queueRetention();
    },

    async work(run, { concurrency }) {
      workers.push({ run, free: concurrency });
      dispatch();
    },

    close() {
      closing ??= close();
      return closing;
    },
  };
}
