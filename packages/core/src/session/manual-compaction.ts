import { toCompaction } from '../compaction/boundary.ts';
import type { CompactResult } from '../compaction/compaction.ts';
import { Compactor } from '../compaction/compactor.ts';
import type { CompactOptions } from '../options.ts';
import { plan, readySummary, saveCompaction, saveLayout, standingOf, withTail } from './compacting.ts';
import type { Engine } from './engine.ts';
import { type Handle, laneOf } from './handle.ts';
import { loadAsLastSent } from './last-target.ts';
import { remaining } from './spending.ts';
import { summaryTask } from './summary-jobs.ts';
import type { Transaction } from './transaction.ts';

const UNCHANGED: CompactResult = Object.freeze({ outcome: 'unchanged' });

/** A model is at work, and the compaction is to be tried again when it has finished. */
interface Waiting {
  readonly outcome: 'waiting';
  readonly boundaries: number;
}

async function attempt(
  tx: Transaction,
  engine: Engine,
  handle: Handle,
  { force, fast }: CompactOptions,
  mayAsk: boolean,
): Promise<CompactResult | Waiting> {
  const jobs = mayAsk && (await remaining(tx)) !== 0 ? engine.jobs : undefined;
  const waiting: Waiting = { outcome: 'waiting', boundaries: tx.state.counts.boundary };
  if (await jobs?.isRunning(tx)) return waiting;
  // A summary that only waits for a worker has called no model yet.
  const isUncalled = tx.state.queued !== undefined;
  const retryAfterMs = force || isUncalled || tx.state.readySummary ? 0 : (jobs?.cooldownLeftMs(tx) ?? 0);
  if (retryAfterMs > 0) return { outcome: 'cooldown', retryAfterMs };

  // After a restart the format is not known yet, and the cut must not depend on that.
  const { loaded, target } = await loadAsLastSent(tx, engine.runtime, { inFormat: false });
  const layout = await withTail(tx, loaded, target);
  const standing = standingOf(tx, loaded, layout, target);
  const isFresh = loaded.layout.cut?.head === tx.state.head && standing.tokens <= target.budget;
  if (isFresh && !force) return UNCHANGED;
  const compactor = new Compactor(standing.input);
  const ready = await readySummary(tx, layout);
  const planned = plan(tx, standing, { compactor, trigger: 'manual' }, ready);
  tx.state.readySummary = undefined;
  if (!planned) return UNCHANGED;

  const task = jobs && !ready ? summaryTask(tx, standing, compactor, planned, fast) : undefined;
  if (task) {
    jobs?.start(tx, handle, task);
    return waiting;
  }
  engine.jobs?.cancel(tx);
  const compaction = await saveCompaction(tx, planned);
  await saveLayout(tx, planned.layout);
  tx.state.recalledFor = undefined;
  return { outcome: 'compacted', compaction };
}

type Wanted = (tx: Transaction) => boolean;

async function compactOnce(
  engine: Engine,
  handle: Handle,
  options: CompactOptions,
  isWanted: Wanted,
): Promise<CompactResult> {
  const { runtime, jobs } = engine;
  const first = await runtime.run(handle, async (tx) =>
    isWanted(tx) ? attempt(tx, engine, handle, options, true) : UNCHANGED,
  );
  if (first.outcome !== 'waiting') return first;
  // The session stays free for other calls meanwhile, and one of them may compact first.
  await jobs?.finished(handle);
  return runtime.run(handle, async (tx) => {
    const meanwhile = tx.state.boundary > first.boundaries ? await tx.boundary(tx.state.boundary) : undefined;
    if (meanwhile) return { outcome: 'compacted', compaction: toCompaction(meanwhile, tx.ref.key) };
    if (!isWanted(tx)) return UNCHANGED;
    return (await attempt(tx, engine, handle, options, false)) as CompactResult;
  });
}

/** Calls that overlap share one compaction. */
export function compact(
  engine: Engine,
  handle: Handle,
  options: CompactOptions,
  isWanted: Wanted = () => true,
): Promise<CompactResult> {
  const lane = laneOf(handle);
  let flight = engine.compacting.get(lane);
  if (!flight) {
    flight = compactOnce(engine, handle, options, isWanted).finally(() => engine.compacting.delete(lane));
    engine.compacting.set(lane, flight);
    engine.runtime.track(Promise.allSettled([flight]));
  }
  return flight;
}
