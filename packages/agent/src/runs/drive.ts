import { TierlineError } from '@tierline/core';
import { toFailure } from '../failure.ts';
import { isOutage, releaseOrRetry } from '../release-later.ts';
import { Brake, type StopCause } from './brake.ts';
import type { Claim } from './claim.ts';
import { FrameQueue } from './frame-queue.ts';
import { loop } from './loop.ts';
import { withinLimit } from './round.ts';
import { infoOf } from './run-info.ts';
import { cancelKey, type RunRecord } from './run-record.ts';
import type { AgentFrame, Run, RunInfo } from './run-types.ts';
import { dropRound } from './unsettled.ts';
import type { Setup, Work } from './work.ts';

const CANCEL_POLL_MS = 500;

type Failure = NonNullable<RunRecord['error']>;

/** Does one stretch of work on a claimed run in the background, and stores how it ended. */
export class Drive implements Work {
  readonly brake = new Brake();
  readonly frames = new FrameQueue();
  readonly done: Run['done'];
  private readonly began: number;
  private isOver = false;

  constructor(
    readonly setup: Setup,
    readonly claim: Claim,
    { cause, onEnd }: { readonly cause?: StopCause | undefined; onEnd(): void },
  ) {
    this.began = performance.now() - claim.record.timeMs;
    if (cause) this.brake.halt(cause);
    this.done = this.work().then(async (failure) => {
      onEnd();
      const [run, text] = await this.outcome(failure);
      for (const approval of run.approvals) this.emit({ type: 'approval', approval });
      this.emit({ type: 'done', run, text });
      this.isOver = true;
      return { ...run, text };
    });
  }

  readonly emit = (frame: AgentFrame): void => {
    if (this.isOver) return;
    this.frames.push(frame);
    const { session, record } = this.claim;
    const tell = async (): Promise<void> => this.setup.onFrame?.(frame, { session, runId: record.id });
    if (this.setup.onFrame)
      tell().catch((error: unknown) => console.error('Tierline: onFrame threw.', error));
  };

  save(options?: Parameters<Claim['save']>[0]): Promise<void> {
    const { record } = this.claim;
    record.timeMs = Math.round(performance.now() - this.began);
    return withinLimit(record.round ?? [], () => this.claim.save(options));
  }

  /** Resolves to the failure of the store that cut it short, if any. */
  private async work(): Promise<Failure | undefined> {
    const { session, record } = this.claim;
    // A decision that leaves others open is already stored, and starts nothing.
    const isClaimed = record.status === 'running';
    let outage: Failure | undefined;
    try {
      this.emit({ type: 'start', run: await infoOf(session, record) });
      if (!isClaimed) return undefined;
      await this.watched(() => loop(this));
    } catch (error) {
      if (!isClaimed) return toFailure(error);
      if (isOutage(error)) outage = toFailure(error);
      else if (!this.brake.cause || !TierlineError.is(error, 'aborted'))
        Object.assign(record, { status: 'failed', error: toFailure(error) });
    }
    const { cause } = this.brake;
    if (cause === 'cancel' && record.status !== 'done' && !outage) {
      record.status = 'cancelled';
      dropRound(record);
    }
    if (cause === 'time' && record.status === 'running' && !outage)
      Object.assign(record, { status: 'limited', limit: 'timeMs' });
    const also = record.status === 'cancelled' ? [{ key: cancelKey(record.id), value: undefined }] : [];
    return releaseOrRetry(() => this.save({ release: true, also })).then(() => outage, toFailure);
  }

  /** Keeps to the time limit, and looks for a cancel from another process. */
  private async watched(task: () => Promise<void>): Promise<void> {
    const { session, record } = this.claim;
    const look = async (): Promise<void> => {
      if (await session.journal.get(cancelKey(record.id))) this.brake.halt('cancel');
    };
    await look();
    const leftMs = record.limits.timeMs === undefined ? undefined : record.limits.timeMs - record.timeMs;
    if (leftMs !== undefined && leftMs <= 0) this.brake.halt('time');
    const deadline = leftMs === undefined ? undefined : setTimeout(() => this.brake.halt('time'), leftMs);
    // An outage is left for the run's next write to meet, but a deleted session has no use for its tools.
    const poll = setInterval(
      () =>
        look().catch((error: unknown) => TierlineError.is(error, 'not_found') && this.brake.halt('cancel')),
      CANCEL_POLL_MS,
    );
    await task().finally(() => {
      clearTimeout(deadline);
      clearInterval(poll);
    });
  }

  private async outcome(unsaved: Failure | undefined): Promise<[RunInfo, string]> {
    const { session, record } = this.claim;
    const asInterrupted = async (error: Failure): Promise<[RunInfo, string]> => [
      { ...(await infoOf(session, record, 'interrupted')), error },
      '',
    ];
    if (unsaved) return asInterrupted(record.error ?? unsaved);
    try {
      const run = await infoOf(session, record, record.status === 'running' ? 'interrupted' : record.status);
      return [run, await this.lastWords()];
    } catch (error) {
      return asInterrupted(toFailure(error));
    }
  }

  private async lastWords(): Promise<string> {
    const { session, record } = this.claim;
    if (record.answerId === undefined || (await session.toolCalls(record.answerId)).length > 0) return '';
    return (await session.item(record.answerId)).text;
  }
}
