import { codedError, toError } from '../errors.ts';
import type { Change, ConnectionState } from '../hooks/hook-types.ts';
import { type Link, nameOf, type SessionEvent, type SessionKey } from '../sources/backend.ts';
import type { Hub, StoreRef } from './hub.ts';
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
  /** A batch of changes has been told. */
  | { readonly type: 'changed' };

export const CONNECTING: ChannelState = { state: 'connecting', error: undefined, changedElsewhere: NONE };

/** One session's link and events, shared by all of its stores. */
export class Channel extends Store<ChannelState> {
  link!: Promise<Link>;
  /** Resolves once a read would miss no later change, or there is no point in waiting for that. */
  started!: Promise<unknown>;
  readonly ownership = this.source.backend.isLocal ? undefined : new Ownership();
  private readonly followers = new Set<(event: ChannelEvent) => unknown>();
  private connection = new AbortController();
  private cursor: string | undefined;
  /** Nothing from the log has come since `ready`. */
  private isFresh = false;
  private hiddenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    source: Hub,
    private readonly key: SessionKey,
  ) {
    super(source, CONNECTING);
    this.connect();
    this.onWindow('online', () => this.hurry());
    this.onWindow('visibilitychange', () => this.followVisibility());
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

  /** The server is known to be back, so the client's next attempt is not waited for. */
  hurry(): void {
    if (this.state.state === 'lost') this.connect();
  }

  /** The session has just been created. */
  revive(): void {
    if (this.isOver) this.connect();
  }

  /** The session has been deleted. */
  end(): void {
    this.hangUp();
    const error = codedError('not_found', 'The session has been deleted.', 'Choose another.');
    this.set({ state: 'deleted', error });
    void this.source.refreshLists();
  }

  connect(): void {
    this.hangUp();
    this.connection = new AbortController();
    const { signal } = this.connection;
    if (this.isOver) {
      this.cursor = undefined;
      this.set({ state: 'connecting', error: undefined });
    }
    this.link = this.source.backend.open(this.key);
    this.started = new Promise<void>((start) => {
      void sleep(PATIENCE_MS).then(start);
      const lose = (state: 'lost' | 'failed', cause: unknown): void => {
        if (signal.aborted) return;
        if (this.cursor !== undefined && Object(cause).code === 'not_found') this.end();
        else this.set({ state, error: cause === undefined ? undefined : toError(cause) });
        start();
      };
      const receive = (event: SessionEvent): void => {
        if (!signal.aborted) this.receive(event);
        start();
      };
      const options = { signal, cursor: this.cursor, onDrop: (cause: unknown) => lose('lost', cause) };
      this.link.then((link) => link.follow(receive, options)).catch((cause) => lose('failed', cause));
    });
    this.followVisibility();
  }

  private get isOver(): boolean {
    return this.state.state === 'failed' || this.state.state === 'deleted';
  }

  private hangUp(): void {
    clearTimeout(this.hiddenTimer);
    this.connection.abort();
  }

  private followVisibility(): void {
    clearTimeout(this.hiddenTimer);
    if (this.source.backend.isLocal || this.isOver) return;
    if (globalThis.document?.hidden) this.hiddenTimer = setTimeout(() => this.hangUp(), HIDDEN_MS);
    else if (this.connection.signal.aborted) this.connect();
  }

  private receive(event: SessionEvent): void {
    if (event.type === 'deleted') this.end();
    if (event.type === 'ready') {
      this.set({ state: 'live', error: undefined });
      if (this.cursor === undefined) void this.tell({ type: 'restart' });
    }
    if ('cursor' in event) [this.cursor, this.isFresh] = [event.cursor, event.type === 'ready'];
    this.noteForeign(event.type === 'foreign' ? event.changed : (this.ownership?.foreign(event) ?? NONE));
    void this.tell(event);

    if (event.type !== 'status') return;
    // At `ready`, everything was read anyway.
    if (!this.isFresh) void this.tell({ type: 'changed' });
    this.isFresh = false;
    void this.source.refreshLists();
  }

  private noteForeign(changes: readonly Change[]): void {
    const { changedElsewhere } = this.state;
    const news = changes.filter((change) => !changedElsewhere.includes(change));
    if (news.length > 0) this.set({ changedElsewhere: [...changedElsewhere, ...news] });
  }
}

export const channelOf = (key: SessionKey): StoreRef<Channel> => ({
  key: nameOf(key),
  create: (source) => new Channel(source, key),
});
