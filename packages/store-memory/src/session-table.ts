import type { Commit, NewSession, SessionFilter, StoredSession } from '@tierline/core';
import { SessionStreams } from './session-streams.ts';

export interface Entry {
  session: StoredSession;
  /** Higher for a session that was created later. */
  readonly order: number;
  readonly streams: SessionStreams;
}

export type SessionName = Pick<NewSession, 'owner' | 'agent' | 'name'>;

export function fullName({ owner, agent, name }: SessionName): string {
  return JSON.stringify([owner, agent, name]);
}

/** All sessions, by key and by name. The caller checks that a change is allowed. */
export class SessionTable {
  readonly #byKey = new Map<string, Entry>();
  readonly #byName = new Map<string, Entry>();
  #created = 0;

  byKey(key: string): Entry | undefined {
    return this.#byKey.get(key);
  }

  byName(name: SessionName): Entry | undefined {
    return this.#byName.get(fullName(name));
  }

  owners(): string[] {
    return [...new Set(Array.from(this.#byKey.values(), ({ session }) => session.owner))];
  }

  list({ owner, project, limit, after }: SessionFilter): StoredSession[] {
    const last = after && this.byKey(after.key);
    const lastOrder = last?.session.owner === owner ? last.order : Number.POSITIVE_INFINITY;
    const isAfter = ({ session: { updatedAt }, order }: Entry): boolean =>
      !after || updatedAt < after.updatedAt || (updatedAt === after.updatedAt && order < lastOrder);
    return [...this.#byKey.values()]
      .filter(({ session }) => session.owner === owner && (project ?? session.project) === session.project)
      .filter(isAfter)
      .sort((a, b) => b.session.updatedAt - a.session.updatedAt || b.order - a.order)
      .slice(0, Math.max(0, limit))
      .map(({ session }) => session);
  }

  create({ owner, agent, name, key, project, updatedAt, state }: NewSession): StoredSession {
    const session = { owner, agent, name, key, project, updatedAt, state, version: 0 };
    const entry: Entry = { session, order: this.#created++, streams: new SessionStreams() };
    this.#byKey.set(key, entry);
    this.#byName.set(fullName(session), entry);
    return session;
  }

  commit(key: string, commit: Commit, rename: Omit<SessionName, 'owner'> | undefined): void {
    const entry = this.byKey(key) as Entry;
    const before = entry.session;
    const { project, updatedAt, state } = commit;
    const { agent, name } = rename ?? before;
    entry.streams.apply(commit);
    entry.session = { ...before, agent, name, project, updatedAt, state, version: before.version + 1 };
    if (!rename) return;
    this.#byName.delete(fullName(before));
    this.#byName.set(fullName(entry.session), entry);
  }

  delete(key: string): void {
    this.#byName.delete(fullName((this.byKey(key) as Entry).session));
    this.#byKey.delete(key);
  }
}
