import type { Backend } from '../sources/backend.ts';
import type { Source } from '../sources/source.ts';

/** Outlasts Strict Mode's second mount, and a change of screen. */
const LINGER_MS = 1000;

interface Stoppable {
  stop(): void;
}

/** Names a store, and says how to make it once somebody subscribes. */
export interface StoreRef<Kind extends Stoppable> {
  readonly key: unknown;
  create(source: Hub): Kind;
}

interface Held {
  readonly store: Stoppable;
  holders: number;
  timer?: ReturnType<typeof setTimeout>;
}

/** The inside of a source. It holds the hooks' shared stores, and does nothing until one is subscribed to. */
export class Hub implements Source {
  /** Told when any session may have changed. */
  readonly listListeners = new Set<() => unknown>();
  private readonly held = new Map<unknown, Held>();

  constructor(readonly backend: Backend) {}

  get kind(): Source['kind'] {
    return this.backend.isLocal ? 'local' : 'remote';
  }

  peek<Kind extends Stoppable>({ key }: StoreRef<Kind>): Kind | undefined {
    return this.held.get(key)?.store as Kind | undefined;
  }

  /** Starts the store unless it runs. It stops shortly after its last holder lets go. */
  hold<Kind extends Stoppable>(ref: StoreRef<Kind>, lingerMs = LINGER_MS): [Kind, () => void] {
    const held = this.held.get(ref.key) ?? { store: ref.create(this), holders: 0 };
    this.held.set(ref.key, held);
    held.holders++;
    clearTimeout(held.timer);
    const release = (): void => {
      if (--held.holders > 0) return;
      held.timer = setTimeout(() => {
        this.held.delete(ref.key);
        held.store.stop();
      }, lingerMs);
    };
    return [held.store as Kind, release];
  }

  async refreshLists(): Promise<void> {
    await Promise.all([...this.listListeners].map((listener) => listener()));
  }
}
