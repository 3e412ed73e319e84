import { type Bytes, fromBase64, fromUtf8, toBase64, toUtf8 } from './bytes.ts';
import { isEncrypted } from './envelope.ts';
import {
  altered,
  differentIndexKey,
  differentKey,
  notEncrypted,
  type Place,
  tooNew,
  unknownKeyId,
} from './failures.ts';
import type { DerivedKey, Keyring } from './keyring.ts';

const FORMAT = 'tle1';
const IV_BYTES = 12;

/** The format, the key's id, and a check each for the key and the index key. IV, ciphertext and tag follow in base64. */
const HEADER = /^tle1\.([\w-]{1,32})\.([\w+/]{4})([\w+/]{4})\./;

/** The checks only say why a string does not decrypt. Whole fingerprints are authenticated. */
const checkOf = ({ fingerprint }: DerivedKey): string => fingerprint.slice(0, 4);

export const keyIdOf = (sealed: string): string | undefined => HEADER.exec(sealed)?.[1];

/** AES-256-GCM, with each ciphertext bound to its place. */
export class Cipher {
  readonly currentKey: string;
  readonly #ring: Keyring;
  readonly #current: DerivedKey;
  readonly #header: string;

  constructor(ring: Keyring) {
    this.#ring = ring;
    this.currentKey = ring.currentKey;
    this.#current = ring.keys.get(ring.currentKey) as DerivedKey;
    this.#header = this.#headerFor(ring.currentKey, this.#current);
  }

  async seal(text: string, place: Place): Promise<string> {
    const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
    const parameters = { name: 'AES-GCM', iv, additionalData: this.#binding(this.#header, place) };
    const ciphertext = await crypto.subtle.encrypt(parameters, this.#current.key, toUtf8(text));
    // Twelve bytes need no padding, so the two join into one base64 text.
    return this.#header + toBase64(iv) + toBase64(new Uint8Array(ciphertext));
  }

  async open(sealed: string, place: Place): Promise<string> {
    const [header, keyId = '', keyCheck, indexCheck] = HEADER.exec(sealed) ?? [];
    if (header === undefined) {
      if (!isEncrypted(sealed)) throw notEncrypted(place);
      throw sealed.startsWith(`${FORMAT}.`) ? altered(place) : tooNew(place);
    }
    const key = this.#ring.keys.get(keyId);
    if (!key) throw unknownKeyId(place, keyId);
    const expected = this.#headerFor(keyId, key);
    const text = await this.#decrypt(sealed.slice(header.length), key, expected, place);
    if (text === undefined && keyCheck !== checkOf(key)) throw differentKey(place, keyId);
    if (text === undefined && indexCheck !== checkOf(this.#ring.indexKey)) throw differentIndexKey(place);
    if (text === undefined || header !== expected) throw altered(place);
    return text;
  }

  isCurrent(sealed: string): boolean {
    return sealed.startsWith(this.#header);
  }

  async reseal(sealed: string, place: Place): Promise<string> {
    return this.seal(await this.open(sealed, place), place);
  }

  async #decrypt(
    body: string,
    { key }: DerivedKey,
    header: string,
    place: Place,
  ): Promise<string | undefined> {
    try {
      const bytes = fromBase64(body);
      const iv = bytes.subarray(0, IV_BYTES);
      const parameters = { name: 'AES-GCM', iv, additionalData: this.#binding(header, place) };
      return fromUtf8(await crypto.subtle.decrypt(parameters, key, bytes.subarray(IV_BYTES)));
    } catch (error) {
      // Bad base64 or a failed authentication. Anything else, such as a lack of memory, is not the data's fault.
      if (['InvalidCharacterError', 'OperationError'].includes((error as Error).name)) return undefined;
      throw error;
    }
  }

  #headerFor(keyId: string, key: DerivedKey): string {
    return `${FORMAT}.${keyId}.${checkOf(key)}${checkOf(this.#ring.indexKey)}.`;
  }

  #binding(header: string, { session, record }: Place): Bytes {
    const position = record ? [record.stream, record.seq] : [];
    return toUtf8(
      JSON.stringify([header, this.#ring.indexKey.fingerprint, session.owner, session.key, ...position]),
    );
  }
}
