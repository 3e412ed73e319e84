import { TierlineError } from '../errors.ts';
import type { SessionIdentity, SessionPart } from '../events.ts';
import { callStore } from '../log/records.ts';
import { parseState } from '../log/state.ts';
import type { Store, StoredSession } from '../ports/store.ts';
import type { Announcer } from '../session/announcer.ts';
import { handleOf } from '../session/handle.ts';
import { isReserved } from '../session/reserved.ts';
import { PARTS } from './parts.ts';

const MAX_WATCHED = 1000;

interface WatcherHost {
  readonly store: Store;
  readonly announcer: Announcer;
  checkOpen(): void;
  inLane(session: SessionIdentity, task: () => Promise<void>): Promise<void>;
}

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
  /** By key: those who asked to hear of one session. */
  private readonly listeners = new Map<string, Set<() => void>>();
  private stopWatching: (() => void) | undefined;

  constructor(private readonly runtime: WatcherHost) {}

  /** The store is watched only while somebody listens. */
  followListeners(): void {
    const { store, announcer } = this.runtime;
    const isHeard = this.listeners.size > 0 || announcer.isHeard('updated_elsewhere');
    if (!isHeard) this.stop();
    if (!isHeard || this.stopWatching) return;
    const lookAt = (key: string | undefined): void => {
      for (const watched of key === undefined ? this.listeners.keys() : [key])
        for (const tell of this.listeners.get(watched) ?? []) tell();
      if (!announcer.isHeard('updated_elsewhere')) return;
      for (const watched of key === undefined ? this.seen.keys() : [key]) this.look(watched);
    };
    this.stopWatching = store.watch((ref) => lookAt(ref?.key));
    lookAt(undefined);
  }

  watch(key: string, session: SessionIdentity, listener: () => void): () => void {
    const { listeners, runtime } = this;
    runtime.checkOpen();
    const tell = (): void => runtime.announcer.guard('watch', session, listener);
    listeners.set(key, (listeners.get(key) ?? new Set()).add(tell));
    this.followListeners();
    return (): void => {
      if (listeners.get(key)?.delete(tell) && listeners.get(key)?.size === 0) listeners.delete(key);
      if (this.stopWatching) this.followListeners();
    };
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
    const changed = this.runtime.announcer.isHeard('updated_elsewhere') ? differences(before, row) : [];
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
