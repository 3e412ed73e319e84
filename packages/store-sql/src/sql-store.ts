import { type SessionChange, type Store, TierlineError } from '@tierline/core';
import type { SqlDialect } from './dialect.ts';
import type { SqlDriver, Steps } from './driver.ts';
import { Operations } from './operations.ts';
import { Watchers } from './watchers.ts';
import { Writers } from './writers.ts';

const everyRecord = Number.POSITIVE_INFINITY;

/** A `Store` on any SQL database that has a dialect and a driver. */
export function sqlStore(dialect: SqlDialect, driver: SqlDriver): Store {
  const operations = new Operations(dialect);
  const writers = new Writers(dialect, driver.processes);
  const watchers = new Watchers(driver);
  const reading = <Result>(owner: string | undefined, start: () => Steps<Result>): Promise<Result> =>
    driver.transact({ mode: 'read', owner }, start);
  const writing = <Result>(owner: string | undefined, start: () => Steps<Result>): Promise<Result> =>
    driver.transact({ mode: 'write', owner }, start);

  async function batch(owner: string, changes: readonly SessionChange[]): Promise<boolean> {
    try {
      await writing(owner, () => operations.batch(owner, changes));
    } catch (error) {
      if (TierlineError.is(error, 'conflict')) return false;
      throw error;
    }
    for (const change of changes) {
      watchers.tell({ owner, key: change.kind === 'create' ? change.session.key : change.key });
    }
    return true;
  }

  return {
    openSession: (session) => writing(session.owner, () => operations.openSession(session)),
    getSession: ({ key, owner }) => reading(owner, () => operations.getSession(key, owner)),
    findSession: (name) => reading(name.owner, () => operations.findSession(name)),
    owners: () => reading(undefined, () => operations.owners()),
    listSessions: (filter) => reading(filter.owner, () => operations.listSessions(filter)),
    commit: ({ owner, key }, commit) => batch(owner, [{ kind: 'commit', key, commit }]),
    batch,
    read: (ref, stream, ranges) => reading(ref.owner, () => operations.read(ref, stream, ranges)),
    find: (ref, stream, tags) => reading(ref.owner, () => operations.find(ref, stream, tags)),
    postings: (ref, stream, groups, limit, through = everyRecord) =>
      reading(ref.owner, () => operations.postings(ref, stream, groups, limit, through)),
    nearest: (ref, stream, vector, limit, through = everyRecord) =>
      reading(ref.owner, () => operations.nearest(ref, stream, vector, limit, through)),
    tallies: (owner, scopes) => reading(owner, () => operations.tallies(owner, scopes)),
    deleteSession: async ({ owner, key }) => {
      await writing(owner, () => operations.deleteSession({ owner, key }));
      watchers.tell({ owner, key });
    },
    purge: () => driver.purge(),
    touchWriter: (id, at) => writing(undefined, () => writers.touch(id, at)),
    getWriter: (id) => reading(undefined, () => writers.get(id)),
    removeWriter: (id) => writing(undefined, () => writers.remove(id)),
    watch: (listener) => watchers.add(listener),
    close: () => {
      watchers.close();
      return driver.close();
    },
  };
}
