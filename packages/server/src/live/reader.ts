import { type Logger, TierlineError } from '@tierline/core';
import { toHttpError } from '../http/errors.ts';
import { loggable } from '../loggable.ts';
import { Backlog } from './backlog.ts';
import type { Channel } from './channel.ts';
import { type Frame, HEARTBEAT, toEvent } from './frames.ts';

const RETRY_MS = 1000;

export interface Reading {
  readonly channel: Channel;
  readonly cursor: string;
  /** Throws when the caller may no longer see the session. */
  checkAccess(): Promise<void>;
  readonly logger: Logger;
}

/** One connection. It reads only when its client has taken what came before, so a slow one holds one page at most. */
export class Reader {
  private cursor: string;
  private calls: string | undefined;
  private needsStatus = true;
  private isDue = true;
  private isQuiet = false;
  private isOver = false;
  private readonly passing = new Backlog();
  private resume: (() => void) | undefined;

  constructor(private readonly reading: Reading) {
    this.cursor = reading.cursor;
  }

  readonly wake = (): void => {
    this.isDue = true;
    this.resume?.();
  };

  tell(frame: Frame): void {
    this.passing.add(frame);
    this.resume?.();
  }

  /** Keeps proxies from closing an idle connection, and lets the client notice a dead one. */
  beat(): void {
    this.isQuiet = true;
    this.resume?.();
  }

  end(): void {
    this.isOver = true;
    this.resume?.();
  }

  async *events(): AsyncGenerator<string> {
    yield toEvent({ type: 'ready', cursor: this.cursor });
    while (!this.isOver) {
      if (!this.isDue && !this.isQuiet && this.passing.isEmpty) {
        await new Promise<void>((resolve) => {
          this.resume = resolve;
        });
        continue;
      }
      yield* await this.next().catch((error: unknown) => this.fail(error));
    }
  }

  private async next(): Promise<string[]> {
    const { channel, checkAccess } = this.reading;
    const { isDue, isQuiet } = this;
    [this.isDue, this.isQuiet] = [false, false];
    const events = this.passing.take().map(toEvent);
    const page = isDue ? await channel.read(this.cursor) : undefined;
    events.push(...(page?.events ?? []));
    const needsStatus =
      this.needsStatus || (page !== undefined && (page.events.length > 0 || page.calls !== this.calls));
    const sendsStatus = needsStatus && page?.more === false;
    if (sendsStatus) events.push(await channel.status());
    if (events.length === 0 && isQuiet) events.push(HEARTBEAT);
    // After the read, so that nothing which was written after a share ended gets out.
    if (events.length > 0) await checkAccess();

    this.needsStatus = needsStatus && !sendsStatus;
    this.cursor = page?.cursor ?? this.cursor;
    this.calls = page?.calls ?? this.calls;
    this.isDue ||= page?.more === true;
    return events;
  }

  /** The connection outlasts a store that is down. */
  private fail(error: unknown): string[] {
    const failure = toHttpError(error);
    if (failure.status === 503 && failure.code !== 'closed') {
      this.reading.channel.wakeSoon(RETRY_MS);
      return [HEARTBEAT];
    }
    this.isOver = true;
    if (failure.code === 'closed') return [];
    if (failure.status >= 500) this.reading.logger.error({ error: loggable(error) }, 'live events failed');
    return [
      toEvent(
        TierlineError.is(error, 'not_found') ? { type: 'deleted' } : { type: 'failed', error: failure },
      ),
    ];
  }
}
