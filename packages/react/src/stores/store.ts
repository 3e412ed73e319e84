import type { Hub, StoreRef } from './hub.ts';

/** A snapshot that is replaced when it changes. It works from its construction until `stop`. */
export class Store<State> {
  isStopped = false;
  private readonly listeners = new Set<() => void>();
  private readonly cleanups: (() => void)[] = [];

  constructor(
    readonly source: Hub,
    public state: State,
  ) {}

  subscribe(listener: () => void): () => void {
    return join(this.listeners, listener);
  }

  stop(): void {
    this.isStopped = true;
    for (const cleanup of this.cleanups) cleanup();
  }

  onStop(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  /** Keeps another store running for as long as this one does. */
  use<Kind extends Store<unknown>>(ref: StoreRef<Kind>): Kind {
    const [store, release] = this.source.hold(ref, 0);
    this.onStop(release);
    return store;
  }

  /** Where there is no window, nothing happens. */
  onWindow(name: 'focus' | 'online' | 'visibilitychange', listener: () => void): void {
    globalThis.addEventListener?.(name, listener);
    this.onStop(() => globalThis.removeEventListener?.(name, listener));
  }

  every(ms: number, task: () => unknown): void {
    const timer = setInterval(task, ms);
    this.onStop(() => clearInterval(timer));
  }

  protected set(changes: Partial<State>): void {
    const isSame = Object.entries(changes).every(([key, value]) => this.state[key as keyof State] === value);
    if (isSame) return;
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}

/** Adds a member, and gives the function that removes it. */
export function join<Member>(set: Set<Member>, member: Member): () => void {
  set.add(member);
  return () => void set.delete(member);
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
