import type { Agent } from '@tierline/agent';
import type { Session, Tierline, TierlineEvents, Update } from '@tierline/core';
import { type Following, nameOf, type SessionEvent } from './backend.ts';

const RETRY_MS = 1000;

interface Local {
  readonly tierline: Tierline;
  readonly agent: Agent | undefined;
  readonly session: Session;
}

async function toEvent(update: Update, { agent, session }: Local): Promise<SessionEvent | undefined> {
  switch (update.type) {
    case 'item':
      return { ...update, type: 'items', items: [update.item] };
    case 'tiers':
      return { ...update, type: 'context_tier_updated' };
    case 'updated':
      return { ...update, type: 'updated_elsewhere' };
    case 'compaction':
      return { ...update, phase: 'done' };
    case 'journal': {
      const run = update.key.startsWith('run/') && (await agent?.getRun(session));
      return run ? { type: 'run', run } : undefined;
    }
    default:
      return update;
  }
}

/** What is in no log: a compaction's progress, and who wrote. */
function listen({ tierline, session }: Local, tell: (event: SessionEvent) => void): (() => void)[] {
  const isHere = (event: TierlineEvents[keyof TierlineEvents]): boolean =>
    nameOf({ ...event, id: event.sessionId }) === nameOf(session);
  return [
    tierline.on('compaction', (event) => isHere(event) && tell({ ...event, type: 'compaction' })),
    // A request can change the budget and the tools without logging an item.
    tierline.on('pack', (event) => isHere(event) && tell({ type: 'status' })),
    tierline.on('branch', (event) => {
      if (isHere(event) && event.elsewhere) tell({ type: 'foreign', changed: ['branch'] });
    }),
    tierline.on('updated_elsewhere', (event) => {
      const changed = event.changed.map((part) => (part === 'items' ? 'messages' : part));
      if (isHere(event) && !changed.includes('deleted')) tell({ type: 'foreign', changed });
    }),
  ];
}

/** Follows the log, and outlasts a store that fails for a while. */
export async function followLocal(
  local: Local,
  tell: (event: SessionEvent) => void,
  { signal, onDrop, cursor }: Following,
): Promise<void> {
  const { session } = local;
  let isReady = false;
  let isDue = true;
  /** The store also wakes it for each saved part of a streamed reply, which changes nothing that is shown. */
  let hasNews = false;
  let resume: (() => void) | undefined;
  const wake = (): void => {
    isDue = true;
    resume?.();
  };
  const catchUp = async (): Promise<void> => {
    const page = await session.updates(cursor);
    const events = await Promise.all(page.updates.map((update) => toEvent(update, local)));
    cursor = page.cursor;
    if (!isReady) tell({ type: 'ready', cursor });
    for (const event of events) if (event) tell(event);
    hasNews ||= !isReady || page.updates.length > 0;
    isReady = true;
    isDue ||= page.more;
    if (page.more || !hasNews) return;
    hasNews = false;
    tell({ type: 'status' });
  };

  signal.addEventListener('abort', wake);
  const stops = [await session.watch(wake), ...listen(local, tell)];
  try {
    while (!signal.aborted) {
      isDue = false;
      try {
        await catchUp();
      } catch (error) {
        const { code } = Object(error);
        if (code === 'not_found') return tell({ type: 'deleted' });
        if (code !== 'store_failed') throw error;
        isReady = false;
        onDrop?.(error);
        setTimeout(wake, RETRY_MS);
      }
      if (!isDue) await new Promise<void>((resolve) => (resume = resolve));
    }
  } finally {
    for (const stop of stops) stop();
  }
}
