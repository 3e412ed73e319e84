import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import type { EncryptionKey } from '@tierline/core';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** For words on their way between nodes, since a database may log a notification or spill it to disk. */
export interface Seal {
  close(topic: string, text: string): string;
  /** Throws for what another key has sealed. */
  open(topic: string, sealed: string): string;
}

const unsealed: Seal = {
  close: (_, text) => Buffer.from(text).toString('base64'),
  open: (_, sealed) => Buffer.from(sealed, 'base64').toString(),
};

function bytesOf(key: EncryptionKey): Uint8Array {
  if (typeof key !== 'string') return Uint8Array.from(key);
  return Buffer.from(key.trim(), key.trim().length === 2 * KEY_BYTES ? 'hex' : 'base64');
}

/** The index key is the one that all nodes have, also while the others rotate. */
export function sealWith(indexKey: EncryptionKey | undefined): Seal {
  if (indexKey === undefined) return unsealed;
  const secret = bytesOf(indexKey);
  const keyOf = (topic: string): Buffer =>
    Buffer.from(hkdfSync('sha256', secret, topic, 'tierline passing frames', KEY_BYTES));
  return {
    close(topic, text) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, keyOf(topic), nonce);
      return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString(
        'base64',
      );
    },
    open(topic, sealed) {
      const bytes = Buffer.from(sealed, 'base64');
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const cipher = createDecipheriv(CIPHER, keyOf(topic), nonce, { authTagLength: TAG_BYTES });
      cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([
        cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
        cipher.final(),
      ]).toString();
    },
  };
}
