import { toCompaction } from '../compaction/boundary.ts';
import type { CompactionStatus, CompactResult } from '../compaction/compaction.ts';
import { TierlineError } from '../errors.ts';
import { callStore } from '../log/records.ts';
import type { CompactOptions } from '../options.ts';
import type { Job } from '../ports/job.ts';
import { standingOf, withTail } from './compacting.ts';
import { decide } from './decide.ts';
import type { Engine } from './engine.ts';
import { type Handle, handleOf, laneOf } from './handle.ts';
import { loadAsLastSent } from './last-target.ts';
import { compact } from './manual-compaction.ts';
import { isQueued } from './summary-jobs.ts';
import type { Transaction } from './transaction.ts';

// The state says what is wanted, and the commit that does it says so too. So a job that runs twice does it once.

/** Starts the summary that the next request would ask for. */
async function summarizeAhead(tx: Transaction, { runtime, jobs }: Engine, handle: Handle): Promise<void> {
  const { state } = tx;
  if (!jobs || !state.queued || state.queued.manual) return;
  state.queued = undefined;
  tx.isUpkeep = true;
  if (await jobs.isRunning(tx)) return;
  state.summarizedAt = undefined;
  const { loaded, target } = await loadAsLastSent(tx, runtime, { inFormat: false });
  if (loaded.backlog || state.readySummary) return;
  const standing = standingOf(tx, loaded, await withTail(tx, loaded, target), target, 'clip');
  const { summarize } = await decide(tx, standing, { jobs, hasBacklog: false, isRetry: false });
  if (summarize) jobs.start(tx, handle, summarize);
}

async function runCompaction(engine: Engine, handle: Handle): Promise<void> {
  const { runtime, jobs } = engine;
  // One that is under way here may be for an earlier request, and joining it would lose this one.
  const lane = laneOf(handle);
  while (engine.compacting.has(lane)) await Promise.allSettled([engine.compacting.get(lane)]);
  const wanted = await runtime.run(handle, async ({ state }) => state.queued);
  const isWanted = ({ state: { queued } }: Transaction): boolean =>
    queued?.at === wanted?.at && !queued?.manual === !wanted?.manual;
  const settle = (): Promise<void> =>
    runtime.run(handle, async (tx) => {
      tx.isUpkeep = true;
      if (isWanted(tx)) tx.state.queued = undefined;
    });
  if (!wanted) return;
  try {
    if (wanted.manual) await compact(engine, handle, wanted.manual, isWanted);
    else await runtime.run(handle, (tx) => summarizeAhead(tx, engine, handle));
    await jobs?.finishedHere(handle);
  } catch (error) {
    // No retry would find more room.
    if (!TierlineError.is(error, 'budget_too_small')) throw error;
    runtime.announcer.error(handle, error);
  }
  await settle();
}

export async function runJob(engine: Engine, { kind, key }: Job): Promise<void> {
  const row = await callStore(() => engine.runtime.store.getSession({ key }));
  const work =
    row &&
    (kind === 'embedding'
      ? engine.embeddings?.catchUpNow(handleOf(row))
      : runCompaction(engine, handleOf(row)));
  await work?.catch((error: unknown) =>
    TierlineError.is(error, 'not_found') ? undefined : Promise.reject(error),
  );
}

export function compactLater(
  engine: Engine,
  handle: Handle,
  { force, fast }: CompactOptions,
): Promise<CompactResult> {
  const { runtime, jobs } = engine;
  return runtime.run(handle, async (tx): Promise<CompactResult> => {
    const retryAfterMs = force || tx.state.readySummary || isQueued(tx) ? 0 : (jobs?.cooldownLeftMs(tx) ?? 0);
    if (retryAfterMs > 0) return { outcome: 'cooldown', retryAfterMs };
    if (tx.state.queued && !tx.state.queued.manual) tx.state.summarizedAt = undefined;
    tx.state.queued = { at: tx.now, manual: { force, fast } };
    const job: Job = { kind: 'compaction', key: tx.ref.key };
    tx.afterCommit.push(() => runtime.dispatch(handle, job, () => runJob(engine, job)));
    return { outcome: 'queued' };
  });
}

export async function compactionStatus(
  tx: Transaction,
  { jobs, runtime }: Engine,
): Promise<CompactionStatus> {
  const { state } = tx;
  const boundary = await tx.boundary(state.boundary);
  const isRunning = jobs ? await jobs.isRunning(tx) : await runtime.writer.isLeasedElsewhere(tx);
  const waiting = isQueued(tx) ? 'queued' : state.readySummary ? 'ready' : 'idle';
  return {
    state: isRunning ? 'running' : waiting,
    cooldownMs: jobs?.cooldownLeftMs(tx) ?? 0,
    current: boundary && toCompaction(boundary, tx.ref.key),
  };
}
