import { TierlineError } from '../errors.ts';
import type { SessionPart } from '../events.ts';
import { callStore } from '../log/records.ts';
import { parseState, type SessionState } from '../log/state.ts';
import type { StoredSession } from '../ports/store.ts';
import { isReserved } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import { handleOf } from '../session/transaction.ts';

const MAX_WATCHED = 1000;

const PARTS: Record<Exclude<SessionPart, 'deleted'>, (state: SessionState, project: string) => unknown> = {
  items: ({ head, counts, erased }) => [head, counts.item, erased?.length],
  settings: ({ name, goal, model, budget, spendingLimit, archived }, project) => [
    name,
    goal,
    model,
    budget,
    spendingLimit,
    archived,
    project,
  ],
  pins: ({ pins, pinnedFiles }) => [pins, pinnedFiles],
  compaction: ({ boundary }) => boundary,
  checkpoints: ({ counts, checkpoints }) => [counts.checkpoint, checkpoints],
  memories: ({ counts }) => counts.memory,
};

function differences(before: StoredSession, after: StoredSession | undefined): SessionPart[] {
  if (after?.agent !== before.agent) return ['deleted'];
  const [was, is] = [parseState(before.state), parseState(after.state)];
  return Object.entries(PARTS).flatMap(([part, of]) =>
    JSON.stringify(of(was, before.project)) === JSON.stringify(of(is, after.project))
      ? []
      : (part as SessionPart),
  );
}

/** Tells when another writer has changed a session that was lately used here. */
export class Watcher {
  /** Each session as last seen, the least recently used first. */
  private readonly seen = new Map<string, StoredSession>();
  private readonly queued = new Set<string>();
  private stopWatching: (() => void) | undefined;

  constructor(private readonly runtime: Runtime) {}

  /** The store is watched only while somebody listens. */
  followListeners(): void {
    const { store, announcer } = this.runtime;
    const isHeard = announcer.isHeard('updated_elsewhere');
    if (!isHeard) this.stop();
    if (!isHeard || this.stopWatching) return;
    const lookAt = (key: string | undefined): void => {
      for (const watched of key === undefined ? this.seen.keys() : [key]) this.look(watched);
    };
    this.stopWatching = store.watch((ref) => lookAt(ref?.key));
    lookAt(undefined);
  }

  stop(): void {
    this.stopWatching?.();
    this.stopWatching = undefined;
  }

  /** After a call here. Undefined for a session that it deleted. */
  note(key: string, row: StoredSession | undefined): void {
    this.seen.delete(key);
    if (row && !isReserved(row.agent)) this.seen.set(key, row);
    if (this.seen.size > MAX_WATCHED) this.seen.delete(this.seen.keys().next().value as string);
  }

  /** For a session that has just been read, by a task that has its lane. */
  compare(key: string, row: StoredSession | undefined): void {
    const before = this.seen.get(key);
    if (!before || before.version === row?.version) return;
    if (row?.agent === before.agent) this.seen.set(key, row);
    else this.seen.delete(key);
    const changed = this.stopWatching ? differences(before, row) : [];
    if (changed.length > 0) this.runtime.announcer.emit(handleOf(before), ['updated_elsewhere', { changed }]);
  }

  private look(key: string): void {
    const { runtime } = this;
    const known = this.seen.get(key);
    if (!known || this.queued.has(key)) return;
    this.queued.add(key);
    const session = handleOf(known);
    const read = async (): Promise<void> => {
      this.queued.delete(key);
      this.compare(key, await callStore(() => runtime.store.getSession({ owner: known.owner, key })));
    };
    runtime.inLane(session, read).catch((error: unknown) => {
      if (!TierlineError.is(error, 'closed')) runtime.announcer.error(session, error);
    });
  }
}
