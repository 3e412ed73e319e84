import { callStore } from '../log/records.ts';
import type { SessionFilter, Store, StoredSession } from '../ports/store.ts';

const PAGE = 100;

/** Every row that a filter takes, reserved agents' too, latest first and a page at a time. */
export async function* storedSessions(
  store: Store,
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
