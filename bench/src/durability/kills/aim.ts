import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import { sendReport } from '../parent-link.ts';
import type { KillPlan, Report } from './plan.ts';

export const report: (report: Report) => void = sendReport;

/** Calls `listener` after each statement of a transaction that writes, its commit included. */
function afterEachWrite(listener: (sql: string) => void): void {
  const statements: Statement = Object.getPrototypeOf(new Sqlite(':memory:').prepare('select 1'));
  const { run } = statements;
  const { exec } = Sqlite.prototype;
  let isWriting = false;
  statements.run = function (this: Statement, ...parameters: unknown[]): Sqlite.RunResult {
    const result = run.apply(this, parameters);
    if (isWriting || !this.readonly) {
      isWriting = this.database.inTransaction;
      listener(this.source);
    }
    return result;
  };
  Sqlite.prototype.exec = function (this: Database, sql: string): Database {
    exec.call(this, sql);
    listener(sql);
    return this;
  };
}

/** Measures an operation from its first write, so as to be killed part of the way through the next like it. */
export class Aim {
  readonly #plan: KillPlan;
  #onWrite: ((sql: string) => void) | undefined;
  #rehearsed = { statements: 0, ms: 0 };

  constructor(plan: KillPlan) {
    this.#plan = plan;
    afterEachWrite((sql) => this.#onWrite?.(sql));
  }

  async rehearse(operation: () => Promise<unknown>): Promise<void> {
    let [statements, startedAt] = [0, 0];
    await this.#watch(operation, () => {
      if (statements++ === 0) startedAt = performance.now();
    });
    this.#rehearsed = { statements, ms: performance.now() - startedAt };
  }

  /** Returns only if the operation ends before the kill comes. */
  async perform(operation: () => Promise<unknown>): Promise<void> {
    const { trigger, share } = this.#plan;
    const { statements, ms } = this.#rehearsed;
    let done = 0;
    report({ kind: 'target', isRunning: true });
    await this.#watch(operation, (sql) => {
      if (sql.startsWith('create ')) report({ kind: 'migrating' });
      if (trigger === 'clock' && done === 0) report({ kind: 'kill me', inMs: share * ms });
      if (++done > share * statements && trigger === 'statement') process.kill(process.pid, 'SIGKILL');
    });
    report({ kind: 'target', isRunning: false });
    if (trigger === 'statement' || done === 0) report({ kind: 'kill me', inMs: 0 });
  }

  async #watch(operation: () => Promise<unknown>, onWrite: (sql: string) => void): Promise<void> {
    this.#onWrite = onWrite;
    await operation();
    this.#onWrite = undefined;
  }
}
