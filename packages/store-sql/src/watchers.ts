import type { SessionRef } from '@tierline/core';
import type { SqlDriver } from './driver.ts';

type Listener = (ref?: SessionRef) => void;

/** A store's listeners. The driver looks out for other connections only while there is one. */
export class Watchers {
  readonly #driver: SqlDriver;
  /** Wrapped, so that one listener can watch twice. */
  readonly #all = new Set<{ readonly listener: Listener }>();
  #stopDriver: (() => void) | undefined;
  #closed = false;

  constructor(driver: SqlDriver) {
    this.#driver = driver;
  }

  add(listener: Listener): () => void {
    const watcher = { listener };
    if (!this.#closed) {
      this.#all.add(watcher);
      this.#stopDriver ??= this.#driver.watch((ref) => this.tell(ref));
    }
    return () => {
      this.#all.delete(watcher);
      if (this.#all.size === 0) this.#stop();
    };
  }

  tell(ref: SessionRef | undefined): void {
    for (const watcher of this.#all) {
      // Later, so that a listener cannot fail a write that has happened.
      queueMicrotask(() => this.#all.has(watcher) && watcher.listener(ref && { ...ref }));
    }
  }

  close(): void {
    this.#closed = true;
    this.#all.clear();
    this.#stop();
  }

  #stop(): void {
    this.#stopDriver?.();
    this.#stopDriver = undefined;
  }
}
