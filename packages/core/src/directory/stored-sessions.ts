import { callStore } from '../log/records.ts';
import type { SessionFilter, Store, StoredSession } from '../ports/store.ts';

const PAGE = 100;

type Lister = Pick<Store, 'listSessions'>;

/**
 * The rows that a filter takes, reserved agents' too, latest first and a page at a time. A session that is written
 * to meanwhile jumps to the top of the list, and is missed if it had not been reached.
 */
export async function* storedSessions(
  store: Lister,
  filter: Omit<SessionFilter, 'limit'>,
  limit = PAGE,
): AsyncGenerator<StoredSession> {
  for (let { after } = filter; ; ) {
    const rows = await callStore(() => store.listSessions({ ...filter, after, limit }));
    yield* rows;
    const last = rows[limit - 1];
    if (!last) return;
    after = { updatedAt: last.updatedAt, key: last.key };
  }
}

/**
 * Each session that the filter takes from start to end, once, for work that may miss none. The list is read again
 * until a first page, which is one snapshot, holds all that has changed since the last reading began.
 */
export async function* everySession(
  store: Lister,
  filter: Pick<SessionFilter, 'owner' | 'project'>,
): AsyncGenerator<StoredSession> {
  const seen = new Set<string>();
  let lastNewest: number | undefined;
  for (let limit = PAGE; ; ) {
    const topTimes: number[] = [];
    for await (const row of storedSessions(store, filter, limit)) {
      if (topTimes.length < limit) topTimes.push(row.updatedAt);
      if (!seen.has(row.key)) yield row;
      seen.add(row.key);
    }
    const edge = topTimes[limit - 1];
    if (edge === undefined || (lastNewest !== undefined && edge < lastNewest)) return;
    // More than a page of sessions changed meanwhile.
    if (lastNewest !== undefined) limit *= 2;
    lastNewest = topTimes[0];
  }
}
