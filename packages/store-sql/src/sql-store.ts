import {
  type Registry,
  type SessionChange,
  type SessionRef,
  type Store,
  TierlineError,
} from '@tierline/core';
import type { SqlDialect } from './dialect.ts';
import type { Scope, SqlDriver, Steps } from './driver.ts';
import { Operations } from './operations.ts';
import { sqlRegistry } from './registry.ts';
import { Watchers } from './watchers.ts';
import { Writers } from './writers.ts';

export type SqlStore = Store & { readonly registry: Registry };

const everyRecord = Number.POSITIVE_INFINITY;

/** A `Store` on any SQL database that has a dialect and a driver. */
export function sqlStore(dialect: SqlDialect, driver: SqlDriver): SqlStore {
  const operations = new Operations(dialect);
  const writers = new Writers(dialect, driver.processes);
  const watchers = new Watchers<SessionRef | undefined>((listener) => driver.watch(listener));
  const subscribers = new Watchers<string>((listener) => driver.messenger?.subscribe(listener));
  const lookUp = <Result>(scope: Scope, start: () => Steps<Result>): Promise<Result> =>
    driver.transact({ mode: 'read', scope }, start);
  const reading = <Result>(owner: string, start: () => Steps<Result>): Promise<Result> =>
    lookUp(`owner:${owner}`, start);
  const writing = <Result>(scope: Scope, start: () => Steps<Result>): Promise<Result> =>
    driver.transact({ mode: 'write', scope }, start);

  async function changing(owner: string, keys: readonly string[], start: () => Steps<void>): Promise<void> {
    const changes = keys.map((key) => ({ owner, key }));
    await driver.transact({ mode: 'write', scope: `owner:${owner}`, changes }, start);
    for (const ref of changes) watchers.tell(ref);
  }

  async function batch(owner: string, changes: readonly SessionChange[]): Promise<boolean> {
    const keys = changes.map((change) => (change.kind === 'create' ? change.session.key : change.key));
    try {
      await changing(owner, keys, () => operations.batch(owner, changes));
    } catch (error) {
      if (TierlineError.is(error, 'conflict')) return false;
      throw error;
    }
    return true;
  }

  return {
    registry: sqlRegistry(dialect, driver, subscribers),
    openSession: (session) => writing(`owner:${session.owner}`, () => operations.openSession(session)),
    getSession: ({ key, owner }) =>
      lookUp(owner === undefined ? `key:${key}` : `owner:${owner}`, () => operations.getSession(key, owner)),
    findSession: (name) => reading(name.owner, () => operations.findSession(name)),
    owners: () => lookUp('owners', () => operations.owners()),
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
    deleteSession: ({ owner, key }) => changing(owner, [key], () => operations.deleteSession({ owner, key })),
    purge: () => driver.purge(),
    touchWriter: (id, at) => writing('writers', () => writers.touch(id, at)),
    getWriter: (id) => lookUp('writers', () => writers.get(id)),
    removeWriter: (id) => writing('writers', () => writers.remove(id)),
    watch: (listener) => watchers.add((ref) => listener(ref && { ...ref })),
    close: () => {
      watchers.close();
      subscribers.close();
      return driver.close();
    },
  };
}
