import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import { isAway, lostRace, toStoreError } from './failures.ts';
import { loadPeer, type PostgresClient, type PostgresPool } from './pool.ts';
import type { Settings } from './settings.ts';
import { ignore, type Opening, Transaction } from './transaction.ts';

const mostRaces = 10;
const longestPauseMs = 500;

/** Connections to one database. It tries again only what is known not to have taken effect. */
export class Database {
  readonly #settings: Settings;
  readonly #running = new Set<Promise<unknown>>();
  #ownPool: Promise<Pool> | undefined;
  #hasAnswered = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** `work` may be called again. It rejects with a `TierlineError`. */
  async transact<Result>(opening: Opening, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    let awaySince: number | undefined;
    for (let tries = 1, races = 0; ; tries++) {
      try {
        return await this.#attempt(opening, work);
      } catch (error) {
        if (isAway(error) && this.#hasAnswered) {
          awaySince ??= performance.now();
          if (performance.now() - awaySince >= this.#settings.reconnectMs) throw toStoreError(error);
        } else if (!lostRace(error) || ++races > mostRaces) throw toStoreError(error);
        await sleep(Math.random() * Math.min(longestPauseMs, 2 ** tries));
      }
    }
  }

  /** For a statement that cannot run in a transaction. */
  async execute(text: string): Promise<void> {
    try {
      const client = await this.#take();
      await this.#giveBack(client, client.query({ text }));
    } catch (error) {
      throw toStoreError(error);
    }
  }

  /** Has `close` wait for this. */
  track<Result>(task: Promise<Result>): Promise<Result> {
    const settled: Promise<unknown> = task.then(ignore, ignore).then(() => this.#running.delete(settled));
    this.#running.add(settled);
    return task;
  }

  /** A pool that the host gave stays open. */
  async close(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
    await this.#ownPool?.then((pool) => pool.end(), ignore);
  }

  async #attempt<Result>(opening: Opening, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const client = await this.#take();
    const tx = new Transaction(client, opening);
    let result: Result;
    try {
      result = await work(tx);
    } catch (error) {
      await this.#giveBack(client, isAway(error) ? Promise.reject(error) : tx.rollBack()).catch(ignore);
      throw error;
    }
    // What was read does not depend on how its transaction ends, so the caller need not wait for that.
    if (opening.mode === 'read') void this.track(this.#giveBack(client, tx.rollBack()));
    else await this.#giveBack(client, tx.commit());
    return result;
  }

  async #take(): Promise<PostgresClient> {
    const client = await (await this.#pool()).connect();
    this.#hasAnswered = true;
    // The query in flight rejects too. Without a listener the event would end the process.
    client.on('error', ignore);
    return client;
  }

  /** A connection whose last statement failed is in an unknown state, and is closed. */
  async #giveBack(client: PostgresClient, last: Promise<unknown>): Promise<void> {
    try {
      await last;
    } catch (error) {
      client.release(true);
      throw error;
    }
    client.off('error', ignore);
    client.release();
  }

  async #pool(): Promise<PostgresPool> {
    const { source, maxConnections, timeoutMs } = this.#settings;
    if (typeof source !== 'string') return source;
    this.#ownPool ??= loadPeer('pg', import('pg')).then((pg) => {
      const config = {
        connectionString: source,
        max: maxConnections,
        connectionTimeoutMillis: timeoutMs,
        fallback_application_name: 'tierline',
        allowExitOnIdle: true,
        keepAlive: true,
        pipeline: true,
      };
      // The pool drops an idle connection that breaks, and opens another when one is needed.
      return new pg.Pool(config).on('error', ignore);
    });
    return this.#ownPool;
  }
}

/** Runs `task` once, or again after it has failed. */
export function untilDone<Result>(task: () => Promise<Result>): () => Promise<Result> {
  let attempt: Promise<Result> | undefined;
  return () => {
    attempt ??= task().catch((error: unknown) => {
      attempt = undefined;
      throw error;
    });
    return attempt;
  };
}
