import { storedSessions } from '../directory/stored-sessions.ts';
import { type ErrorCode, TierlineError } from '../errors.ts';
import { callStore } from '../log/records.ts';
import type { Engine } from '../session/engine.ts';
import { isReserved } from '../session/reserved.ts';
import { type Handle, laneOf, type Runtime } from '../session/runtime.ts';
import { findLink } from './link.ts';
import { PROTOCOL, readWire, type Wire } from './protocol.ts';
import { hasUnpushed } from './pushing.ts';
import { SessionSync } from './session-sync.ts';
import type { Remote, SyncAllOptions, Synced } from './sync-types.ts';

/** These concern one session, and do not hold up the others. */
const REFUSALS: readonly ErrorCode[] = [
  'invalid_request',
  'invalid_message',
  'limit_exceeded',
  'conflict',
  'not_found',
  'store_damaged',
];

type Listed = Wire['listAnswer']['sessions'][number];

async function* remoteSessions(remote: Remote): AsyncGenerator<Listed> {
  let after: Wire['listRequest']['after'];
  do {
    const { sessions, next } = readWire('listAnswer', await remote.list({ protocol: PROTOCOL, after }));
    yield* sessions;
    after = next;
  } while (after);
}

/** Whether neither side has changed since their last sync, which takes no request to tell. */
async function isLevel(runtime: Runtime, remoteId: string, handle: Handle, there: Listed): Promise<boolean> {
  const { owner, key } = handle;
  const notes = await findLink(runtime.store, remoteId, handle);
  const link = notes && runtime.inspect(notes).state.link;
  if (!link || key !== link.localKey || there.key !== link.remoteKey || there.version !== link.version)
    return false;
  const row = await callStore(() => runtime.store.getSession({ owner, key }));
  return row !== undefined && !hasUnpushed(runtime.inspect(row), link);
}

export async function syncAll(engine: Engine, remote: Remote, options: SyncAllOptions): Promise<Synced[]> {
  const { runtime } = engine;
  const { owner = '', direction } = options;
  const sessions = new Map<string, { handle: Handle; there?: Listed | undefined }>();
  for await (const { agent, name, key } of storedSessions(runtime.store, { owner })) {
    const handle = { owner, agent, sessionId: name, key };
    if (!isReserved(agent)) sessions.set(laneOf(handle), { handle });
  }
  for await (const there of remoteSessions(remote)) {
    const handle = { owner, agent: there.agent, sessionId: there.id };
    sessions.set(laneOf(handle), { handle, ...sessions.get(laneOf(handle)), there });
  }

  const results: Synced[] = [];
  // The oldest first, so that the other side lists them in the same order.
  for (const { handle, there } of [...sessions.values()].reverse()) {
    if (direction === 'push' && handle.key === undefined) continue;
    const untouched = { id: handle.sessionId, agent: handle.agent, pushed: 0, pulled: 0, diverged: false };
    try {
      const isDone = there && (await isLevel(runtime, remote.id, handle, there));
      results.push(
        isDone
          ? { ...untouched, outcome: 'synced' }
          : await new SessionSync(engine, handle, remote, options).run(),
      );
    } catch (error) {
      if (!TierlineError.is(error) || !REFUSALS.includes(error.code)) throw error;
      results.push({ ...untouched, outcome: 'failed', error });
    }
  }
  return results;
}
