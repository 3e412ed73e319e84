import { existsSync } from 'node:fs';
import { TierlineError } from '@tierline/core';
import type { Access, ProcessMarks, SqlDriver, Steps } from '@tierline/store-sql';
import { inMemory } from './arguments.ts';
import { Connection } from './connection.ts';
import { retryWhileLocked } from './lock-retry.ts';
import { openDatabase } from './open-database.ts';
import { processMarks } from './process-marks.ts';
import type { Settings } from './settings.ts';

const pollMs = 200;

/** Runs transactions in the order asked for, on one lazily opened connection, and waits out other writers. */
export class SqliteDriver implements SqlDriver {
  readonly processes: ProcessMarks = processMarks;
  readonly #settings: Settings;
  #connection: Connection | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;
  #lastWriteAt = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async transact<Result>({ mode }: Access, start: () => Steps<Result>): Promise<Result> {
    this.#checkOpen();
    return this.#enqueue((since) =>
      retryWhileLocked(this.#settings, since, () => {
        const result = this.#connect().transact(mode, start());
        if (mode === 'write') this.#lastWriteAt = performance.now();
        return result;
      }),
    );
  }

  async purge(): Promise<void> {
    this.#checkOpen();
    return this.#enqueue(async (since) => {
      const connection = await retryWhileLocked(this.#settings, since, () => this.#connect());
      for (const step of connection.purgeSteps()) {
        await retryWhileLocked(this.#settings, performance.now(), step);
        this.#lastWriteAt = performance.now();
      }
    });
  }

  watch(listener: () => void): () => void {
    if (this.#settings.path === inMemory) return ignore;
    // With no connection yet, the first version that is read counts as a change.
    let seen = this.#connection && this.#dataVersion();
    const timer = setInterval(() => {
      const version = this.#dataVersion();
      if (version === undefined || version === seen) return;
      seen = version;
      listener();
    }, pollMs).unref();
    return () => clearInterval(timer);
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#enqueue((since) =>
      retryWhileLocked(this.#settings, since, () => {
        const connection = this.#connection;
        this.#connection = undefined;
        connection?.close();
      }),
    );
  }

  #checkOpen(): void {
    if (!this.#closed) return;
    const { path } = this.#settings;
    throw new TierlineError('closed', `The store for ${JSON.stringify(path)} is closed.`, {
      fix: 'Call sqliteStore again for a new one.',
      facts: { path },
    });
  }

  #connect(): Connection {
    this.#connection ??= new Connection(openDatabase(this.#settings));
    return this.#connection;
  }

  /** Needs no place in the queue, since no transaction is open while other code runs. It creates no file. */
  #dataVersion(): number | undefined {
    try {
      return this.#connection || existsSync(this.#settings.path) ? this.#connect().dataVersion() : undefined;
    } catch {
      // The next poll tries again, and the next operation reports a fault that lasts.
      return undefined;
    }
  }

  /** The task is told from when its wait for a lock counts. */
  #enqueue<Result>(task: (since: number) => Promise<Result>): Promise<Result> {
    const askedAt = performance.now();
    // Time in a queue that is moving does not count, and a stuck queue times out together, not one by one.
    const result = this.#queue.then(() => task(Math.max(askedAt, this.#lastWriteAt)));
    // The caller gets the outcome; the queue only needs to know that it came.
    this.#queue = result.then(ignore, ignore);
    return result;
  }
}

function ignore(): void {}
