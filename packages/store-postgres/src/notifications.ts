import { randomBytes } from 'node:crypto';
import type { SessionRef } from '@tierline/core';
import { listen } from './listener.ts';
import { readNotice, toPayload } from './notice.ts';
import type { StoreSettings } from './settings.ts';
import type { Transaction } from './transaction.ts';

interface Listeners {
  change?: ((ref?: SessionRef) => void) | undefined;
  message?: ((message: string) => void) | undefined;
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

  sendChange(tx: Transaction, ref: SessionRef): void {
    tx.notify(this.#channel, toPayload({ sender: this.#sender, ref }));
  }

  sendMessage(tx: Transaction, message: string): void {
    tx.notify(this.#channel, toPayload({ sender: this.#sender, message }));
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

  /** Whatever else was sent on the channel counts as a change to an unknown session. */
  #hear(payload: string): void {
    const notice = readNotice(payload);
    if (notice?.sender === this.#sender) return;
    if (notice && 'message' in notice) this.#listeners.message?.(notice.message);
    else this.#listeners.change?.(notice?.ref);
  }
}
