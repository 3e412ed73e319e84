import type { QueuedJob } from '@tierline/core';
import type PgBoss from 'pg-boss';
import type { Database } from './database.ts';
import { toStoreError } from './failures.ts';
import { loadPeer } from './pool.ts';
import { inScope, lockSchema, secureTables } from './row-security.ts';
import type { QueueSettings } from './settings.ts';
import type { Opening } from './transaction.ts';

const name = 'tierline';
const daySeconds = 24 * 60 * 60;

/** A finished run of retention is kept this long, because its row is what stops a second one in its interval. */
export const longestIntervalSeconds: number = 31 * daySeconds;

export interface TakenJob {
  readonly id: string;
  readonly data: QueuedJob;
}

/** The jobs in pg-boss. It starts no timers: pg-boss's own workers cannot renew a lease, and leave rejections unhandled. */
export class JobTable {
  readonly #boss: PgBoss;
  readonly #db: PgBoss.Db;
  readonly #settings: QueueSettings;

  private constructor(boss: PgBoss, db: PgBoss.Db, settings: QueueSettings) {
    this.#boss = boss;
    this.#db = db;
    this.#settings = settings;
  }

  /** Creates or migrates the tables. */
  static async open(database: Database, settings: QueueSettings): Promise<JobTable> {
    const Boss = await loadPeer('pg-boss', import('pg-boss'));
    const { schema, timeoutMs } = settings;
    // Nodes that start together take turns for each step, and pg-boss accepts finding one done.
    let opening: Opening = { mode: 'write', scope: 'jobs', timeoutMs, prelude: lockSchema(schema) };
    let lastFailure: unknown;
    const db: PgBoss.Db = {
      executeSql: (text, values) =>
        database
          .transact(opening, (tx) => tx.query(text, values))
          .catch((error: unknown) => {
            lastFailure = error;
            throw error;
          }),
    };
    const boss = new Boss({
      db,
      schema,
      supervise: false,
      schedule: false,
      archiveCompletedAfterSeconds: longestIntervalSeconds,
      archiveFailedAfterSeconds: daySeconds,
    });
    try {
      await boss.start();
      // This policy drops a job only while an equal one waits, not while one runs.
      await boss.createQueue(name, { name, policy: 'short' });
    } catch (error) {
      // pg-boss wraps some errors in an assertion.
      throw toStoreError(lastFailure ?? error);
    }
    await database.transact(opening, (tx) => secureTables(tx, schema, () => [inScope('jobs')]));
    opening = { ...opening, prelude: undefined };
    return new JobTable(boss, db, settings);
  }

  /** With `oncePerSeconds`, at most one is added in each such period of the server's clock. */
  async add(job: QueuedJob, oncePerSeconds?: number): Promise<void> {
    const data = job.kind === 'retention' ? { kind: job.kind } : { kind: job.kind, key: job.key };
    await this.#boss.send(name, data, {
      singletonKey: Object.values(data).join(':'),
      ...(oncePerSeconds && { singletonSeconds: oncePerSeconds }),
      expireInSeconds: Math.ceil(this.#settings.leaseMs / 1000),
      retryLimit: 10,
      retryDelay: 1,
      retryBackoff: true,
    });
  }

  async take(count: number): Promise<TakenJob[]> {
    // pg-boss would take a failure for an empty queue.
    let answer: Promise<{ rows: unknown[] }> | undefined;
    const executeSql: PgBoss.Db['executeSql'] = (text, values) => {
      answer = this.#db.executeSql(text, values);
      return answer;
    };
    const jobs = await this.#boss.fetch<QueuedJob>(name, { batchSize: count, db: { executeSql } });
    await answer;
    return jobs;
  }

  /** pg-boss 10 has no call for this. It counts a job's time from `started_on`. */
  async renew(ids: readonly string[]): Promise<void> {
    await this.#db.executeSql(
      `update ${this.#settings.schema}.job set started_on = now() where name = $1 and id = any ($2) and state = 'active'`,
      [name, ids],
    );
  }

  async finish({ id, data }: TakenJob): Promise<void> {
    await (data.kind === 'retention' ? this.#boss.complete(name, id) : this.#boss.deleteJob(name, id));
  }

  /** The error is not stored, since it may quote a conversation. */
  async retryLater({ id }: TakenJob): Promise<void> {
    await this.#boss.fail(name, id);
  }

  /** Frees the jobs whose lease has run out, and clears old ones away. */
  async maintain(): Promise<void> {
    await this.#boss.maintain();
  }
}
