import type { Session } from '@tierline/core';
import { framesOf, type ReadJournal, toEvent } from './frames.ts';

/** The commits of one turn come close together, and are read together. */
const SETTLE_MS = 15;
/** Readers that are level share one page. A few more serve those that are catching up. */
const PAGES_KEPT = 4;

export interface Page {
  readonly events: readonly string[];
  readonly cursor: string;
  readonly more: boolean;
  /** Changes with each pack and charge, where those are watched. */
  readonly calls: string | undefined;
}

export interface ChannelSetup {
  readonly readJournal: ReadJournal;
  readonly watchCalls: boolean;
}

async function callsOf(session: Session): Promise<string> {
  const { calls } = await session.costs();
  for await (const { id } of session.packs({ newestFirst: true })) return `${calls} ${id}`;
  return String(calls);
}

/** One session's readers on this node. Nothing is queued for them: each asks the log for what follows its cursor. */
export class Channel {
  readonly wakers = new Set<() => void>();
  private readonly pages = new Map<string, Promise<Page>>();
  private statusEvent: Promise<string> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  readonly watching: Promise<() => void>;

  constructor(
    private readonly session: Session,
    private readonly setup: ChannelSetup,
  ) {
    this.watching = session.watch(() => this.wakeSoon());
  }

  read(cursor: string): Promise<Page> {
    let page = this.pages.get(cursor);
    if (!page) {
      page = this.fetch(cursor);
      if (this.pages.size >= PAGES_KEPT) this.pages.delete(this.pages.keys().next().value as string);
      this.pages.set(cursor, page);
    }
    return page;
  }

  status(): Promise<string> {
    this.statusEvent ??= this.session.status().then((status) => toEvent({ type: 'status', status }));
    return this.statusEvent;
  }

  /** Also for a notification that may have been lost, and for a read that failed. */
  wakeSoon(delayMs = SETTLE_MS): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.pages.clear();
      this.statusEvent = undefined;
      for (const wake of this.wakers) wake();
    }, delayMs);
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    (await this.watching)();
  }

  private async fetch(cursor: string): Promise<Page> {
    const calls = this.setup.watchCalls ? await callsOf(this.session) : undefined;
    const { updates, ...rest } = await this.session.updates(cursor);
    const frames = await Promise.all(
      updates.map((update) => framesOf(update, this.session, this.setup.readJournal)),
    );
    return { ...rest, calls, events: frames.flat().map(toEvent) };
  }
}
