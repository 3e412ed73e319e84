import { statSync } from 'node:fs';
import type { Access, Query, QueryResult, Steps } from '@tierline/store-sql';
import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import { sideFile } from './database-file.ts';
import { isLocked, toStoreError } from './failures.ts';
import { refuseNewer } from './schema.ts';
import { mergeTerms } from './term-index.ts';
import { defineDistance, distanceFunction } from './vectors.ts';

/** Twice the size at which SQLite starts to reuse the log, so that ordinary turns never reach it. */
const largestWalBytes = 8 * 1024 * 1024;

/** An open database. A transaction runs without yielding, so its lock is never held while other code runs. */
export class Connection {
  readonly #db: Database;
  readonly #walPath: string | undefined;
  readonly #statements = new Map<string, Statement>();

  constructor(db: Database) {
    this.#db = db;
    this.#walPath = db.memory ? undefined : sideFile(db.name, '-wal');
  }

  transact<Result>(mode: Access['mode'], steps: Steps<Result>): Result {
    this.#prepared(mode === 'write' ? 'begin immediate' : 'begin').run();
    try {
      // A newer Tierline may have migrated the file since it was opened.
      refuseNewer(this.#prepared('pragma user_version').pluck().get() as number, this.#db.name);
      let step = steps.next();
      while (!step.done) step = steps.next(this.#execute(step.value));
      this.#prepared('commit').run();
      return step.value;
    } catch (error) {
      throw this.#explained(error);
    } finally {
      // After some errors, such as a full disk, SQLite has rolled back already.
      if (this.#db.inTransaction) this.#prepared('rollback').run();
      if (mode === 'write') this.#shrinkLargeWal();
    }
  }

  /** Changes when another connection commits. */
  dataVersion(): number {
    return this.#prepared('pragma data_version').pluck().get() as number;
  }

  /** The steps of a purge. Each can meet a lock, and can then be tried again without those before it. */
  purgeSteps(): (() => void)[] {
    return [
      () => this.transact('write', mergeTerms()),
      // Even with secure_delete, a page that was split or merged can keep stale copies of its cells.
      () => this.#vacuum(),
      () => {
        if (!this.#emptyWal()) throw new Sqlite.SqliteError('the write-ahead log is in use', 'SQLITE_BUSY');
      },
    ];
  }

  close(): void {
    try {
      this.#emptyWal();
    } finally {
      this.#db.close();
    }
  }

  #execute({ sql, parameters }: Query): QueryResult {
    const statement = this.#prepared(sql);
    return statement.reader
      ? { rows: statement.all(parameters), changed: 0 }
      : { rows: [], changed: statement.run(parameters).changes };
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      // Only one query measures distances, so this happens once, and never without a vector search.
      if (sql.includes(distanceFunction)) defineDistance(this.#db);
      statement = this.#db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #vacuum(): void {
    try {
      this.#db.exec('vacuum');
    } catch (error) {
      throw this.#explained(error);
    } finally {
      this.#shrinkLargeWal();
    }
  }

  /** The cause of a refused write is sought now, before emptying the log hides it. A lock is left to be retried. */
  #explained(error: unknown): unknown {
    return isLocked(error) ? error : toStoreError(error, this.#db.name);
  }

  #shrinkLargeWal(): void {
    try {
      if (this.#walPath && statSync(this.#walPath).size > largestWalBytes) this.#emptyWal();
    } catch {
      // This must not change the transaction's outcome, which the log holds safely. The next write tries
      // again, and `close` reports a fault that lasts.
    }
  }

  /** While another connection is using the log this does what it can, and gives false. */
  #emptyWal(): boolean {
    return this.#db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
  }
}
