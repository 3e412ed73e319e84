import { toError } from '../errors.ts';
import type { Change, ConnectionState } from '../hooks/hook-types.ts';
import { type Link, nameOf, type SessionEvent, type SessionKey } from '../sources/backend.ts';
import type { Source, StoreRef } from '../sources/source.ts';
import { Ownership } from './ownership.ts';
import { join, Store, sleep } from './store.ts';
import { NONE } from './values.ts';

/** Reads go ahead without the events after this long, as behind a proxy that holds streams back. */
const PATIENCE_MS = 1500;
/** A browser has six connections to an origin for all of its tabs, so a hidden tab gives its own up. */
const HIDDEN_MS = 10_000;

export type ChannelState = Pick<ConnectionState, 'state' | 'error' | 'changedElsewhere'>;

export type ChannelEvent =
  | SessionEvent
  /** An own call has returned. */
  | { readonly type: 'own'; readonly changed: readonly Change[] }
  /** The events begin anew, so some may have been missed. */
  | { readonly type: 'restart' }
  | { readonly type: 'drop' };

export const CONNECTING: ChannelState = { state: 'connecting', error: undefined, changedElsewhere: NONE };

/** One session's link and events, shared by all of its stores. */
export class Channel extends Store<ChannelState> {
  link!: Promise<Link>;
  /** Resolves once a read would miss no later change, or there is no point in waiting for that. */
  started!: Promise<unknown>;
  readonly ownership = new Ownership();
  private readonly followers = new Set<(event: ChannelEvent) => unknown>();
  private connection = new AbortController();
  private cursor: string | undefined;
  private hiddenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    source: Source,
    private readonly key: SessionKey,
  ) {
    super(source, CONNECTING);
    this.connect();
    this.onWindow('online', () => this.state.state === 'lost' && this.connect());
    if (!source.backend.watchAll) this.onWindow('visibilitychange', () => this.restWhileHidden());
    // The session may just have been created.
    this.onStop(join(source.listListeners, () => this.state.state === 'failed' && this.connect()));
    this.onStop(() => this.hangUp());
  }

  on(follower: (event: ChannelEvent) => unknown): () => void {
    return join(this.followers, follower);
  }

  /** Resolves when the stores have caught up with it. */
  async tell(event: ChannelEvent): Promise<void> {
    await Promise.all([...this.followers].map((follower) => follower(event)));
  }

  dismiss(): void {
    this.set({ changedElsewhere: NONE });
  }

  connect(): void {
    this.hangUp();
    this.connection = new AbortController();
    const { signal } = this.connection;
    if (this.state.state === 'failed' || this.state.state === 'deleted') {
      this.cursor = undefined;
      this.set({ state: 'connecting', error: undefined });
    }
    this.link = this.source.backend.open(this.key);
    this.started = new Promise<void>((start) => {
      void sleep(PATIENCE_MS).then(start);
      const lose = (state: 'lost' | 'failed', cause: unknown): void => {
        if (signal.aborted) return;
        this.set({ state, error: cause === undefined ? undefined : toError(cause) });
        void this.tell({ type: 'drop' });
        start();
      };
      const receive = (event: SessionEvent): void => {
        if (!signal.aborted) this.receive(event);
        start();
      };
      const options = { signal, cursor: this.cursor, onDrop: (cause: unknown) => lose('lost', cause) };
      this.link.then((link) => link.follow(receive, options)).catch((cause) => lose('failed', cause));
    });
  }

  private hangUp(): void {
    clearTimeout(this.hiddenTimer);
    this.connection.abort();
  }

  private restWhileHidden(): void {
    clearTimeout(this.hiddenTimer);
    if (document.hidden) this.hiddenTimer = setTimeout(() => this.hangUp(), HIDDEN_MS);
    else if (this.connection.signal.aborted) this.connect();
  }

  private receive(event: SessionEvent): void {
    if (event.type === 'ready') {
      this.set({ state: 'live', error: undefined });
      if (this.cursor === undefined) void this.tell({ type: 'restart' });
    }
    if (event.type === 'deleted') this.set({ state: 'deleted', error: undefined });
    if ('cursor' in event) this.cursor = event.cursor;

    const foreign =
      event.type === 'foreign'
        ? event.changed
        : this.source.backend.watchAll
          ? NONE
          : this.ownership.foreign(event);
    const { changedElsewhere } = this.state;
    const news = foreign.filter((change) => !changedElsewhere.includes(change));
    if (news.length > 0) this.set({ changedElsewhere: [...changedElsewhere, ...news] });

    void this.tell(event);
    if (event.type === 'status' || event.type === 'deleted') void this.source.refreshLists();
  }
}

export const channelOf = (key: SessionKey): StoreRef<Channel> => ({
  key: nameOf(key),
  create: (source) => new Channel(source, key),
});
