import type { Compactor } from '../compaction/compactor.ts';
import { summaryLimit } from '../compaction/digest.ts';
import { squeezeSummary } from '../compaction/summary/squeeze.ts';
import { describeCause, TierlineError } from '../errors.ts';
import { makeId } from '../log/ids.ts';
import { messageText } from '../log/message-text.ts';
import { checkOptions } from '../option-checks.ts';
import { describeModel } from '../packing/budget.ts';
import type { Summarizer, SummaryRequest, SummaryResult } from '../ports/summarizer.ts';
import type { Planned, ReadySummary, Standing } from './compacting.ts';
import type { Handle } from './handle.ts';
import type { Runtime } from './runtime.ts';
import { addCharge, checkSpending } from './spending.ts';
import type { Transaction } from './transaction.ts';

/** Less than this is not worth a model call. */
const MIN_SUMMARY_TOKENS = 50;
/** Beyond the summarizer's timeout, for storing what it wrote. */
const LEASE_GRACE_MS = 5000;
const LEASE_POLL_MS = 100;

export interface SummaryTask
  extends Pick<SummaryRequest, 'previous' | 'messages' | 'goal' | 'maxTokens' | 'fast'> {
  readonly base: number;
  readonly through: number;
  /** How many erasures there had been when the messages were read. */
  readonly erasures: number;
  count(text: string): number;
}

interface Job {
  readonly controller: AbortController;
  /** Never rejects. */
  readonly done: Promise<void>;
}

/** What a model is to summarize in place of the rules. Undefined when that would be too little. */
export function summaryTask(
  tx: Transaction,
  { input }: Standing,
  compactor: Compactor,
  { boundary }: Planned,
  fast = false,
): SummaryTask | undefined {
  const { layout, config, goal } = input;
  const maxTokens = summaryLimit(compactor.protection.room, config);
  const covered = layout.tail.filter(({ seq }) => seq <= boundary.through);
  const isNews = covered.some(({ seq }) => !compactor.protection.kept.has(seq));
  if (!isNews || maxTokens < MIN_SUMMARY_TOKENS) return undefined;
  return {
    base: tx.state.boundary,
    through: boundary.through,
    erasures: tx.state.erased?.length ?? 0,
    previous: layout.cut?.summary ?? '',
    messages: covered.map(({ seq, message }) => ({
      id: makeId(tx.ref.key, 'item', seq),
      role: message.role,
      text: messageText(message),
    })),
    goal,
    maxTokens,
    fast,
    count: compactor.digester.count,
  };
}

function usableText(result: SummaryResult | undefined, task: SummaryTask): string {
  const text = typeof result?.text === 'string' ? result.text.trim() : '';
  if (text === '') throw new Error('it gave no text');
  if (result?.truncated) throw new Error('its text was cut off');
  const inputChars = task.messages.reduce((sum, message) => sum + message.text.length, task.previous.length);
  if (text.length >= inputChars) throw new Error('its text is no shorter than what it summarizes');
  return squeezeSummary(text, task.maxTokens, task.count);
}

/** A job that no worker has taken up in time counts as lost. */
export function isQueued({ state: { queued }, now, config }: Transaction): boolean {
  return queued !== undefined && Math.abs(now - queued.at) < config.compaction.timeoutMs;
}

/** Runs the summarizer in the background, at most once at a time for a session across all its writers. */
export class SummaryJobs {
  private readonly jobs = new Map<string, Job>();

  constructor(
    private readonly runtime: Runtime,
    private readonly summarizer: Summarizer,
  ) {}

  /** Whether a summarizer is running for this session, here or in another live writer. */
  async isRunning(tx: Transaction): Promise<boolean> {
    return this.jobs.has(tx.ref.key) || this.runtime.writer.isLeasedElsewhere(tx);
  }

  /** The same, or about to be. */
  async isAtWork(tx: Transaction): Promise<boolean> {
    return isQueued(tx) || this.isRunning(tx);
  }

  finishedHere({ key = '' }: Handle): Promise<void> | undefined {
    return this.jobs.get(key)?.done;
  }

  async finished(handle: Handle): Promise<void> {
    const own = this.finishedHere(handle);
    if (own) return own;
    // A clock that stands still must not make this endless.
    const polls = (this.runtime.config.compaction.timeoutMs + LEASE_GRACE_MS) / LEASE_POLL_MS;
    for (let poll = 0; poll < polls && (await this.runtime.run(handle, (tx) => this.isRunning(tx))); poll++) {
      await new Promise((resolve) => setTimeout(resolve, LEASE_POLL_MS));
    }
  }

  /** For a change that makes a summary in progress useless. */
  cancel(tx: Transaction): void {
    tx.state.lease = undefined;
    tx.state.queued = undefined;
    tx.afterCommit.push(() => this.abandon(tx.ref.key));
  }

  cooldownLeftMs({ state, now, config }: Transaction): number {
    const { cooldownMs } = config.compaction;
    const elapsed = now - (state.summarizedAt ?? Number.NEGATIVE_INFINITY);
    // A clock that stepped far back must not stretch the wait.
    return elapsed < -cooldownMs ? 0 : Math.max(0, Math.min(cooldownMs, cooldownMs - elapsed));
  }

