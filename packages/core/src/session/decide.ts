import { Compactor } from '../compaction/compactor.ts';
import { compactionDue, type Due } from '../compaction/trigger.ts';
import { type Planned, plan, readySummary, type Standing } from './compacting.ts';
import { type SummaryJobs, type SummaryTask, summaryTask } from './summary-jobs.ts';
import type { Transaction } from './transaction.ts';

/** What the next request does about compaction. Neither field is set when it does nothing. */
export interface Decision {
  readonly planned?: Planned | undefined;
  readonly summarize?: SummaryTask;
}

export interface Circumstances {
  readonly jobs: SummaryJobs | undefined;
  readonly hasBacklog: boolean;
  /** The last request is being made again, and should come out the same. */
  readonly isRetry: boolean;
}

/** An aside compacts only when it must, and leaves the summarizer and its work alone. */
export async function decideAside(
  tx: Transaction,
  standing: Standing,
  { hasBacklog }: Circumstances,
): Promise<Decision> {
  const due = dueOf(standing, hasBacklog);
  return due?.trigger === 'budget' ? { planned: plan(tx, standing, due) } : {};
}

function dueOf({ input, view }: Standing, hasBacklog: boolean): Due | undefined {
  return hasBacklog ? { trigger: 'budget', compactor: new Compactor(input) } : compactionDue(input, view);
}

/** The budget is always met at once. Short of that, a model's summary is worth waiting for. */
export async function decide(
  tx: Transaction,
  standing: Standing,
  { jobs, hasBacklog, isRetry }: Circumstances,
): Promise<Decision> {
  const input = { ...standing.input, isFlash: tx.config.compaction.flashSave };
  const due = dueOf({ ...standing, input }, hasBacklog);
  const ready = await readySummary(tx, input.layout);
  if (due?.trigger === 'budget') return { planned: plan(tx, standing, due, ready) };
  if (isRetry) return {};

  if (ready) {
    const { head } = input.layout;
    if (!due || !head || head.latestRequest !== head.seq) return {};
    tx.state.readySummary = undefined;
    return { planned: plan(tx, standing, due, ready) };
  }
  if (!due || (await jobs?.isAtWork(tx))) return {};
  const planned = plan(tx, standing, due);
  const mayAsk = jobs && planned && jobs.cooldownLeftMs(tx) === 0;
  const summarize = mayAsk ? summaryTask(tx, standing, due.compactor, planned) : undefined;
  return summarize ? { summarize } : { planned };
}
