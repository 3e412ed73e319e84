import type { Change } from '../hooks/hook-types.ts';
import { type Link, nameOf, type SessionKey } from '../sources/backend.ts';
import { type Channel, type ChannelEvent, channelOf } from './channel.ts';
import type { Hub, StoreRef } from './hub.ts';
import { changesIn } from './ownership.ts';
import { Query } from './query.ts';

export interface Reading<Value> {
  read(link: Link): Promise<Value>;
  /** Whether to read again. It also does whenever the connection is back. */
  isOutdatedBy(event: ChannelEvent): boolean;
}

/** Whether the event tells of one of these changes, whoever made it. */
export function touches(event: ChannelEvent, ...changes: readonly Change[]): boolean {
  if (event.type === 'restart' || event.type === 'changed') return false;
  const changed = event.type === 'own' ? event.changed : changesIn(event);
  return changed.some((change) => changes.includes(change));
}

/** Something that is read from one session, and follows its events. */
export abstract class SessionQuery<Value> extends Query<Value> {
  protected readonly channel: Channel;

  constructor(source: Hub, key: SessionKey) {
    super(source);
    this.channel = this.use(channelOf(key));
    this.onStop(
      this.channel.on((event) => (this.receive(event) || event.type === 'ready') && this.refresh()),
    );
  }

  protected override ready(): Promise<unknown> {
    return this.channel.started;
  }

  protected async read(): Promise<Value> {
    const { state, error } = this.channel.state;
    if (state === 'deleted') throw error;
    return this.readFrom(await this.channel.link);
  }

  /** Whether to read again. */
  protected abstract receive(event: ChannelEvent): boolean;
  protected abstract readFrom(link: Link): Promise<Value>;
}

export function refTo<Kind extends Query<unknown>>(
  name: string,
  Made: new (source: Hub, key: SessionKey) => Kind,
): (key: SessionKey) => StoreRef<Kind> {
  return (key) => ({ key: name + nameOf(key), create: (source) => new Made(source, key) });
}

/** For a value that needs no state of its own. */
export function simpleQuery<Value>(
  name: string,
  { read, isOutdatedBy }: Reading<Value>,
): (key: SessionKey) => StoreRef<Query<Value>> {
  class SimpleQuery extends SessionQuery<Value> {
    protected receive = isOutdatedBy;
    protected readFrom = read;
  }
  return refTo(name, SimpleQuery);
}