  /** For a request that is due a summary: a worker writes it, where there is a queue. */
  schedule(tx: Transaction, handle: Handle, task: SummaryTask): void {
    if (this.runtime.hasQueue) {
      Object.assign(tx.state, { queued: { at: tx.now }, summarizedAt: tx.now });
      tx.afterCommit.push(() => this.runtime.dispatch(handle, { kind: 'compaction', key: tx.ref.key }));
    } else {
      this.start(tx, handle, task);
    }
  }

  /** The model is called only once the transaction has committed. */
  start(tx: Transaction, handle: Handle, task: SummaryTask): void {
    const { key } = tx.ref;
    tx.state.summarizedAt = tx.now;
    tx.state.lease = {
      writer: this.runtime.writer.id,
      until: tx.now + tx.config.compaction.timeoutMs + LEASE_GRACE_MS,
    };
    tx.announcements.push(['compaction', { phase: 'started' }]);
    tx.afterCommit.push(() => {
      const controller = new AbortController();
      const done = this.work(handle, task, controller).finally(() => {
        if (this.jobs.get(key)?.controller === controller) this.jobs.delete(key);
      });
      this.jobs.set(key, { controller, done });
      this.runtime.keepAlive(handle, done);
    });
  }

  /** Without a key, all of them. */
  abandon(key?: string): void {
    for (const name of key === undefined ? [...this.jobs.keys()] : [key]) {
      this.jobs.get(name)?.controller.abort();
      this.jobs.delete(name);
    }
  }

  private async work(handle: Handle, task: SummaryTask, controller: AbortController): Promise<void> {
    const { config, announcer } = this.runtime;
    const startedAt = config.now();
    const timeout = new Error(`it took longer than ${config.compaction.timeoutMs} ms`);
    const timer = setTimeout(() => controller.abort(timeout), config.compaction.timeoutMs);
    let text: string | undefined;
    try {
      text = usableText(await this.ask(handle, task, controller.signal), task);
    } catch (cause) {
      if (controller.signal.aborted && controller.signal.reason !== timeout) return;
      const reason = `The summarizer failed: ${describeCause(cause)}.`;
      announcer.error(
        handle,
        new TierlineError('summary_failed', reason, { fix: 'The rules write the summary instead.', cause }),
      );
      announcer.emit(handle, ['compaction', { phase: 'fallback', reason }]);
    } finally {
      clearTimeout(timer);
    }

    const { base, through, erasures } = task;
    const store = async (tx: Transaction): Promise<void> => {
      const isLatest = this.jobs.get(tx.ref.key)?.controller === controller;
      if (isLatest && tx.state.lease?.writer === this.runtime.writer.id) tx.state.lease = undefined;
      if (text === undefined) {
        tx.state.summarizedAt = tx.now;
      } else if (tx.state.boundary === base && (tx.state.erased?.length ?? 0) === erasures) {
        const ready: ReadySummary = { base, through, text, durationMs: Math.max(0, tx.now - startedAt) };
        tx.state.readySummary = await tx.pieces.put(ready);
        tx.announcements.push(['compaction', { phase: 'ready' }]);
      }
    };
    await this.runtime.run(handle, store).catch((error: unknown) => {
      if (!controller.signal.aborted || controller.signal.reason === timeout) announcer.error(handle, error);
    });
  }

  /** Ends on abort even if the summarizer ignores its signal. */
  private ask(
    handle: Handle,
    { previous, messages, goal, maxTokens, fast, count }: SummaryTask,
    signal: AbortSignal,
  ): Promise<SummaryResult> {
    const onProgress = (fraction: number): void => {
      if (signal.aborted || !Number.isFinite(fraction)) return;
      this.runtime.announcer.emit(handle, [
        'compaction',
        { phase: 'progress', fraction: Math.min(1, Math.max(0, fraction)) },
      ]);
    };
    const { runtime } = this;
    const onUsage: SummaryRequest['onUsage'] = ({ format, model, usage, estimated = false }) => {
      const charged = runtime.run(handle, async (tx) => {
        checkOptions('charge', { format, model, usage });
        await addCharge(tx, { purpose: 'summary', format, model, usage, estimated });
      });
      runtime.track(charged.catch((error: unknown) => runtime.announcer.error(handle, error)));
    };
    const check: SummaryRequest['checkSpending'] = ({ format, model, inputTokens: tokens }) =>
      runtime.run(handle, (tx) =>
        checkSpending(tx, { model, tokens, prices: describeModel(model, format, tx.config).prices }),
      );
    const { models } = runtime.config;
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      Promise.resolve(
        this.summarizer.summarize({
          previous,
          messages,
          goal,
          maxTokens,
          fast,
          signal,
          models,
          count,
          checkSpending: check,
          onUsage,
          onProgress,
        }),
      ).then(resolve, reject);
    });
  }
}
