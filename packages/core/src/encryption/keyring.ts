import { type Bytes, toBase64, toUtf8 } from './bytes.ts';
import type { RawKeys } from './key-options.ts';

/** `CryptoKey`, which Node's types do not declare globally. */
export type WebKey = Awaited<ReturnType<typeof crypto.subtle.deriveKey>>;

export interface DerivedKey {
  readonly key: WebKey;
  /** 24 characters that tell this key from another, and give nothing of it away. */
  readonly fingerprint: string;
}

export interface Keyring {
  readonly keys: ReadonlyMap<string, DerivedKey>;
  readonly currentKey: string;
  readonly indexKey: DerivedKey;
}

const FINGERPRINT_BITS = 144;

/** What is stored depends on these names, so they never change. */
const PURPOSES = {
  cipher: { algorithm: { name: 'AES-GCM', length: 256 }, usages: ['encrypt', 'decrypt'] },
  index: { algorithm: { name: 'HMAC', hash: 'SHA-256', length: 256 }, usages: ['sign'] },
} as const;

const hkdf = (label: string): { name: string; hash: string; salt: Bytes; info: Bytes } => ({
  name: 'HKDF',
  hash: 'SHA-256',
  salt: new Uint8Array(),
  info: toUtf8(`tierline 1 ${label}`),
});

async function derive(raw: Bytes, purpose: keyof typeof PURPOSES): Promise<DerivedKey> {
  const { subtle } = crypto;
  const { algorithm, usages } = PURPOSES[purpose];
  const source = await subtle.importKey('raw', raw, 'HKDF', false, ['deriveKey', 'deriveBits']);
  const key = await subtle.deriveKey(hkdf(purpose), source, algorithm, false, [...usages]);
  const bits = await subtle.deriveBits(hkdf('fingerprint'), source, FINGERPRINT_BITS);
  return { key, fingerprint: toBase64(new Uint8Array(bits)) };
}

export async function openKeyring(raw: RawKeys): Promise<Keyring> {
  const keys = new Map<string, DerivedKey>();
  for (const [id, key] of raw.keys) keys.set(id, await derive(key, 'cipher'));
  return { keys, currentKey: raw.currentKey, indexKey: await derive(raw.indexKey, 'index') };
}
