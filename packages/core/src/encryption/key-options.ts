import { invalidOption } from '../option-checks.ts';
import { type Bytes, fromBase64, toBase64 } from './bytes.ts';

/** 32 random bytes, as they are or in hex or base64. */
export type EncryptionKey = Uint8Array | string;

export interface EncryptionOptions {
  /** By id: 1 to 32 letters, digits, `_` or `-`. The id is stored in the clear, with all that its key encrypts. */
  readonly keys: Readonly<Record<string, EncryptionKey>>;
  /** The id of the key that encrypts. Optional when there is only one. */
  readonly currentKey?: string | undefined;
  /** Hashes search terms and tags. It differs from all of `keys`, and stays the same for the life of the data. */
  readonly indexKey: EncryptionKey;
}

export interface RawKeys {
  readonly keys: ReadonlyMap<string, Bytes>;
  readonly currentKey: string;
  readonly indexKey: Bytes;
}

const KEY_BYTES = 32;
const OPTIONS = ['keys', 'currentKey', 'indexKey'];
const EXAMPLE = 'Pass { keys: { k1: key }, indexKey }.';

/** Too short for a key, so one that is given as an id by mistake is never stored or shown. */
const isKeyId = (id: string): boolean => /^[\w-]{1,32}$/.test(id);

const isObject = (value: unknown): value is object =>
  Object.prototype.toString.call(value) === '[object Object]';

function decode(key: unknown): Bytes | undefined {
  // Unlike `instanceof`, this holds for an array from another realm.
  if (Object.prototype.toString.call(key) === '[object Uint8Array]') return Uint8Array.from(key as Bytes);
  if (typeof key !== 'string') return undefined;
  const text = key.trim();
  if (/^[\da-f]{64}$/i.test(text))
    return Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return /^[\w+/-]{43}=?$/.test(text)
    ? fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'))
    : undefined;
}

function readKey(key: unknown, path: string): Bytes {
  const bytes = decode(key);
  if (bytes?.length === KEY_BYTES) return bytes;
  throw invalidOption(
    path,
    key === undefined || key === '' ? 'is missing' : `is not a key of ${KEY_BYTES} bytes`,
    'Pass 32 random bytes as a Uint8Array, or in base64 or hex, as `openssl rand -base64 32` prints them.',
  );
}

function readKeys(keys: unknown): Map<string, Bytes> {
  const entries = isObject(keys) ? Object.entries(keys) : [];
  if (entries.length === 0) throw invalidOption('keys', 'must be an object of keys by their ids', EXAMPLE);
  if (!entries.every(([id]) => isKeyId(id)))
    throw invalidOption('keys', 'has an id that is not 1 to 32 letters, digits, "_" or "-"');
  return new Map(entries.map(([id, key]) => [id, readKey(key, `keys.${id}`)]));
}

/** Copies the keys. Throws `invalid_option`, which never quotes a value: any of them may be a key. */
export function readKeyOptions(options: EncryptionOptions): RawKeys {
  if (!isObject(options)) throw invalidOption('argument', 'is not an object', EXAMPLE);
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    const path = isKeyId(unknown) ? unknown : 'with the long name';
    throw invalidOption(path, 'is unknown', `The options here are ${OPTIONS.join(', ')}.`);
  }
  const keys = readKeys(options.keys);
  const ids = [...keys.keys()];
  const { currentKey = ids.length === 1 ? ids[0] : undefined } = options;
  if (currentKey === undefined || !keys.has(currentKey)) {
    const problem = currentKey === undefined ? 'is missing' : 'is not an id in keys';
    throw invalidOption('currentKey', problem, `Name the key that encrypts, one of ${ids.join(', ')}.`);
  }
  const indexKey = readKey(options.indexKey, 'indexKey');
  for (const [id, key] of keys) {
    if (toBase64(key) === toBase64(indexKey))
      throw invalidOption('indexKey', `is the same as keys.${id}`, 'Give the index a key of its own.');
  }
  return { keys, currentKey, indexKey };
}
