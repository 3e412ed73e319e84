import { TierlineError } from '../errors.ts';
import type { RecordRef, SessionRef } from '../ports/store.ts';

/** Where a string is stored: in a session's record, or else as its state. */
export interface Place {
  readonly session: SessionRef;
  readonly record?: RecordRef;
}

function failure(
  code: 'wrong_key' | 'store_damaged' | 'store_too_new',
  { session, record }: Place,
  problem: string,
  fix: string,
  facts?: object,
): TierlineError {
  const what = record ? `The record ${record.stream} ${record.seq}` : 'The state';
  return new TierlineError(code, `${what} of the session with the key "${session.key}" ${problem}.`, {
    fix,
    facts: {
      owner: session.owner,
      sessionKey: session.key,
      record: record ? `${record.stream} ${record.seq}` : 'state',
      ...facts,
    },
  });
}

export const notEncrypted = (place: Place): TierlineError =>
  failure(
    'wrong_key',
    place,
    'is not encrypted',
    'Open the store without encryptedStore. To encrypt its sessions, export them and import them into a new store.',
    { reason: 'not_encrypted' },
  );

export const unknownKeyId = (place: Place, keyId: string): TierlineError =>
  failure(
    'wrong_key',
    place,
    `is encrypted under the key id "${keyId}", which is not in keys`,
    'Add that key. An old key is needed until reencrypt() has finished.',
    { reason: 'unknown_key_id', keyId },
  );

export const differentKey = (place: Place, keyId: string): TierlineError =>
  failure(
    'wrong_key',
    place,
    `is encrypted under a different key than keys.${keyId}`,
    'Pass the original key under that id. A new key needs a new id.',
    { reason: 'different_key', keyId },
  );

export const differentIndexKey = (place: Place): TierlineError =>
  failure(
    'wrong_key',
    place,
    'was written with a different indexKey',
    'Pass the original indexKey. To change it, export the sessions and import them into a new store.',
    { reason: 'different_index_key' },
  );

export const altered = (place: Place): TierlineError =>
  failure(
    'store_damaged',
    place,
    'has been altered, or moved from elsewhere',
    'Restore the store from a backup.',
  );

export const tooNew = (place: Place): TierlineError =>
  failure('store_too_new', place, 'is encrypted in a newer format', 'Upgrade Tierline.');
