import {
  type EncryptionOptions,
  encryptedStore,
  type Store,
  type StoredSession,
  TierlineError,
} from '@tierline/core';
import { problemOf } from '../problem.ts';
import type { Io } from '../terminal/terminal.ts';

const VARIABLES = {
  keys: 'TIERLINE_KEYS',
  currentKey: 'TIERLINE_CURRENT_KEY',
  indexKey: 'TIERLINE_INDEX_KEY',
} as const;

const KEY_PAIRS = `${VARIABLES.keys} (ID:KEY, with commas between several)`;
/** The start of an encrypted string, as docs/encryption.md gives it. */
const ENVELOPE = /^tle\d+\.([\w-]{1,32})\./;

/** Never quotes a value: any part of one may be a key. */
function badVariable(problem: string, fix: string): TierlineError {
  return new TierlineError('invalid_option', `The variable ${problem}.`, { fix });
}

function parseKeys(text: string): Record<string, string> {
  const pairs = text.split(/[,\n]/).flatMap((pair) => (pair.trim() === '' ? [] : [pair.split(':')]));
  const keys = Object.fromEntries(pairs.map(([id = '', key = '']) => [id.trim(), key]));
  if (
    pairs.length > 0 &&
    pairs.every(({ length }) => length === 2) &&
    Object.keys(keys).length === pairs.length
  )
    return keys;
  throw badVariable(
    `${VARIABLES.keys} ${text === '' ? 'is missing' : 'is not a list of keys'}`,
    'Set it to ID:KEY, such as k1:$KEY, with commas between several and each id once.',
  );
}

/** Says what `encryptedStore` says of its options in terms of the variables. */
function inVariables(error: TierlineError): TierlineError {
  const problem = problemOf(error)
    .slice(0, -1)
    .replace(/^The option /, '')
    .replace(/\bkeys\.([\w-]+)|\b(?:keys|currentKey|indexKey)\b/g, (name: string, id?: string) =>
      id === undefined ? VARIABLES[name as keyof typeof VARIABLES] : `${VARIABLES.keys} (its key ${id})`,
    );
  return badVariable(problem, error.fix.replace(' as a Uint8Array, or', ''));
}

export const hasKeys = (env: Io['env']): boolean => Object.values(VARIABLES).some((name) => env[name]);

export function keysOf(env: Io['env']): EncryptionOptions {
  return {
    keys: parseKeys(env[VARIABLES.keys] ?? ''),
    currentKey: env[VARIABLES.currentKey] || undefined,
    indexKey: env[VARIABLES.indexKey] ?? '',
  };
}

/** Wraps the store in the keys that the environment holds. Throws `invalid_option`. */
export function withKeys(store: Store, env: Io['env']): Store {
  const keys = keysOf(env);
  try {
    return encryptedStore(store, keys);
  } catch (error) {
    throw TierlineError.is(error, 'invalid_option') ? inVariables(error) : error;
  }
}

/** Reads one session, if there is any. Through keys, that shows whether they are the right ones. */
export async function anySession(store: Store): Promise<StoredSession | undefined> {
  const [owner] = await store.owners();
  return owner === undefined ? undefined : (await store.listSessions({ owner, limit: 1 }))[0];
}

/** Without keys, an encrypted database would look empty to some commands, and take plain text from others. */
export async function refuseEncrypted(store: Store): Promise<void> {
  const session = await anySession(store);
  const keyId = ENVELOPE.exec(session?.state ?? '')?.[1];
  if (keyId === undefined) return;
  throw new TierlineError('wrong_key', 'It is encrypted.', { fix: 'Give its keys.', facts: { keyId } });
}

function describeKeyFault({ reason, keyId }: TierlineError['facts']): [problem: string, fix: string] {
  switch (reason) {
    case 'not_encrypted':
      return ['is not encrypted', `Unset ${Object.values(VARIABLES).join(', ')}.`];
    case 'unknown_key_id':
      return [`needs a key with the id ${keyId}`, `Add ${keyId}:KEY to ${VARIABLES.keys}.`];
    case 'different_key':
      return [`was written with a different key ${keyId}`, `Put the original one in ${VARIABLES.keys}.`];
    case 'different_index_key':
      return ['was written with a different index key', `Set ${VARIABLES.indexKey} to the original one.`];
    default:
      return [
        `is encrypted${keyId === undefined ? '' : ` under the key id ${keyId}`}`,
        `Set ${KEY_PAIRS} and ${VARIABLES.indexKey} in the environment.`,
      ];
  }
}

/** The library's `wrong_key`, with a fix that suits the command. */
export function wrongKey(db: string, cause: TierlineError): TierlineError {
  const [problem, fix] = describeKeyFault(cause.facts);
  return new TierlineError('wrong_key', `The database ${JSON.stringify(db)} ${problem}.`, { fix, cause });
}
