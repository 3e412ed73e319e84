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
import { canApply } from './batch-check.ts';
import { type Entry, SessionTable } from './session-table.ts';

const writerMemoryMs = 30 * 24 * 60 * 60 * 1000;

type Lookup = Parameters<Store['getSession']>[0];

/** A store that keeps everything in this process's memory, until `close`. */
export function memoryStore(): Store {
  return new MemoryStore();
}

class MemoryStore implements Store {
  #sessions = new SessionTable();
  /** By owner, then by scope and name. */
  readonly #tallies = new Map<string, Map<string, Tally>>();
  readonly #writers = new Map<string, number>();
  readonly #watchers = new Set<(ref: SessionRef) => void>();
  #closed = false;

  async openSession(wanted: NewSession): Promise<StoredSession> {
    const { key } = wanted;
    const keyHolder = this.#entry({ key });
    const existing = this.#sessions.byName(wanted);
    if (existing) return { ...existing.session };
    if (keyHolder) {
      throw new TierlineError('store_failed', `The key ${JSON.stringify(key)} belongs to another session.`, {
        fix: 'Give each session its own key.',
        facts: { key },
      });
    }
    return { ...this.#sessions.create(wanted) };
  }

  async getSession(ref: Lookup): Promise<StoredSession | undefined> {
    const entry = this.#entry(ref);
    return entry && { ...entry.session };
  }

  async findSession(name: Pick<NewSession, 'owner' | 'agent' | 'name'>): Promise<StoredSession | undefined> {
    this.#checkOpen();
    const entry = this.#sessions.byName(name);
    return entry && { ...entry.session };
  }

  async owners(): Promise<string[]> {
    this.#checkOpen();
    return this.#sessions.owners();
  }

  async listSessions(filter: SessionFilter): Promise<StoredSession[]> {
    this.#checkOpen();
    return this.#sessions.list(filter).map((session) => ({ ...session }));
  }

  commit({ owner, key }: SessionRef, commit: Commit): Promise<boolean> {
    return this.batch(owner, [{ kind: 'commit', key, commit }]);
  }

  async batch(owner: string, changes: readonly SessionChange[]): Promise<boolean> {
    this.#checkOpen();
    if (!canApply(this.#sessions, owner, changes)) return false;
    for (const change of changes) this.#apply(owner, change);
    return true;
  }

  async read(ref: SessionRef, stream: string, ranges: readonly SeqRange[]): Promise<StoredRecord[]> {
    return this.#entry(ref)?.streams.get(stream)?.records.read(ranges) ?? [];
  }

  async find(ref: SessionRef, stream: string, tags: readonly string[]): Promise<StoredRecord[]> {
    return this.#entry(ref)?.streams.get(stream)?.records.find(tags) ?? [];
  }

  async postings(
    ref: SessionRef,
    stream: string,
    groups: readonly (readonly string[])[],
    limit: number,
    through: number = Number.POSITIVE_INFINITY,
  ): Promise<number[][]> {
    const index = this.#entry(ref)?.streams.get(stream)?.terms;
    return groups.map((terms) => index?.holding(terms, limit, through) ?? []);
  }

  async nearest(
    ref: SessionRef,
    stream: string,
    vector: Float32Array,
    limit: number,
    through: number = Number.POSITIVE_INFINITY,
  ): Promise<VectorMatch[]> {
    return this.#entry(ref)?.streams.get(stream)?.vectors.nearest(vector, limit, through) ?? [];
  }

  async tallies(owner: string, scopes?: readonly string[]): Promise<Tally[]> {
    this.#checkOpen();
    const all = [...(this.#tallies.get(owner)?.values() ?? [])];
    return all.filter(({ scope }) => scopes?.includes(scope) ?? true).map((tally) => ({ ...tally }));
  }

  async deleteSession(ref: SessionRef): Promise<void> {
    const entry = this.#entry(ref);
    if (entry)
      this.#apply(ref.owner, { kind: 'delete', key: ref.key, expectedVersion: entry.session.version });
  }

  /** There are no files, and nothing removed is still referred to. */
  async purge(): Promise<void> {
    this.#checkOpen();
  }

  async touchWriter(id: string, at: number): Promise<void> {
    this.#checkOpen();
    for (const [other, seenAt] of this.#writers)
      if (seenAt < at - writerMemoryMs) this.#writers.delete(other);
    this.#writers.set(id, at);
  }

  async getWriter(id: string): Promise<StoredWriter | undefined> {
    this.#checkOpen();
    const seenAt = this.#writers.get(id);
    return seenAt === undefined ? undefined : { seenAt };
  }

  async removeWriter(id: string): Promise<void> {
    this.#checkOpen();
    this.#writers.delete(id);
  }

  watch(listener: (ref?: SessionRef) => void): () => void {
    // A function of its own, so that one listener can watch twice.
    const watcher = (ref: SessionRef): void => listener(ref);
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#sessions = new SessionTable();
    this.#tallies.clear();
    this.#writers.clear();
    this.#watchers.clear();
  }

  #apply(owner: string, change: SessionChange): void {
    const { key } = change.kind === 'create' ? change.session : change;
    if (change.kind === 'create') {
      this.#sessions.create({ ...change.session, owner });
    } else if (change.kind === 'delete') {
      this.#sessions.delete(key);
    } else {
      this.#sessions.commit(key, change.commit, change.rename);
      for (const tally of change.commit.tallies ?? []) this.#add(owner, tally);
    }
    for (const watcher of this.#watchers) {
      // Later, so that a listener neither sees half a batch nor can fail it.
      queueMicrotask(() => this.#watchers.has(watcher) && watcher({ owner, key }));
    }
  }

  #add(owner: string, { scope, name, amount }: Tally): void {
    const totals = this.#tallies.get(owner) ?? new Map<string, Tally>();
    const key = JSON.stringify([scope, name]);
    this.#tallies.set(
      owner,
      totals.set(key, { scope, name, amount: amount + (totals.get(key)?.amount ?? 0) }),
    );
  }

  #checkOpen(): void {
    if (this.#closed) {
      throw new TierlineError('closed', 'The memory store is closed.', { fix: 'Create a new store.' });
    }
  }

  #entry({ key, owner }: Lookup): Entry | undefined {
    this.#checkOpen();
    const entry = this.#sessions.byKey(key);
    return owner === undefined || entry?.session.owner === owner ? entry : undefined;
  }
}
