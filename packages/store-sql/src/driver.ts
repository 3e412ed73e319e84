import type { SessionRef } from '@tierline/core';

export interface Query {
  /** One of a small, fixed set of texts, so a driver can keep each prepared. */
  readonly sql: string;
  readonly parameters: readonly unknown[];
}

export interface QueryResult {
  readonly rows: readonly unknown[];
  /** How many rows were written. Read only from queries that return no rows. */
  readonly changed: number;
}

/**
 * An operation that yields its queries and is handed their results. The same code thus serves a driver
 * that awaits a server and one that finishes a transaction without giving up the thread.
 */
export type Steps<Result> = Generator<Query, Result, QueryResult>;

/** All that a transaction may touch: one owner's rows, one session's row, the owners' names, or the writers. */
export type Scope = `owner:${string}` | `key:${string}` | 'owners' | 'writers';

export interface Access {
  readonly mode: 'read' | 'write';
  readonly scope: Scope;
  /** The sessions that other connections' watchers are to hear of, if it commits. */
  readonly changes?: readonly SessionRef[] | undefined;
}

/** Carries passing messages to the other stores on a database. */
export interface Messenger {
  publish(message: string): Promise<void>;
  subscribe(listener: (message: string) => void): () => void;
}

/** Tells a process that has ended from one that may still run. */
export interface ProcessMarks {
  /** Names this process, where that is possible. */
  own(): string | undefined;
  /** True only when it is certain. */
  hasEnded(mark: string): boolean;
}

/** What a database adds to the shared queries: connections, transactions, migrating, and its own errors. */
export interface SqlDriver {
  readonly processes?: ProcessMarks;
  /** Without one, messages reach only the store that published them. */
  readonly messenger?: Messenger;
  /**
   * Runs the steps in one transaction, rolled back if they throw. A retry calls `start` again.
   * A `TierlineError` from the steps is passed on as it is.
   */
  transact<Result>(access: Access, start: () => Steps<Result>): Promise<Result>;
  /** As `Store.purge`. */
  purge(): Promise<void>;
  /** Calls `listener` soon after a write by another connection, until the function that it gives is called. */
  watch(listener: (ref?: SessionRef) => void): () => void;
  /** Waits for the transactions already asked for. Later ones reject with `closed`. */
  close(): Promise<void>;
}
