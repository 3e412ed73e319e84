import { TierlineError } from '@tierline/core';
import type { IDBPTransaction } from 'idb';
import { failure, isNamed, toStoreError } from './failures.ts';
import { openDatabase } from './open-database.ts';
import type { Database, Reading, Schema, Table, Writing } from './schema.ts';
import type { Settings } from './settings.ts';

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, Table[], Mode>;

/** Commits when `work` resolves, and rolls back when it throws or gives `false`. */
async function transact<Mode extends IDBTransactionMode, Result>(
  tx: Transaction<Mode>,
  work: (tx: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  const ended = tx.done.catch(() => undefined);
  const rollBack = async (): Promise<void> => {
    try {
      tx.abort();
    } catch {
      // A failed request has aborted it already.
    }
    await ended;
  };
  try {
    const result = await work(tx);
    await (result === false ? rollBack() : tx.done);
    return result;
  } catch (error) {
    await rollBack();
    // Requests that were pending say only that they were aborted. The transaction knows why.
    throw TierlineError.is(error) ? error : (tx.error ?? error);
  }
}

/** A connection that opens on first use, and again after it is lost. */
export class Connection {
  readonly #settings: Settings;
  readonly #onLost: () => void;
  readonly #inFlight = new Set<Promise<unknown>>();
  #opening: Promise<Database> | undefined;
  #isClosed = false;

  /** `onLost` is called when someone else deletes or upgrades the database, or the browser clears it. */
  constructor(settings: Settings, onLost: () => void) {
    this.#settings = settings;
    this.#onLost = onLost;
  }

  /** `work` may wait only for requests of its transaction, which ends when it has none. */
  read<Result>(scope: readonly Table[], work: (tx: Reading) => Promise<Result>): Promise<Result> {
    return this.use((database) => transact(database.transaction([...scope], 'readonly'), work));
  }

  /** Writes nothing if `work` throws or gives `false`. */
  write<Result>(scope: readonly Table[], work: (tx: Writing) => Promise<Result>): Promise<Result> {
    return this.use((database) => this.writeTo(database, scope, work));
  }

  /** `write`, as a step of `use`. */
  writeTo<Result>(
    database: Database,
    scope: readonly Table[],
    work: (tx: Writing) => Promise<Result>,
  ): Promise<Result> {
    const durability = this.#settings.durability === 'power' ? 'strict' : 'relaxed';
    return transact(database.transaction([...scope], 'readwrite', { durability }), work);
  }

  /** Runs an operation that `close` waits for. */
  async use<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    const { name } = this.#settings;
    if (this.#isClosed) throw failure('closed', name, 'the store is closed');
    const opening = this.#open();
    const running = opening.then(work);
    this.#inFlight.add(running);
    try {
      return await running;
    } catch (error) {
      // The browser may have dropped the connection without an event.
      if (isNamed(error, 'InvalidStateError', 'UnknownError')) await this.#drop(opening);
      throw toStoreError(error, name);
    } finally {
      this.#inFlight.delete(running);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#inFlight);
    if (this.#opening) await this.#drop(this.#opening);
  }

  #open(): Promise<Database> {
    if (this.#opening) return this.#opening;
    const opening = openDatabase(this.#settings);
    const giveWay = (): Promise<void> => this.#drop(opening).then(this.#onLost);
    opening.then(
      (database) => {
        database.addEventListener('versionchange', giveWay);
        database.addEventListener('close', giveWay);
      },
      () => this.#drop(opening),
    );
    this.#opening = opening;
    return opening;
  }

  /** Transactions that have begun still finish. */
  #drop(opening: Promise<Database>): Promise<void> {
    if (this.#opening === opening) this.#opening = undefined;
    return opening.then(
      (database) => database.close(),
      () => undefined,
    );
  }
}
