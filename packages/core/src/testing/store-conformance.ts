import type { Store } from '../ports/store.ts';
import { batchCases } from './batch-cases.ts';
import { commitCases } from './commit-cases.ts';
import type { Cases } from './fixtures.ts';
import { indexCases } from './index-cases.ts';
import { isolationCases } from './isolation-cases.ts';
import { lifecycleCases, type Reopen, reopenCases } from './lifecycle-cases.ts';
import { listingCases } from './listing-cases.ts';
import { lookupCases } from './lookup-cases.ts';
import { modelCases } from './model-cases.ts';
import { postingCases } from './posting-cases.ts';
import { recordCases } from './record-cases.ts';
import { removalCases } from './removal-cases.ts';
import { sessionCases } from './session-cases.ts';
import { tallyCases } from './tally-cases.ts';
import { throughCases } from './through-cases.ts';
import { vectorCases } from './vector-cases.ts';
import { type Connect, sharingCases, watchCases } from './watch-cases.ts';
import { writerCases } from './writer-cases.ts';

export interface StoreHarness<S extends Store = Store> {
  /** Gives an empty store that shares no data with any other. Called once for each case. */
  create(): S | Promise<S>;
  /** For durable stores: gives a new store on the data of `closed`, which came from `create`. */
  reopen?(closed: S): Store | Promise<Store>;
  /** For stores that can be shared: gives a second store on the data of `open`, which came from `create`. */
  connect?(open: S): Store | Promise<Store>;
}

export interface ConformanceCase {
  readonly name: string;
  /** Rejects with an `Error` that says how the store broke the contract. Closes the stores that it opened. */
  readonly run: () => Promise<void>;
}

/** The `Store` contract as named cases, for any test runner. */
export function storeConformance<S extends Store>(harness: StoreHarness<S>): ConformanceCase[] {
  const reopen = harness.reopen?.bind(harness) as Reopen | undefined;
  const connect = harness.connect?.bind(harness) as Connect | undefined;
  const cases: Cases = {
    ...sessionCases,
    ...lookupCases,
    ...listingCases,
    ...commitCases,
    ...recordCases,
    ...postingCases,
    ...vectorCases,
    ...indexCases,
    ...throughCases,
    ...removalCases,
    ...batchCases,
    ...modelCases,
    ...tallyCases,
    ...isolationCases,
    ...writerCases,
    ...watchCases,
    ...lifecycleCases,
    ...(reopen && reopenCases(reopen)),
    ...(connect && sharingCases(connect)),
  };
  return Object.entries(cases).map(([name, check]) => ({
    name,
    async run(): Promise<void> {
      const store = await harness.create();
      try {
        await check(store);
      } finally {
        await store.close();
      }
    },
  }));
}
