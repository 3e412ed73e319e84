import { everySession } from '../directory/stored-sessions.ts';
import { type ErrorCode, TierlineError } from '../errors.ts';
import { callStore } from '../log/records.ts';
import type { Engine } from '../session/engine.ts';
import { type Handle, laneOf } from '../session/handle.ts';
import { isReserved } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { endOf } from './erasures.ts';
import { readLink } from './link.ts';
import type { LinkState } from './link-state.ts';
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

interface Found {
  readonly handle: Handle;
  readonly there?: Listed | undefined;
}

async function* remoteSessions(remote: Remote): AsyncGenerator<Listed> {
  let after: Wire['listRequest']['after'];
  do {
    const { sessions, next } = readWire('listAnswer', await remote.list({ protocol: PROTOCOL, after }));
    yield* sessions;
    after = next;
  } while (after);
}

/** A session with its notes, if it has any of its own. */
async function linked(
  runtime: Runtime,
  remoteId: string,
  handle: Handle,
): Promise<{ tx: Transaction; link: LinkState } | undefined> {
  const link = await readLink(runtime, remoteId, handle);
  if (!link || link.localKey !== handle.key) return undefined;
  const row = await callStore(() => runtime.store.getSession({ owner: handle.owner, key: link.localKey }));
  return row && { tx: runtime.inspect(row), link };
}

/** Whether neither side has changed since their last sync, which takes no request to tell. */
async function isLevel(runtime: Runtime, remoteId: string, handle: Handle, there: Listed): Promise<boolean> {
  const found = await linked(runtime, remoteId, handle);
  if (!found) return false;
  const { tx, link } = found;
  return there.key === link.remoteKey && there.version === link.version && !hasUnpushed(tx, link);
}

async function hasUnpushedErasures(runtime: Runtime, remoteId: string, handle: Handle): Promise<boolean> {
  const found = await linked(runtime, remoteId, handle);
  return found !== undefined && endOf(found.tx).erasure > found.link.pushed.erasure;
}

/** The oldest first, so that the other side lists them alike, but new forks after the erasures that may reach them. */
async function sessionsOfBoth(runtime: Runtime, remote: Remote, owner: string): Promise<Found[]> {
  const sessions = new Map<string, Found>();
  for await (const { agent, name, key } of everySession(runtime.store, { owner })) {
    const handle = { owner, agent, sessionId: name, key };
    if (!isReserved(agent)) sessions.set(laneOf(handle), { handle });
  }
  for await (const there of remoteSessions(remote)) {
    const handle = { owner, agent: there.agent, sessionId: there.id };
    sessions.set(laneOf(handle), { handle, ...sessions.get(laneOf(handle)), there });
  }
  return [...sessions.values()].reverse().sort((a, b) => Number(!a.there) - Number(!b.there));
}

export async function syncAll(engine: Engine, remote: Remote, options: SyncAllOptions): Promise<Synced[]> {
  const { runtime } = engine;
  const { owner = '', direction = 'both' } = options;
  const sessions = (await sessionsOfBoth(runtime, remote, owner)).filter(
    ({ handle }) => direction !== 'push' || handle.key !== undefined,
  );
  let hasErased = false;

  const syncOne = async ({ handle, there }: Found): Promise<Synced> => {
    const untouched = { id: handle.sessionId, agent: handle.agent, pushed: 0, pulled: 0, diverged: false };
    const sync = new SessionSync(engine, handle, remote, options);
    try {
      const isDone = there && (await isLevel(runtime, remote.id, handle, there));
      return isDone ? { ...untouched, outcome: 'synced' } : await sync.run();
    } catch (error) {
      if (!TierlineError.is(error) || !REFUSALS.includes(error.code)) throw error;
      return { ...untouched, outcome: 'failed', error };
    } finally {
      hasErased ||= sync.hasErased;
    }
  };

  const results: Synced[] = [];
  for (const found of sessions) results.push(await syncOne(found));
  // An erasure also changes the relatives that have had their turn.
  for (const [index, found] of hasErased && direction === 'both' ? sessions.entries() : []) {
    const first = results[index] as Synced;
    if (first.outcome !== 'synced' || !(await hasUnpushedErasures(runtime, remote.id, found.handle)))
      continue;
    const again = await syncOne(found);
    results[index] = {
      ...again,
      pushed: first.pushed + again.pushed,
      pulled: first.pulled + again.pulled,
      diverged: first.diverged || again.diverged,
      otherHeadId: again.otherHeadId ?? first.otherHeadId,
    };
  }
  return results;
}
