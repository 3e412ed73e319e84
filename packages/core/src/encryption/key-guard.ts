import { TierlineError } from '../errors.ts';
import type { SessionRef, Store, StoredSession } from '../ports/store.ts';
import { BoundedCache } from './bounded-cache.ts';
import { type Cipher, keyIdOf } from './cipher.ts';

/** More than one, so that a stray session under other keys, or none, does not lock the rest. */
const SAMPLE_SESSIONS = 20;
const CACHE_BYTES = 2 ** 18;

const nameOf = ({ owner, key }: SessionRef): string => JSON.stringify([owner, key]);

/**
 * Reading with a wrong key fails by itself. Writing would mix two keys in one store, and searching would find nothing,
 * so these first prove the keys on a stored state.
 */
export class KeyGuard {
  readonly #proven = new BoundedCache<true>(CACHE_BYTES);
  #isStoreProven = false;

  constructor(
    private readonly store: Store,
    private readonly cipher: Cipher,
  ) {}

  async open(session: StoredSession): Promise<StoredSession> {
    const state = await this.cipher.open(session.state, { session });
    this.#proven.set(nameOf(session), true);
    return { ...session, state };
  }

  /** Costs nothing for a session that was read lately. */
  async checkSession(ref: SessionRef): Promise<void> {
    if (this.#proven.get(nameOf(ref))) return;
    const session = await this.store.getSession(ref);
    if (session) await this.open(session);
  }

  /** Before a write. An empty store proves nothing, so it is looked at again the next time. */
  async checkStore(): Promise<void> {
    if (this.#isStoreProven) return;
    const sample = await this.#sample();
    // Sessions under an older key say nothing about the one that is about to encrypt.
    const underCurrent = sample.filter(({ state }) => keyIdOf(state) === this.cipher.currentKey);
    let refusal: TierlineError | undefined;
    for (const session of underCurrent.length > 0 ? underCurrent : sample) {
      try {
        await this.open(session);
        this.#isStoreProven = true;
        return;
      } catch (error) {
        if (!TierlineError.is(error)) throw error;
        if (error.code !== 'store_damaged') refusal ??= error;
      }
    }
    if (refusal) throw refusal;
  }

  async #sample(): Promise<StoredSession[]> {
    const owners = (await this.store.owners()).slice(0, SAMPLE_SESSIONS);
    const limit = Math.ceil(SAMPLE_SESSIONS / owners.length);
    return (await Promise.all(owners.map((owner) => this.store.listSessions({ owner, limit })))).flat();
  }
}
