import { stat } from 'node:fs/promises';
import { type Logger, type Store, type Tierline, TierlineError, type TierlineOptions } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../playback/engine.ts';
import { problemOf } from '../problem.ts';
import type { Io } from '../terminal/terminal.ts';
import { hasKeys, refuseEncrypted, withKeys, wrongKey } from './keys.ts';
import { isPostgres, nameOf } from './location.ts';

export interface Database {
  /** Its path, or its URL without the password. */
  readonly name: string;
  readonly tierline: Tierline;
  /** Everyone who has a session or a project in it. */
  owners(): Promise<string[]>;
}

interface Opening extends Pick<TierlineOptions, 'limits'> {
  readonly db: string;
  readonly mustExist?: boolean;
  /** Thrown when a call would create a session or a project, as the library's do on first use. */
  readonly ifAbsent?: TierlineError | undefined;
}

type Work<Result> = (database: Database) => Promise<Result>;

function creatingNothing(store: Store, ifAbsent: TierlineError): Store {
  return {
    ...store,
    openSession: async ({ owner, agent, name }) =>
      (await store.findSession({ owner, agent, name })) ?? Promise.reject(ifAbsent),
  };
}

/** Neither kind is touched before its first call. */
export async function openStore(
  db: string,
  env: Io['env'],
  { mustExist = false, logger }: { readonly mustExist?: boolean; readonly logger?: Logger },
): Promise<Store> {
  if (!isPostgres(db)) return sqliteStore(db, { mustExist });
  const { postgresStore } = await import('@tierline/store-postgres');
  return postgresStore(db, {
    logger,
    listenUrl: env.TIERLINE_DB_LISTEN_URL || undefined,
    allowBypassRls: env.TIERLINE_ALLOW_BYPASS_RLS === '1',
  });
}

/** A store's error, with a fix that names variables where the library's names options. */
export function inCommandTerms(db: string, error: unknown): unknown {
  if (!TierlineError.is(error)) return error;
  if (error.code === 'wrong_key') return wrongKey(nameOf(db), error);
  const fix = error.fix.replace(/allowBypassRls(?:: true)?/, 'TIERLINE_ALLOW_BYPASS_RLS=1');
  if (fix === error.fix) return error;
  return new TierlineError(error.code, problemOf(error), { fix, cause: error });
}

/** Runs `work` on a database, with the environment's keys if it has any. */
export async function withDatabase<Result>(
  { db, mustExist = false, ifAbsent, limits = {} }: Opening,
  { env }: Io,
  work: Work<Result>,
): Promise<Result> {
  const plain = await openStore(db, env, { mustExist });
  const store = hasKeys(env) ? withKeys(plain, env) : plain;
  const run = async (tierline: Tierline): Promise<Result> => {
    if (store === plain) await refuseEncrypted(plain);
    return work({ name: nameOf(db), tierline, owners: () => store.owners() });
  };
  try {
    return await withTierline(ifAbsent ? creatingNothing(store, ifAbsent) : store, run, { limits });
  } catch (error) {
    throw inCommandTerms(db, error);
  }
}

/** A store would create the file, or take an empty one for a new database. */
export async function requireDatabase(db: string, fix = 'Name one with --db.'): Promise<void> {
  if (isPostgres(db)) return;
  const isThere = await stat(db).then(
    (stats) => stats.size > 0 || !stats.isFile(),
    // The store has the words for any other failure.
    ({ code }: NodeJS.ErrnoException) => code !== 'ENOENT',
  );
  if (!isThere)
    throw new TierlineError('not_found', `There is no database at ${JSON.stringify(db)}.`, { fix });
}

export async function withExistingDatabase<Result>(
  opening: Opening,
  io: Io,
  work: Work<Result>,
): Promise<Result> {
  await requireDatabase(opening.db);
  return withDatabase({ ...opening, mustExist: true }, io, work);
}
