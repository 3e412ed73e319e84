import type { StoredWriter } from '@tierline/core';
import type { Connection } from './connection.ts';
import { holdLifeLock, isLockHeld, releaseLifeLock } from './life-locks.ts';
import type { Database } from './schema.ts';

const rememberedMs = 30 * 24 * 60 * 60 * 1000;

/** Who writes to the database, and whether their tabs still run. */
export class Writers {
  readonly #connection: Connection;
  #last: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  touch(id: string, seenAt: number): Promise<void> {
    return this.#inTurn(async (database) => {
      // The lock comes first, or another tab could see the writer without it and take it for dead.
      const lock = await holdLifeLock(database.name, id);
      await this.#connection.writeTo(database, ['tierline_writers'], async (tx) => {
        const table = tx.objectStore('tierline_writers');
        await table.put({ seenAt, lock }, id);
        const stale = await table
          .index('bySeenAt')
          .getAllKeys(IDBKeyRange.upperBound(seenAt - rememberedMs, true));
        await Promise.all(stale.map((old) => table.delete(old)));
      });
    });
  }

  get(id: string): Promise<StoredWriter | undefined> {
    return this.#inTurn(async (database) => {
      let freeLock: string | undefined;
      // A lock is also free when its writer has just left in good order, so the row is then read again.
      for (;;) {
        const writer = await database.get('tierline_writers', id);
        if (!writer) return undefined;
        const { seenAt, lock } = writer;
        if (lock === undefined) return { seenAt };
        if (lock === freeLock) return { seenAt, isAlive: false };
        const isAlive = await isLockHeld(lock);
        if (isAlive !== false) return { seenAt, isAlive };
        freeLock = lock;
      }
    });
  }

  remove(id: string): Promise<void> {
    return this.#inTurn(async (database) => {
      await this.#connection.writeTo(database, ['tierline_writers'], (tx) =>
        tx.objectStore('tierline_writers').delete(id),
      );
      releaseLifeLock(database.name, id);
    });
  }

  /** These operations wait for locks between transactions, so IndexedDB alone would not keep their order. */
  #inTurn<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    const previous = this.#last;
    const result = this.#connection.use((database) => previous.then(() => work(database)));
    this.#last = Promise.allSettled([previous, result]).then(() => undefined);
    return result;
  }
}
