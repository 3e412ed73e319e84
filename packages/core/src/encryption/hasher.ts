import type { SessionRef } from '../ports/store.ts';
import { BoundedCache } from './bounded-cache.ts';
import { toUtf8 } from './bytes.ts';
import type { WebKey } from './keyring.ts';
import { mapConcurrently } from './map-concurrently.ts';

/** No store has to escape these. Each carries five bits. */
const ALPHABET = Array.from('abcdefghijklmnopqrstuvwxyz234567', (sign) => sign.charCodeAt(0));

/** Terms fill the index, and a collision costs one needless candidate. A tag's would find the wrong record. */
const LENGTHS = { term: 12, tag: 24 } as const;

const CACHE_BYTES = 4 * 2 ** 20;

/** Gives the hash of one of the texts that it was made for. */
export type Hashes = (text: string) => string;

/** Truncated HMAC-SHA-256 of terms and tags. A word has another hash in each session. */
export class Hasher {
  readonly #key: WebKey;
  readonly #cache = new BoundedCache<string>(CACHE_BYTES);

  constructor(key: WebKey) {
    this.#key = key;
  }

  async hashAll(kind: 'term' | 'tag', { owner, key }: SessionRef, texts: readonly string[]): Promise<Hashes> {
    const scope = JSON.stringify([kind, owner, key]);
    const hashes = new Map<string, string | undefined>();
    for (const text of texts) if (!hashes.has(text)) hashes.set(text, this.#cache.get(scope + text));
    const missing = [...hashes.keys()].filter((text) => hashes.get(text) === undefined);
    await mapConcurrently(missing, async (text) => {
      const message = scope + text;
      const mac = new Uint8Array(await crypto.subtle.sign('HMAC', this.#key, toUtf8(message)));
      const signs = mac.subarray(0, LENGTHS[kind]).map((byte) => ALPHABET[byte % ALPHABET.length] as number);
      const hash = String.fromCharCode(...signs);
      hashes.set(text, hash);
      this.#cache.set(message, hash);
    });
    return (text: string): string => hashes.get(text) as string;
  }

  /** The cache holds words in the clear. */
  forget(): void {
    this.#cache.clear();
  }
}

/** Distinct, even where two hashes collide. */
export const distinctHashes = (texts: readonly string[], hashes: Hashes): string[] => [
  ...new Set(texts.map(hashes)),
];
