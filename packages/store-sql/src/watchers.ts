type Listener<News> = (news: News) => void;

/** A store's listeners for one kind of news. The source looks out for other connections only while there is one. */
export class Watchers<News> {
  readonly #source: (listener: Listener<News>) => (() => void) | undefined;
  /** Wrapped, so that one listener can watch twice. */
  readonly #all = new Set<{ readonly listener: Listener<News> }>();
  #stopSource: (() => void) | undefined;
  #closed = false;

  constructor(source: (listener: Listener<News>) => (() => void) | undefined) {
    this.#source = source;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  add(listener: Listener<News>): () => void {
    const watcher = { listener };
    if (!this.#closed) {
      this.#all.add(watcher);
      this.#stopSource ??= this.#source((news) => this.tell(news));
    }
    return () => {
      this.#all.delete(watcher);
      if (this.#all.size === 0) this.#stop();
    };
  }

  tell(news: News): void {
    for (const watcher of this.#all) {
      // Later, so that a listener cannot fail a write that has happened.
      queueMicrotask(() => this.#all.has(watcher) && watcher.listener(news));
    }
  }

  close(): void {
    this.#closed = true;
    this.#all.clear();
    this.#stop();
  }

  #stop(): void {
    this.#stopSource?.();
    this.#stopSource = undefined;
  }
}
