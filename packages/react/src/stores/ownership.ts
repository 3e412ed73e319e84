import type { RunInfo } from '@tierline/agent';
import type { Change } from '../hooks/hook-types.ts';
import type { BegunRun, SessionEvent } from '../sources/backend.ts';

/** How long after a call its frames may still come. */
const GRACE_MS = 2000;

/** What a run changes. */
export const RUN_CHANGES: readonly Change[] = ['messages', 'branch', 'compaction', 'checkpoints', 'memories'];
export const ALL_CHANGES: readonly Change[] = [...RUN_CHANGES, 'settings', 'pins'];

interface Claim {
  readonly changes: readonly Change[];
  /** The items and the latest run that have come since the call was made. */
  readonly itemIds: Set<string | undefined>;
  run?: RunInfo;
  /** The run that the call set going. */
  begun?: BegunRun | undefined;
  /** Never, until the call has returned and its run has ended. */
  expiresAt: number;
}

/** What a frame from the log says has changed. */
export function changesIn(event: SessionEvent): readonly Change[] {
  if (event.type === 'items' || event.type === 'erased') return ['messages'];
  if (event.type === 'branch') return ['branch'];
  if (event.type === 'updated_elsewhere') return event.changed;
  return event.type === 'compaction' && event.phase === 'done' ? ['compaction'] : [];
}

/** A server's frames do not name their writer, so each own call claims the kinds of change that it can cause. */
export class Ownership {
  private readonly claims = new Set<Claim>();
  private lastOwnId: string | undefined;
  private isMidBatch = false;

  /** Gives the function to call when the call is over, with any run that it left at work. */
  claim(changes: readonly Change[]): (begun?: BegunRun) => void {
    const claim: Claim = { changes, itemIds: new Set([undefined]), expiresAt: Infinity };
    this.claims.add(claim);
    return (begun) => {
      claim.begun = begun;
      if (!begun) claim.expiresAt = Date.now() + GRACE_MS;
      if (!this.isMidBatch) this.settle(claim);
    };
  }

  /** The changes of this frame that no own call explains. */
  foreign(event: SessionEvent): readonly Change[] {
    const item = event.type === 'items' ? event.items.at(-1) : undefined;
    this.isMidBatch = event.type !== 'status' && (this.isMidBatch || 'cursor' in event);
    for (const claim of this.claims) {
      if (claim.expiresAt < Date.now()) this.claims.delete(claim);
      claim.itemIds.add(item?.id);
      if (event.type === 'run') claim.run = event.run;
      if (event.type === 'status') this.settle(claim);
    }
    // A run that is cut short logs its tools' results after its last answer.
    const isResult = event.type === 'items' && item?.role === 'tool' && event.parentId === this.lastOwnId;
    const claimed = [...this.claims].flatMap(({ changes }) => changes);
    const foreign = isResult ? [] : changesIn(event).filter((change) => !claimed.includes(change));
    if (item && foreign.length === 0) this.lastOwnId = item.id;
    return foreign;
  }

  /** Gives up a run that has come in full, so that another's message right after it is noticed. */
  private settle(claim: Claim): void {
    const { run, begun } = claim;
    if (!run || !begun || Number(run.id) < Number(begun.id)) return;
    const isSameRun = run.id === begun.id;
    const isAtWork = isSameRun && run.status === 'running';
    claim.expiresAt = isAtWork ? Infinity : Math.min(claim.expiresAt, Date.now() + GRACE_MS);
    // The frame may be a late one of the rest that the call ended, or be ahead of the run's items.
    const hasWorked = isSameRun && run.timeMs > (begun.timeMs ?? 0);
    if (!isAtWork && hasWorked && claim.itemIds.has(run.answerId)) this.claims.delete(claim);
  }
}
