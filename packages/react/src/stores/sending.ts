import { nameOf, type SessionKey } from '../sources/backend.ts';
import type { StoreRef } from './hub.ts';
import { Store } from './store.ts';

export const NOT_SENDING = { calls: 0 };

/** Counts the calls that are about to set a run going. */
class SendingStore extends Store<typeof NOT_SENDING> {
  async during(call: Promise<unknown>): Promise<void> {
    this.set({ calls: this.state.calls + 1 });
    await call.finally(() => this.set({ calls: this.state.calls - 1 }));
  }
}

export const sendingOf = (key: SessionKey): StoreRef<SendingStore> => ({
  key: `sending${nameOf(key)}`,
  create: (source) => new SendingStore(source, NOT_SENDING),
});
