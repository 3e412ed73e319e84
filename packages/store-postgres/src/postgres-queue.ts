import { setTimeout as sleep } from 'node:timers/promises';
import { type JobQueue, type QueuedJob, TierlineError } from '@tierline/core';
import { Database, untilDone } from './database.ts';
import { closed, toStoreError } from './failures.ts';
import { JobTable, longestIntervalSeconds, type TakenJob } from './job-table.ts';
import {
  invalid,
  type PostgresQueueOptions,
  type QueueSettings,
  readQueueSettings,
  wholeNumber,
} from './settings.ts';
import { ignore } from './transaction.ts';

type Run = (job: QueuedJob) => Promise<void>;

const pollMs = 500;
const renewalsPerLease = 4;
const longestSchedulePauseMs = 60_000;
const closingWaitMs = 10_000;

class PostgresQueue implements JobQueue {
  readonly #settings: QueueSettings;
  readonly #database: Database;
  readonly #table = untilDone(() => JobTable.open(this.#database, this.#settings));
  /** Ends the taking of jobs. */
  readonly #stopping = new AbortController();
  /** Ends the leases of those that are still running. */
  readonly #stopped = new AbortController();
  readonly #workers: Promise<void>[] = [];
  #schedule: AbortController | undefined;
  #closing: Promise<void> | undefined;

  constructor(settings: QueueSettings) {
    this.#settings = settings;
    this.#database = new Database(settings);
  }

  enqueue(job: QueuedJob): Promise<void> {
    return this.#use((table) => table.add(job));
  }

  async scheduleRetention(everyMinutes: number): Promise<void> {
    const seconds = Math.ceil(everyMinutes * 60);
    if (!(seconds > 0 && seconds <= longestIntervalSeconds))
      throw invalid('everyMinutes', 'Use more than 0 minutes, and at most 31 days.');
    const offer = (): Promise<void> => this.#use((table) => table.add({ kind: 'retention' }, seconds));
    await offer();
    this.#schedule?.abort();
    this.#schedule = new AbortController();
    if (this.#closing) return;
    void this.#repeat(Math.min(seconds * 500, longestSchedulePauseMs), this.#schedule.signal, offer);
  }

  async work(run: Run, options: { readonly concurrency: number }): Promise<void> {
    const concurrency = wholeNumber('concurrency', options?.concurrency, 1);
    await this.#use(async (table) => {
      this.#workers.push(this.#work(table, run, concurrency));
    });
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    this.#stopping.abort();
    this.#schedule?.abort();
    const patience = sleep(closingWaitMs, undefined, { signal: this.#stopped.signal }).catch(ignore);
    await Promise.race([Promise.all(this.#workers), patience]);
    this.#stopped.abort();
    await this.#database.close();
  }

  async #use(task: (table: JobTable) => Promise<void>): Promise<void> {
    if (this.#stopped.signal.aborted) throw closed('queue');
    try {
      await this.#database.track(this.#table().then(task));
    } catch (error) {
      throw toStoreError(error);
    }
  }

  async #work(table: JobTable, run: Run, concurrency: number): Promise<void> {
    const running = new Map<TakenJob, Promise<void>>();
    const { signal } = this.#stopping;
    const renewalMs = this.#settings.leaseMs / renewalsPerLease;
    void this.#repeat(renewalMs, this.#stopped.signal, async () => {
      if (running.size > 0) await table.renew(Array.from(running.keys(), ({ id }) => id));
      await table.maintain();
    });
    const take = this.#reporting(() => table.take(concurrency - running.size));
    while (!signal.aborted) {
      for (const job of (await take()) ?? []) {
        running.set(
          job,
          this.#perform(table, run, job).finally(() => running.delete(job)),
        );
      }
      if (running.size >= concurrency) await Promise.race(running.values());
      else await sleep(pollMs, undefined, { signal }).catch(ignore);
    }
    await Promise.all(running.values());
  }

  async #perform(table: JobTable, run: Run, job: TakenJob): Promise<void> {
    let isDone = true;
    try {
      await run(job.data);
    } catch (error) {
      isDone = false;
      const reason = TierlineError.is(error) ? error.code : 'error';
      this.#settings.logger.warn({ kind: job.data.kind, reason }, 'A job failed.');
    }
    // If this is not recorded, the lease runs out and the job runs again.
    if (!this.#stopped.signal.aborted)
      await this.#reporting(() => (isDone ? table.finish(job) : table.retryLater(job)))();
  }

  async #repeat(everyMs: number, signal: AbortSignal, task: () => Promise<void>): Promise<void> {
    const attempt = this.#reporting(task);
    while (await sleep(everyMs, true, { signal, ref: false }).catch(ignore)) await attempt();
  }

  /** The task, made to log the first of a series of failures and not to reject. */
  #reporting<Result>(task: () => Promise<Result>): () => Promise<Result | undefined> {
    let isFailing = false;
    return async () => {
      try {
        const result = await this.#database.track(task());
        isFailing = false;
        return result;
      } catch (error) {
        if (!isFailing)
          this.#settings.logger.warn({ reason: toStoreError(error).message }, 'The job queue failed.');
        isFailing = true;
        return undefined;
      }
    };
  }
}

/**
 * A job queue on pg-boss. It connects, and creates or migrates its tables, on first use.
 * A bad URL or option throws `invalid_option` at once.
 */
export function postgresQueue(url: string, options?: PostgresQueueOptions): JobQueue {
  return new PostgresQueue(readQueueSettings(url, options));
}
