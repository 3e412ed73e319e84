import { TierlineError } from '../errors.ts';
import { invalidOption } from '../option-checks.ts';
import type { SessionListOptions } from '../options.ts';
import type { SessionFilter, StoredSession } from '../ports/store.ts';
import { termsOf } from '../search/analysis/terms.ts';
import { handleOf } from '../session/handle.ts';
import { isReserved } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { infoOf, type SessionInfo } from './session-info.ts';
import { storedSessions } from './stored-sessions.ts';

const DEFAULT_LIMIT = 20;
const MOST_TERMS = 32;

export interface SessionPage {
  /** The most recently changed first. */
  readonly sessions: readonly SessionInfo[];
  /** Gives the next page. Undefined on the last. */
  readonly cursor: string | undefined;
}

const toCursor = ({ updatedAt, key }: StoredSession): string => `${updatedAt}~${key}`;

function fromCursor(cursor: string): SessionFilter['after'] {
  const [, time, key] = /^([^~]+)~([\w-]{1,128})$/.exec(cursor) ?? [];
  if (key === undefined || !Number.isFinite(Number(time))) {
    throw invalidOption('cursor', 'is not a cursor', 'Pass the one that the previous page gave.');
  }
  return { updatedAt: Number(time), key };
}

const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Each word is part of what the list shows, or else one passage of a message holds all the rest. */
async function matches(tx: Transaction, info: SessionInfo, query: string): Promise<boolean> {
  const shown = fold([info.id, info.name, info.goal, info.model, info.preview].join('\n'));
  const missing = query.split(/\s+/).filter((word) => !shown.includes(fold(word)));
  if (missing.length === 0) return true;
  const terms = [...new Set(termsOf(missing.join(' ')))].slice(0, MOST_TERMS);
  const [found = []] = await tx.records.postings('item', [terms], 1);
  return found.length > 0;
}

/** Undefined for a session that is not wanted. One that is damaged is reported, and keeps no other from being listed. */
async function entryOf(
  runtime: Runtime,
  row: StoredSession,
  { query = '', archived = false }: SessionListOptions,
): Promise<SessionInfo | undefined> {
  const read = async (): Promise<SessionInfo | undefined> => {
    const tx = runtime.inspect(row);
    if (archived !== 'all' && archived !== (tx.state.archived === true)) return undefined;
    const info = await infoOf(tx);
    return (await matches(tx, info, query)) ? info : undefined;
  };
  return read()
    .catch((error: unknown) => runtime.unlessDeleted(row, error))
    .catch((error: unknown) => {
      if (!TierlineError.is(error, 'store_damaged')) throw error;
      return void runtime.announcer.error(handleOf(row), error);
    });
}

export async function listSessions(runtime: Runtime, options: SessionListOptions): Promise<SessionPage> {
  const { owner = '', project, agent, limit = DEFAULT_LIMIT, cursor } = options;
  const after = cursor === undefined ? undefined : fromCursor(cursor);
  const sessions: SessionInfo[] = [];
  let last: StoredSession | undefined;
  for await (const row of storedSessions(runtime.store, { owner, project, after })) {
    if (isReserved(row.agent) || (agent ?? row.agent) !== row.agent) continue;
    const info = await entryOf(runtime, row, options);
    if (!info) continue;
    if (last && sessions.length === limit) return { sessions, cursor: toCursor(last) };
    sessions.push(info);
    last = row;
  }
  return { sessions, cursor: undefined };
}
