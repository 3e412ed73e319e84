import { type SessionRef, TierlineError } from '@tierline/core';
import type { Access, Messenger, SqlDialect, SqlDriver, Steps } from '@tierline/store-sql';
import { Database, untilDone } from './database.ts';
import { postgresDialect } from './dialect.ts';
import { closed } from './failures.ts';
import { Notifications } from './notifications.ts';
import { prepareSchema, readVersion, useSchema, versionSql } from './schema.ts';
import type { StoreSettings } from './settings.ts';
import { ignore } from './transaction.ts';

// Every query is meant to walk an index. Statistics lag behind a growing session, and row-level security
// skews them, so the planner is not left to choose. Some hosts round floats on output, which the last undoes.
const tuningSql = `
  set local enable_seqscan = off; set local enable_bitmapscan = off; set local enable_sort = off;
  set local jit = off; set local extra_float_digits = 3`;

const tablesWithContent = ['sessions', 'records', 'passages', 'terms', 'vectors'];

/** Runs transactions side by side on a pool, each confined to its scope by row-level security. */
export class PostgresDriver implements SqlDriver {
  readonly dialect: SqlDialect = postgresDialect(() => this.#vectorSchema);
  readonly messenger: Messenger = {
    publish: (message) => this.#whenReady(() => this.#publish(message)),
    subscribe: (listener) => this.#notifications.on('message', listener),
  };
  readonly #settings: StoreSettings;
  readonly #database: Database;
  readonly #notifications: Notifications;
  readonly #prepare = untilDone(async () => {
    this.#vectorSchema = await prepareSchema(this.#database, this.#settings, this.dialect);
  });
  #vectorSchema: string | undefined;
  #lastPurge: Promise<void> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(settings: StoreSettings) {
    this.#settings = settings;
    this.#database = new Database(settings);
    this.#notifications = new Notifications(settings);
  }

  async transact<Result>(access: Access, start: () => Steps<Result>): Promise<Result> {
    try {
      return await this.#whenReady(() => this.#run(access, start));
    } catch (error) {
      if (TierlineError.is(error) && error.facts.outcome === 'unknown') this.#notifications.catchUp();
      throw error;
    }
  }

  /** Not VACUUM FULL, with which one user's erasure would lock out all the others. */
  purge(): Promise<void> {
    const tables = tablesWithContent.map((name) => `"${this.#settings.schema}".tierline_${name}`);
    return this.#whenReady(() => {
      // One at a time, since they would only hold connections while they wait for each other.
      this.#lastPurge = this.#lastPurge
        .catch(ignore)
        .then(() => this.#database.execute(`vacuum (index_cleanup on, truncate off) ${tables.join()}`));
      return this.#lastPurge;
    });
  }

  watch(listener: (ref?: SessionRef) => void): () => void {
    return this.#notifications.on('change', listener);
  }

  close(): Promise<void> {
    this.#closing ??= this.#database.close();
    return this.#closing;
  }

  async #whenReady<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.#closing) throw closed('store');
    return this.#database.track(this.#prepare().then(task));
  }

  #run<Result>({ mode, scope, changes = [] }: Access, start: () => Steps<Result>): Promise<Result> {
    const { schema, timeoutMs } = this.#settings;
    // A newer Tierline may have migrated the tables since they were prepared.
    const prelude = `${useSchema(schema)}; ${tuningSql}; ${versionSql}`;
    return this.#database.transact({ mode, scope, timeoutMs, prelude, check: readVersion }, async (tx) => {
      const steps = start();
      let step = steps.next();
      while (!step.done) {
        const { rows, rowCount } = await tx.query(step.value.sql, step.value.parameters);
        step = steps.next({ rows, changed: rowCount ?? 0 });
      }
      for (const ref of changes) this.#notifications.sendChange(tx, ref);
      return step.value;
    });
  }

  #publish(message: string): Promise<void> {
    const { timeoutMs } = this.#settings;
    return this.#database.transact({ mode: 'write', scope: 'messages', timeoutMs }, async (tx) =>
      this.#notifications.sendMessage(tx, message),
    );
  }
}
