import type { Commit, SessionChange } from '@tierline/core';
import { changeRecords, checkPassages } from './records.ts';
import type { SessionRow, Writing } from './schema.ts';
import { createSession, deleteSession, sessionByKey, sessionByName } from './sessions.ts';
import { addTallies } from './tallies.ts';
import { changeTerms } from './terms/change-terms.ts';
import { changeVectors } from './vectors.ts';

async function applyCommit(tx: Writing, session: SessionRow, given: Commit): Promise<void> {
  const { project, updatedAt, state, records, remove = [], unindex = [], tallies = [] } = given;
  checkPassages(session.key, records);
  // IndexedDB throws on a range that runs backwards.
  const commit = { ...given, remove: remove.filter(({ from, to }) => from <= to) };
  const unindexed = unindex.map(({ stream, seq }) => ({ stream, from: seq, to: seq }));
  await Promise.all([
    changeRecords(tx, session, commit),
    changeTerms(tx, session.id, commit, unindexed),
    changeVectors(tx, session.id, commit, unindexed),
    addTallies(tx, session.owner, tallies),
    saveHeader(tx, { ...session, project, updatedAt, state, version: session.version + 1 }),
  ]);
}

async function saveHeader(tx: Writing, session: SessionRow): Promise<void> {
  await tx.objectStore('tierline_sessions').put(session);
}

/** Gives false, with nothing written, when the version has moved on, the session is gone or a name is taken. */
export async function applyChange(tx: Writing, owner: string, change: SessionChange): Promise<boolean> {
  if (change.kind === 'create') return (await createSession(tx, { ...change.session, owner })) !== undefined;
  const session = await sessionByKey(tx, { owner, key: change.key });
  const { expectedVersion } = change.kind === 'commit' ? change.commit : change;
  if (!session || session.version !== expectedVersion) return false;
  if (change.kind === 'delete') {
    await deleteSession(tx, session.id);
    return true;
  }
  const { agent, name } = change.rename ?? session;
  const holder = change.rename && (await sessionByName(tx, { owner, agent, name }));
  if (holder && holder.id !== session.id) return false;
  await applyCommit(tx, { ...session, agent, name }, change.commit);
  return true;
}
