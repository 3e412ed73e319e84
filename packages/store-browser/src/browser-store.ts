import {
  type Commit,
  type NewSession,
  type SeqRange,
  type SessionChange,
  type SessionFilter,
  type SessionRef,
  type Store,
  type StoredRecord,
  type StoredSession,
  type StoredWriter,
  type Tally,
  TierlineError,
  type VectorMatch,
} from '@tierline/core';
import { Announcements } from './announcements.ts';
import { applyChange } from './changes.ts';
import { Connection } from './connection.ts';
import { lastPostingOf } from './key-ranges.ts';
import { findRecords, readRecords } from './records.ts';
import { type Reading, type SessionRow, type StreamKey, sessionTables, type Table } from './schema.ts';
import {
  createSession,
  deleteSession,
  type FullName,
  type Lookup,
  listOwners,
  listSessions,
  sessionByKey,
  sessionByName,
  sessionId,
  withoutId,
} from './sessions.ts';
import { type BrowserStoreOptions, readSettings, type Settings } from './settings.ts';
import { readTallies } from './tallies.ts';
import { findPostings } from './terms/find-postings.ts';
import { nearestVectors } from './vectors.ts';
import { Writers } from './writers.ts';

/**
 * A store in the IndexedDB database of this name, which all the tabs and workers of an origin can share.
 * It touches nothing until its first operation, so it can be created while a server renders. Throws `invalid_option`.
 */
export function browserStore(name: string, options?: BrowserStoreOptions): Store {
  return new BrowserStore(readSettings(name, options));
}

/** Ids start at 1, so the streams of this one are empty. */
const noSession = 0;

class BrowserStore implements Store {
  readonly #announcements: Announcements;
  readonly #connection: Connection;
  readonly #writers: Writers;

  constructor(settings: Settings) {
    this.#announcements = new Announcements(settings.name);
    this.#connection = new Connection(settings, () => this.#announcements.announce());
    this.#writers = new Writers(this.#connection);
  }

  openSession(wanted: NewSession): Promise<StoredSession> {
    return this.#connection.write(['tierline_sessions'], async (tx) => {
      const existing = await sessionByName(tx, wanted);
      const session = existing ? withoutId(existing) : await createSession(tx, wanted);
      if (session) return session;
      throw new TierlineError('store_failed', `Another session has the key ${JSON.stringify(wanted.key)}.`, {
        fix: 'Give each session its own key.',
        facts: { key: wanted.key },
      });
    });
  }

  getSession(ref: Lookup): Promise<StoredSession | undefined> {
    return this.#readSession((tx) => sessionByKey(tx, ref));
  }

  findSession(name: FullName): Promise<StoredSession | undefined> {
    return this.#readSession((tx) => sessionByName(tx, name));
  }

  owners(): Promise<string[]> {
    return this.#connection.read(['tierline_sessions'], listOwners);
  }

  listSessions(filter: SessionFilter): Promise<StoredSession[]> {
    return this.#connection.read(['tierline_sessions'], (tx) => listSessions(tx, filter));
  }

  commit({ owner, key }: SessionRef, commit: Commit): Promise<boolean> {
    return this.batch(owner, [{ kind: 'commit', key, commit }]);
  }

  async batch(owner: string, changes: readonly SessionChange[]): Promise<boolean> {
    const isDone = await this.#connection.write(sessionTables, async (tx) => {
      for (const change of changes) if (!(await applyChange(tx, owner, change))) return false;
      return true;
    });
    const keys = changes.map((change) => (change.kind === 'create' ? change.session : change).key);
    if (isDone) for (const key of new Set(keys)) this.#announcements.announce({ owner, key });
    return isDone;
  }

  read(ref: SessionRef, stream: string, ranges: readonly SeqRange[]): Promise<StoredRecord[]> {
    return this.#readStream(ref, stream, ['tierline_records'], (tx, key) => readRecords(tx, key, ranges));
  }

  find(ref: SessionRef, stream: string, tags: readonly string[]): Promise<StoredRecord[]> {
    return this.#readStream(ref, stream, ['tierline_records'], (tx, key) => findRecords(tx, key, tags));
  }

  postings(
    ref: SessionRef,
    stream: string,
    groups: readonly (readonly string[])[],
    limit: number,
    through = Number.POSITIVE_INFINITY,
  ): Promise<number[][]> {
    return this.#readStream(ref, stream, ['tierline_terms', 'tierline_pages'], (tx, key) =>
      findPostings(tx, key, groups, limit, lastPostingOf(through)),
    );
  }

  nearest(
    ref: SessionRef,
    stream: string,
    vector: Float32Array,
    limit: number,
    through = Number.POSITIVE_INFINITY,
  ): Promise<VectorMatch[]> {
    return this.#readStream(ref, stream, ['tierline_vectors'], (tx, key) =>
      nearestVectors(tx, key, vector, limit, lastPostingOf(through)),
    );
  }

  tallies(owner: string, scopes?: readonly string[]): Promise<Tally[]> {
    return this.#connection.read(['tierline_tallies'], (tx) => readTallies(tx, owner, scopes));
  }

  async deleteSession(ref: SessionRef): Promise<void> {
    await this.#connection.write(sessionTables, async (tx) => {
      await deleteSession(tx, (await sessionId(tx, ref)) ?? noSession);
    });
    this.#announcements.announce(ref);
  }

  /**
   * A commit leaves nothing that it removed readable, and IndexedDB has no call that reaches the browser's files.
   * So all that remains is to wait for the writes that have begun.
   */
  async purge(): Promise<void> {
    await this.#connection.read(sessionTables, (tx) => tx.objectStore('tierline_sessions').count(noSession));
  }

  touchWriter(id: string, at: number): Promise<void> {
    return this.#writers.touch(id, at);
  }

  getWriter(id: string): Promise<StoredWriter | undefined> {
    return this.#writers.get(id);
  }

  removeWriter(id: string): Promise<void> {
    return this.#writers.remove(id);
  }

  watch(listener: (ref?: SessionRef) => void): () => void {
    return this.#announcements.watch(listener);
  }

  close(): Promise<void> {
    this.#announcements.close();
    return this.#connection.close();
  }

  async #readSession(
    find: (tx: Reading) => Promise<SessionRow | undefined>,
  ): Promise<StoredSession | undefined> {
    const row = await this.#connection.read(['tierline_sessions'], find);
    return row && withoutId(row);
  }

  #readStream<Result>(
    ref: SessionRef,
    stream: string,
    scope: readonly Table[],
    work: (tx: Reading, stream: StreamKey) => Promise<Result>,
  ): Promise<Result> {
    return this.#connection.read(['tierline_sessions', ...scope], async (tx) =>
      work(tx, [(await sessionId(tx, ref)) ?? noSession, stream]),
    );
  }
}
