import type { CompactResult } from '../compaction/compaction.ts';
import type { Embeddings } from '../search/embeddings.ts';
import type { Searcher } from '../search/searcher.ts';
import type { Outages } from './outage.ts';
import type { Runtime } from './runtime.ts';
import type { SummaryJobs } from './summary-jobs.ts';

/** What all sessions of one Tierline share. */
export interface Engine {
  readonly runtime: Runtime;
  /** Absent without a summarizer. */
  readonly jobs: SummaryJobs | undefined;
  /** Absent without an embedder. */
  readonly embeddings: Embeddings | undefined;
  readonly searcher: Searcher;
  readonly outages: Outages;
  /** Calls to `compact` in flight, which later calls join. */
  readonly compacting: Map<string, Promise<CompactResult>>;
  /** Each session's latest `ask` in flight. It never rejects. */
  readonly asking: Map<string, Promise<unknown>>;
}
