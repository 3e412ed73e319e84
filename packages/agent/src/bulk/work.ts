import type { Answerer } from './answerer.ts';
import type { BulkFailure, BulkOptions } from './bulk-types.ts';
import type { Frames } from './frames.ts';
import type { Ledger, Outcome } from './ledger.ts';
import type { Pool } from './pool.ts';

export interface Tally {
  records: number;
  batches: number;
  failedRecords: number;
  failures: BulkFailure[];
  truncated: boolean;
  cost: number;
}

/** What one run of a job works with. */
export interface Work {
  readonly options: BulkOptions;
  readonly ledger: Ledger;
  readonly pool: Pool;
  readonly answerer: Answerer;
  readonly frames: Frames;
  readonly tally: Tally;
  /** Fires on a cancel, and on a failure that ends the job. Requests in flight stop only for the first. */
  readonly ending: AbortSignal;
}

/** Notes an outcome, and gives it as frames show it. */
export function noted({ tally, ledger }: Work, outcome: Outcome): Outcome {
  tally.truncated ||= outcome.truncated;
  return ledger.head.keepPacks ? outcome : { ...outcome, packIds: [] };
}
