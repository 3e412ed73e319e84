import type { Store, StoredSession } from '../ports/store.ts';

/** Makes one call to the inner store, in its turn. */
export type CallStore = <Result>(call: (store: Store) => Promise<Result>) => Promise<Result>;

const PAGE_SESSIONS = 100;

/**
 * The key of each session that the owner has from start to end, once.
 *
 * A session that is written to jumps to the top of the list, past a reader who has not reached it yet. So the list is
 * read again, until a first page, which is one snapshot, holds all that has changed since the last reading began.
 */
export async function* everySessionKey(call: CallStore, owner: string): AsyncGenerator<string> {
  const seen = new Set<string>();
  let lastNewest: number | undefined;
  for (let limit = PAGE_SESSIONS; ; ) {
    const list = (after?: StoredSession): Promise<StoredSession[]> =>
      call((store) => store.listSessions({ owner, limit, after }));
    const top = await list();
    for (let page = top; page.length > 0; page = page.length < limit ? [] : await list(page.at(-1))) {
      for (const { key } of page) {
        if (!seen.has(key)) yield key;
        seen.add(key);
      }
    }
    const edge = top[limit - 1];
    if (!edge || (lastNewest !== undefined && edge.updatedAt < lastNewest)) return;
    // More than a page of sessions changed meanwhile.
    if (lastNewest !== undefined) limit *= 2;
    lastNewest = top[0]?.updatedAt;
  }
}
