import { Cipher } from '../../../packages/core/src/encryption/cipher.ts';
import { readKeyOptions } from '../../../packages/core/src/encryption/key-options.ts';
import { openKeyring } from '../../../packages/core/src/encryption/keyring.ts';
import { once } from '../../../packages/core/src/once.ts';
import type { Parser } from '../parser.ts';

const KEYS = { keys: { k1: '01'.repeat(32) }, currentKey: 'k1', indexKey: btoa('2'.repeat(32)) };
const PLACE = { session: { owner: '', key: 'a' } };

const cipher = once(async () => new Cipher(await openKeyring(readKeyOptions(KEYS))));
const sealed = once(async () => (await cipher()).seal('{"text":"On the quay."}', PLACE));

export const encryptionParsers: readonly Parser[] = [
  {
    name: 'encryption keys',
    samples: () => [KEYS],
    refusals: ['invalid_option'],
    cases: 100,
    start: () => ({ read: readKeyOptions }),
  },
  {
    // The sample has a random nonce, so a seed fixes where it is spoiled, but not its letters.
    name: 'encrypted records',
    samples: async () => [await sealed()],
    refusals: ['wrong_key', 'store_damaged', 'store_too_new'],
    cases: 100,
    start: () => ({ read: async (text) => (await cipher()).open(text, PLACE) }),
  },
];
