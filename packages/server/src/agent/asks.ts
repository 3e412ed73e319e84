import type { Registry, Session } from '@tierline/core';
import { HttpError } from '../http/errors.ts';
import { topicOf } from '../live/progress.ts';
import { LONGEST_TIMER_MS } from '../workers/check-numbers.ts';

const stopMessage = ({ owner, agent, id }: Session): string => `stop ${topicOf(owner, agent, id)}`;

/** The parallel asks under way on this node. They are no runs: none is resumed. */
export class Asks {
  private readonly open = new Map<AbortController, Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly registry: Registry,
    private readonly timeMs: number = LONGEST_TIMER_MS,
  ) {}

  /** The signal fires at `stop` on any node, at the limit on time, and when this node closes. */
  async during<Result>(session: Session, ask: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.isClosed) throw new HttpError('closed', 'The server is closing.', { fix: 'Try again.' });
    const [stop, word] = [new AbortController(), stopMessage(session)];
    const timer = setTimeout(() => stop.abort(), Math.min(this.timeMs, LONGEST_TIMER_MS));
    const unsubscribe = this.registry.subscribe((message) => {
      if (message === word) stop.abort();
    });
    try {
      const asking = ask(stop.signal);
      this.open.set(stop, asking);
      return await asking;
    } finally {
      this.open.delete(stop);
      clearTimeout(timer);
      unsubscribe();
    }
  }

  stop(session: Session): Promise<void> {
    return this.registry.publish(stopMessage(session));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const stop of this.open.keys()) stop.abort();
    await Promise.allSettled(this.open.values());
  }
}
