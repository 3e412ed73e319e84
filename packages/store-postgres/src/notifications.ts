import { randomBytes } from 'node:crypto';
import type { SessionRef } from '@tierline/core';
import { listen } from './listener.ts';
import type { StoreSettings } from './settings.ts';
import type { Transaction } from './transaction.ts';

/** PostgreSQL refuses a payload of 8,000 bytes. */
const longestPayloadBytes = 7999;

interface Listeners {
  change?: ((ref?: SessionRef) => void) | undefined;
  message?: ((message: string) => void) | undefined;
}

/** Whatever else was sent on the channel counts as a change to an unknown session. */
function parse(payload: string): string[] {
  try {
    const parts: unknown = JSON.parse(payload);
    return Array.isArray(parts) && parts.every((part) => typeof part === 'string') ? parts : [];
  } catch {
    return [];
  }
}

/** What the stores on one schema tell each other: which session has changed, and the registry's messages. */
export class Notifications {
  readonly #settings: StoreSettings;
  readonly #channel: string;
  /** A store tells its own listeners directly, and skips the echo. */
  readonly #sender = randomBytes(9).toString('base64url');
  readonly #listeners: Listeners = {};
  #stop: (() => void) | undefined;

  constructor(settings: StoreSettings) {
    this.#settings = settings;
    this.#channel = `tierline:${settings.schema}`;
  }

  sendChange(tx: Transaction, { owner, key }: SessionRef): void {
    const payload = JSON.stringify([this.#sender, 'change', owner, key]);
    tx.notify(this.#channel, Buffer.byteLength(payload) > longestPayloadBytes ? '' : payload);
  }

  sendMessage(tx: Transaction, message: string): void {
    // JSON's escapes could make it six times as long.
    tx.notify(
      this.#channel,
      JSON.stringify([this.#sender, 'message', Buffer.from(message).toString('base64')]),
    );
  }

  /** Takes one listener of each kind. The connection is open while there is any. */
  on<Kind extends keyof Listeners>(kind: Kind, listener: Listeners[Kind]): () => void {
    this.#listeners[kind] = listener;
    this.#stop ??= listen(this.#settings, this.#channel, {
      hear: (payload) => this.#hear(payload),
      catchUp: () => this.catchUp(),
    });
    return () => {
      this.#listeners[kind] = undefined;
      if (this.#listeners.change || this.#listeners.message) return;
      this.#stop?.();
      this.#stop = undefined;
    };
  }

  /** Says that any session may have changed. */
  catchUp(): void {
    this.#listeners.change?.();
  }

  #hear(payload: string): void {
    const [sender, kind, first = '', key] = parse(payload);
    if (sender === this.#sender) return;
    if (kind === 'message') this.#listeners.message?.(Buffer.from(first, 'base64').toString());
    else this.#listeners.change?.(key === undefined ? undefined : { owner: first, key });
  }
}
