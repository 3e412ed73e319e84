import type { Effect } from './ledger.ts';

export type Operation = 'append' | 'compaction' | 'summary' | 'checkpoint' | 'fork' | 'import' | 'erasure';

/** `creation` and `upgrade` are migrations: of no file, and of a file at schema 1. */
export type Target = Operation | 'creation' | 'upgrade';

export interface KillPlan {
  readonly path: string;
  readonly target: Target;
  readonly seed: number;
  /**
   * `statement`: the child kills itself after an SQL statement, which is repeatable.
   * `clock`: the parent kills it after a delay, which can be inside SQLite's own writes.
   */
  readonly trigger: 'statement' | 'clock';
  /** How far through the target's statements or its time, from 0 to 1, as a rehearsal measured them. */
  readonly share: number;
}

export type Report =
  | { readonly kind: 'target' | 'summarizer'; readonly isRunning: boolean }
  | { readonly kind: 'intent'; readonly effect: Effect }
  | { readonly kind: 'acknowledged' }
  /** A statement of the migration's transaction has run. */
  | { readonly kind: 'migrating' }
  | { readonly kind: 'kill me'; readonly inMs: number };
