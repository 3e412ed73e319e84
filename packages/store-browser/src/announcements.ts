import type { SessionRef } from '@tierline/core';

/** The name and the messages are shared with the other tabs, which may run another version. */
function openChannel(database: string): BroadcastChannel | undefined {
  if (typeof BroadcastChannel === 'undefined') return undefined;
  const channel: BroadcastChannel & { unref?(): void } = new BroadcastChannel(`tierline:${database}`);
  // Node has channels too, and an open one would keep a rendering server alive.
  channel.unref?.();
  return channel;
}

function toRef(message: Partial<Record<keyof SessionRef, unknown>> | null): SessionRef | undefined {
  const { owner, key } = message ?? {};
  return typeof owner === 'string' && typeof key === 'string' ? { owner, key } : undefined;
}

/** Tells every store on a database, in any tab or worker, which session has changed. */
export class Announcements {
  readonly #database: string;
  readonly #receivers = new Set<BroadcastChannel>();
  #sender: BroadcastChannel | undefined;
  #isClosed = false;

  constructor(database: string) {
    this.#database = database;
  }

  /** Without `ref`, any session may have changed. */
  announce(ref?: SessionRef): void {
    this.#sender ??= openChannel(this.#database);
    this.#sender?.postMessage(ref ? { owner: ref.owner, key: ref.key } : null);
    // A write that was in flight at `close` is still announced.
    if (this.#isClosed) this.close();
  }

  /** A channel does not hear itself, so each listener has its own. One that throws then harms no other. */
  watch(listener: (ref?: SessionRef) => void): () => void {
    const channel = this.#isClosed ? undefined : openChannel(this.#database);
    if (!channel) return () => undefined;
    channel.onmessage = ({ data }): void => listener(toRef(data));
    this.#receivers.add(channel);
    return () => {
      this.#receivers.delete(channel);
      channel.close();
    };
  }

  close(): void {
    this.#isClosed = true;
    for (const channel of [...this.#receivers, this.#sender]) channel?.close();
    this.#receivers.clear();
    this.#sender = undefined;
  }
}
