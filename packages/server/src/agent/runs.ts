import type { AgentFrame, Run, RunInfo } from '@tierline/agent';
import {
  type Logger,
  type Session,
  type SessionIdentity,
  type Tierline,
  TierlineError,
} from '@tierline/core';
import { HttpError } from '../http/errors.ts';
import type { Frame } from '../live/frames.ts';
import { loggable } from '../loggable.ts';
import type { Shown } from './shown.ts';
import type { WaryAgent } from './stored-runs.ts';
import type { Work, WorkList } from './work-list.ts';

const ROUND_MS = 10_000;
/** A note comes before its run, so a young one without a run is not yet stale. */
const STALE_MS = 6 * ROUND_MS;
/** A run that kills its node must not kill them all. */
const MOST_RESUMES_AT_A_STEP = 5;

export interface RunsSetup {
  readonly tierline: Tierline;
  readonly agent: WaryAgent;
  readonly work: WorkList;
  readonly shown: Shown;
  readonly logger: Logger;
  /** Without a model it cannot take up a run, and leaves it to a node that has one. */
  readonly hasModel: boolean;
  now(): number;
}

/** Sees this node's runs to their end, and takes up those whose node has gone. */
export class Runs {
  private readonly following = new Set<Promise<void>>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private round: Promise<void> | undefined;
  private closed: Promise<void> | undefined;

  constructor(private readonly setup: RunsSetup) {}

  /** Counts what `begin` starts as the user's, and gives it as it began. Throws `rate_limited`. */
  async start(
    { user, session }: { readonly user: string; readonly session: Session },
    begin: () => Promise<Run>,
    listener?: (frame: Frame) => void,
  ): Promise<RunInfo> {
    const work = await this.setup.work.admit(user, session);
    const run = await begin().catch(async (error: unknown) => {
      await this.release(work);
      throw error;
    });
    return new Promise((resolve) => {
      this.follow(run, work, (frame) => {
        if ('run' in frame) resolve(frame.run);
        listener?.(this.setup.shown.frame(frame));
      });
    });
  }

  /** Counts work that is no run as the user's. */
  async counting<Result>(user: string, act: () => Promise<Result>): Promise<Result> {
    const work = await this.setup.work.admit(user);
    try {
      return await act();
    } finally {
      await this.release(work);
    }
  }

  /** Throws `conflict`. */
  async requireNone(session: Session): Promise<void> {
    const run = await this.setup.agent.getRun(session);
    if (!run || !['running', 'waiting', 'interrupted'].includes(run.status)) return;
    throw new HttpError('conflict', `This session has a run that is ${run.status}.`, {
      fix: 'Let it end, or cancel it.',
      facts: { runId: run.id, status: run.status },
    });
  }

  /** The same for a session that may not exist. */
  async requireNoneIn({ sessionId, agent, owner }: SessionIdentity): Promise<void> {
    const session = await this.setup.tierline.findSession(sessionId, { agent, owner });
    if (session) await this.requireNone(session);
  }

  /** Looks now, and then from time to time. */
  keepWatch(): void {
    this.round = this.look()
      .catch((error: unknown) => this.warn(error, 'the runs of other nodes could not be read'))
      .then(() => {
        if (!this.closed) this.timer = setTimeout(() => this.keepWatch(), ROUND_MS).unref();
      });
  }

  /** Its runs become `interrupted`, for the next node. */
  close(): Promise<void> {
    clearTimeout(this.timer);
    this.closed ??= Promise.all([this.setup.agent.close(), this.round]).then(async () => {
      await Promise.all(this.following);
    });
    return this.closed;
  }

  private async look(): Promise<void> {
    await this.setup.work.vouch();
    for await (const work of this.setup.work.elsewhere()) {
      if (this.closed) return;
      await this.lookAt(work).catch((error: unknown) => this.warn(error, 'a run could not be resumed'));
    }
  }

  private async lookAt(work: Work): Promise<void> {
    const { tierline, agent, hasModel, now } = this.setup;
    const { id, ...scope } = work.session ?? {};
    const session = id === undefined ? undefined : await tierline.findSession(id, scope);
    const run = session && (await agent.getRun(session));
    if (session && run?.status === 'interrupted') {
      if (hasModel) await this.takeUp(work, session, run);
    } else if (run?.status !== 'running' && now() - work.at > STALE_MS) await this.release(work);
  }

  private async takeUp(left: Work, session: Session, { steps: step }: RunInfo): Promise<void> {
    const { agent, logger, work: list } = this.setup;
    const times = left.resumed?.step === step ? left.resumed.times + 1 : 1;
    if (times > MOST_RESUMES_AT_A_STEP) {
      logger.warn({ owner: session.owner }, 'a run that keeps being interrupted is left to its user');
      return this.release(left);
    }
    const work = { ...left, resumed: { step, times } };
    await list.hold(work);
    let run: Run | undefined;
    try {
      run = await agent.resume(session);
    } finally {
      if (run) this.follow(run, work);
      else list.abandon(work);
    }
  }

  /** Frames are taken even without a listener, so that none pile up. */
  private follow(run: Run, work: Work, listener?: (frame: AgentFrame) => void): void {
    const drain = async (): Promise<void> => {
      for await (const frame of run) {
        // Before the client hears, so that its next run finds the place free.
        if (frame.type === 'done') await this.finish(frame.run, work);
        listener?.(frame);
      }
    };
    const following = drain().finally(() => this.following.delete(following));
    this.following.add(following);
  }

  private async finish({ status, error }: RunInfo, work: Work): Promise<void> {
    if (error) this.setup.logger.warn({ owner: work.session?.owner, code: error.code }, 'a run failed');
    // When the store has failed, the run's end may not be in it, and the watch decides.
    const mayGoOn = status === 'interrupted' || error?.code.startsWith('store_');
    // `not_found`: its session has been deleted.
    if (mayGoOn && error?.code !== 'not_found') this.setup.work.abandon(work);
    else await this.release(work);
  }

  /** A note that cannot be removed now goes stale. */
  private release(work: Work): Promise<void> {
    return this.setup.work.remove(work).catch((error: unknown) => this.warn(error, 'a run is still counted'));
  }

  private warn(error: unknown, message: string): void {
    if (!TierlineError.is(error, 'closed')) this.setup.logger.warn({ error: loggable(error) }, message);
  }
}
