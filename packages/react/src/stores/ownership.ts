import type { RunInfo } from '@tierline/agent';
import type { Change } from '../hooks/hook-types.ts';
import type { SessionEvent } from '../sources/backend.ts';

/** How long after a call its frames may still come. */
const GRACE_MS = 2000;

/** What a run changes. */
export const RUN_CHANGES: readonly Change[] = ['messages', 'branch', 'compaction', 'checkpoints', 'memories'];
export const ALL_CHANGES: readonly Change[] = [...RUN_CHANGES, 'settings', 'pins'];

interface Claim {
  readonly changes: Set<Change>;
  /** What has come since the call was made. */
  readonly seen: Set<Change>;
  readonly itemIds: Set<string | undefined>;
  run?: RunInfo;
  /** The run that the call set going. */
  runId?: string | undefined;
  /** Until the call has returned, and its run has ended, never. */
  expiresAt: number;
}

/** What a frame from the log says has changed. */
export function changesIn(event: SessionEvent): readonly Change[] {
  if (event.type === 'items' || event.type === 'erased') return ['messages'];
  if (event.type === 'branch') return ['branch'];
  return event.type === 'updated_elsewhere'
    ? event.changed
    : event.type === 'compaction' && event.phase === 'done'
      ? ['compaction']
      : [];
}

/** Frames do not name their writer, so each own call claims the kinds of change that it can cause. */
export class Ownership {
  private readonly claims = new Set<Claim>();
  private lastOwnId: string | undefined;
  private isMidBatch = false;

  /** Gives the function to call when the call is over, with the id of any run that it left at work. */
  claim(changes: readonly Change[]): (runId?: string) => void {
    const claim: Claim = {
      changes: new Set(changes),
      seen: new Set(),
      itemIds: new Set([undefined]),
      expiresAt: Infinity,
    };
    this.claims.add(claim);
    return (runId) => {
      claim.runId = runId;
      if (runId === undefined) claim.expiresAt = Date.now() + GRACE_MS;
      if (runId !== undefined && !this.isMidBatch) this.settle(claim);
    };
  }

  /** The changes of this frame that no own call explains. */
  foreign(event: SessionEvent): Change[] {
    const changes = changesIn(event);
    const item = event.type === 'items' ? event.items.at(-1) : undefined;
    this.isMidBatch = event.type !== 'status' && (this.isMidBatch || 'cursor' in event);
    for (const claim of this.claims) {
      if (claim.expiresAt < Date.now()) this.claims.delete(claim);
      for (const change of changes) claim.seen.add(change);
      claim.itemIds.add(item?.id);
      if (event.type === 'run') claim.run = event.run;
      if (event.type === 'status') this.settle(claim);
    }
    // A run that is cut short logs its tools' results after its last answer.
    const isResult = event.type === 'items' && item?.role === 'tool' && event.parentId === this.lastOwnId;
    const claims = [...this.claims];
    const foreign = changes.filter(
      (change) => !isResult && !claims.some((claim) => claim.changes.has(change)),
    );
    if (item && foreign.length === 0) this.lastOwnId = item.id;
    return foreign;
  }

  /** Gives up what has come in full, so that another's change right after it is noticed. */
  private settle(claim: Claim): void {
    const { run, runId } = claim;
    if (runId === undefined) {
      if (claim.expiresAt < Infinity) for (const change of claim.seen) claim.changes.delete(change);
    } else if (run && (Number(run.id) > Number(runId) || (run.id === runId && run.status !== 'running'))) {
      // A run's frame shows it as it is now, which may be ahead of its items.
      if (claim.itemIds.has(run.answerId)) this.claims.delete(claim);
      claim.expiresAt = Math.min(claim.expiresAt, Date.now() + GRACE_MS);
    }
  }
}
