import type { NewSession, SessionFilter, SessionRef, StoredSession } from '@tierline/core';
import { endOf, startingWith } from './key-ranges.ts';
import { type Reading, type SessionRow, streamTables, type Writing } from './schema.ts';

export type Lookup = Pick<SessionRef, 'key'> & Partial<SessionRef>;
export type FullName = Pick<NewSession, 'owner' | 'agent' | 'name'>;

export function withoutId({ id: _, ...session }: SessionRow): StoredSession {
  return session;
}

export function sessionByKey(tx: Reading, { key, owner }: Lookup): Promise<SessionRow | undefined> {
  const index = tx.objectStore('tierline_sessions').index('byKey');
  return index.get(owner === undefined ? startingWith(key) : [key, owner]);
}

export function sessionByName(
  tx: Reading,
  { owner, agent, name }: FullName,
): Promise<SessionRow | undefined> {
  return tx.objectStore('tierline_sessions').index('byName').get([owner, agent, name]);
}

/** Does not read the state, which can be large. */
export function sessionId(tx: Reading, { key, owner }: SessionRef): Promise<number | undefined> {
  return tx.objectStore('tierline_sessions').index('byKey').getKey([key, owner]);
}

/** Gives nothing when the name or the key is taken. */
export async function createSession(tx: Writing, wanted: NewSession): Promise<StoredSession | undefined> {
  const { owner, agent, name, key, project, updatedAt, state } = wanted;
  const holders = await Promise.all([sessionByKey(tx, { key }), sessionByName(tx, wanted)]);
  if (holders.some(Boolean)) return undefined;
  const session = { owner, agent, name, key, project, updatedAt, state, version: 0 };
  // IndexedDB adds the id.
  await tx.objectStore('tierline_sessions').add(session as SessionRow);
  return session;
}

export async function deleteSession(tx: Writing, id: number): Promise<void> {
  await Promise.all([
    tx.objectStore('tierline_sessions').delete(id),
    ...streamTables.map((table) => tx.objectStore(table).delete(startingWith(id))),
  ]);
}

export async function listSessions(tx: Reading, filter: SessionFilter): Promise<StoredSession[]> {
  const { owner, project, limit, after } = filter;
  const prefix = project === undefined ? [owner] : [owner, project];
  const range = IDBKeyRange.bound(prefix, after ? [...prefix, after.updatedAt] : endOf(prefix));
  const afterId = after && (await sessionId(tx, { owner, key: after.key }));
  const index = tx.objectStore('tierline_sessions').index(project === undefined ? 'byTime' : 'byProject');
  // Backwards, equal times come by descending id.
  let cursor = await index.openCursor(range, 'prev');
  if (cursor && afterId && cursor.value.updatedAt === after.updatedAt && cursor.primaryKey >= afterId) {
    cursor = await cursor.continuePrimaryKey(cursor.key, afterId - 1);
  }
  const sessions: StoredSession[] = [];
  for (; cursor && sessions.length + 1 <= limit; cursor = await cursor.continue()) {
    sessions.push(withoutId(cursor.value));
  }
  return sessions;
}

export async function listOwners(tx: Reading): Promise<string[]> {
  const index = tx.objectStore('tierline_sessions').index('byName');
  const owners: string[] = [];
  let cursor = await index.openKeyCursor();
  while (cursor) {
    const [owner] = cursor.key;
    owners.push(owner);
    cursor = await index.openKeyCursor(IDBKeyRange.lowerBound(endOf([owner])));
  }
  return owners;
}
