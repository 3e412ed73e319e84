import type { Logger, Session } from '@tierline/core';
import { HttpError } from '../http/errors.ts';
import { Channel, type ChannelSetup } from './channel.ts';
import { HEARTBEAT_MS } from './frames.ts';
import { topicOf } from './progress.ts';
import { Reader } from './reader.ts';
import type { Relay } from './relay.ts';

const DEFAULT_CONNECTIONS = 2000;
const BUSY_WAIT_MS = 5000;

export interface Subscription {
  readonly session: Session;
  readonly user: string;
  readonly cursor: string | undefined;
  /** Aborted when the client has gone. */
  readonly signal: AbortSignal;
  checkAccess(): Promise<void>;
}

interface Place {
  readonly user: string;
  readonly topic: string;
  /** Unlike its id, this is not shared with a deleted session of the same name. */
  readonly stem: string;
}

/** A node's live connections. */
export class Hub {
  private readonly channels = new Map<string, Channel>();
  private readonly readers = new Map<Reader, Place>();
  private readonly connections = new Map<string, number>();
  private readonly followers = new Map<string, Set<Reader>>();
  /** Set while there is a connection. */
  private stopListening: (() => void) | undefined;
  private isClosed = false;

  constructor(
    private readonly relay: Relay,
    private readonly setup: ChannelSetup,
    private readonly logger: Logger,
    private readonly mostConnections = DEFAULT_CONNECTIONS,
  ) {}

  /** Server-Sent Events. Throws for a cursor that is not the session's. */
  async open({
    session,
    user,
    cursor: given,
    signal,
    checkAccess,
  }: Subscription): Promise<ReadableStream<Uint8Array>> {
    const { cursor: latest } = await session.updates(given);
    const place = {
      user,
      topic: topicOf(session.owner, session.agent, session.id),
      stem: latest.split('.', 1)[0] as string,
    };
    this.admit(user);
    const channel = this.channels.get(place.stem) ?? new Channel(session, this.setup);
    const reader = new Reader({ channel, cursor: given ?? latest, checkAccess, logger: this.logger });
    this.join(reader, channel, place);
    const leave = (): void => this.leave(reader);
    signal.addEventListener('abort', leave);
    if (signal.aborted || this.isClosed) leave();
    await channel.watching.catch((error: unknown) => {
      leave();
      throw error;
    });

    const [events, encoder] = [reader.events(), new TextEncoder()];
    let isCancelled = false;
    const source = {
      async pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
        const { done, value } = await events.next();
        if (done) leave();
        if (isCancelled) return;
        if (done) controller.close();
        else controller.enqueue(encoder.encode(value));
      },
      cancel(): void {
        isCancelled = true;
        leave();
      },
    };
    return new ReadableStream<Uint8Array>(source, { highWaterMark: 0 });
  }

  /** Ends every stream. Clients resume on another node. */
  close(): void {
    this.isClosed = true;
    for (const reader of this.readers.keys()) this.leave(reader);
  }

  private admit(user: string): void {
    if ((this.connections.get(user) ?? 0) < this.mostConnections) return;
    throw new HttpError(
      'rate_limited',
      `A user may hold ${this.mostConnections} live connections to one node.`,
      {
        fix: 'Close some.',
        facts: { limit: 'liveConnections', max: this.mostConnections, retryAfterMs: BUSY_WAIT_MS },
      },
    );
  }

  private join(reader: Reader, channel: Channel, place: Place): void {
    this.channels.set(place.stem, channel);
    channel.wakers.add(reader.wake);
    this.readers.set(reader, place);
    this.followers.set(place.topic, (this.followers.get(place.topic) ?? new Set()).add(reader));
    this.connections.set(place.user, (this.connections.get(place.user) ?? 0) + 1);
    this.stopListening ??= this.listen();
  }

  private leave(reader: Reader): void {
    const place = this.readers.get(reader);
    if (!place) return;
    reader.end();
    this.readers.delete(reader);
    const followers = this.followers.get(place.topic);
    if (followers?.delete(reader) && followers.size === 0) this.followers.delete(place.topic);
    const left = (this.connections.get(place.user) ?? 1) - 1;
    if (left > 0) this.connections.set(place.user, left);
    else this.connections.delete(place.user);
    const channel = this.channels.get(place.stem) as Channel;
    channel.wakers.delete(reader.wake);
    if (channel.wakers.size === 0) {
      this.channels.delete(place.stem);
      // A failure to watch has been thrown by `open`.
      void Promise.allSettled([channel.close()]);
    }
    if (this.readers.size > 0) return;
    this.stopListening?.();
    this.stopListening = undefined;
  }

  private listen(): () => void {
    const unsubscribe = this.relay.subscribe((topic) => {
      const followers = this.followers.get(topic);
      if (!followers) return undefined;
      return (frame): void => {
        for (const reader of followers) reader.tell(frame);
      };
    });
    const timer = setInterval(() => {
      for (const channel of this.channels.values()) channel.wakeSoon();
      for (const reader of this.readers.keys()) reader.beat();
    }, HEARTBEAT_MS);
    return (): void => {
      unsubscribe();
      clearInterval(timer);
    };
  }
}
