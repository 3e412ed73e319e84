import type { Session, Update } from '@tierline/core';

/** What goes over the wire. One that comes from the log has the `cursor` that resumes after it. */
export interface Frame {
  readonly type: string;
  readonly cursor?: string | undefined;
  readonly [field: string]: unknown;
}

/** What clients are told of a write to a session's journal, if anything. */
export type ReadJournal = (session: Session, key: string) => Promise<Frame | undefined>;

export async function framesOf(update: Update, session: Session, readJournal: ReadJournal): Promise<Frame[]> {
  const { cursor } = update;
  switch (update.type) {
    case 'item':
      return [{ type: 'items', items: [update.item], parentId: update.parentId, cursor }];
    case 'journal': {
      const frame = await readJournal(session, update.key);
      return frame ? [{ ...frame, cursor }] : [];
    }
    case 'tiers':
      return [{ ...update, type: 'context_tier_updated' }];
    case 'updated':
      return [{ ...update, type: 'updated_elsewhere' }];
    case 'compaction': {
      const { compaction } = update;
      const done = { type: 'compaction', phase: 'done', compaction };
      if (!compaction.flash) return [{ ...done, cursor }];
      const { tokensBefore, tokensAfter } = compaction;
      return [done, { type: 'flash_save_completed', compaction, tokensBefore, tokensAfter, cursor }];
    }
    default:
      return [{ ...update }];
  }
}

/** JSON has no raw line break, so users' text cannot end the event. */
export function toEvent(frame: Frame): string {
  return `${frame.cursor === undefined ? '' : `id: ${frame.cursor}\n`}event: ${frame.type}\ndata: ${JSON.stringify(frame)}\n\n`;
}

export const HEARTBEAT = ':\n\n';
export const HEARTBEAT_MS = 15_000;

/** The JSON of each frame in whole lines of events. */
export function dataIn(lines: string): string[] {
  return lines.split('\n').flatMap((line) => (line.startsWith('data: ') ? line.slice('data: '.length) : []));
}
