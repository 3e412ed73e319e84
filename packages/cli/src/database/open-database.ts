import { stat } from 'node:fs/promises';
import { type Store, type Tierline, TierlineError, type TierlineOptions } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../playback/engine.ts';
import type { Io } from '../terminal/terminal.ts';
import { hasKeys, refuseEncrypted, withKeys, wrongKey } from './keys.ts';

export interface Database {
  readonly path: string;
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

/** Runs `work` on a SQLite database, with the environment's keys if it has any. */
export async function withDatabase<Result>(
  { db, mustExist = false, ifAbsent, limits = {} }: Opening,
  { env }: Io,
  work: Work<Result>,
): Promise<Result> {
  const file = sqliteStore(db, { mustExist });
  const store = hasKeys(env) ? withKeys(file, env) : file;
  const run = async (tierline: Tierline): Promise<Result> => {
    if (store === file) await refuseEncrypted(file);
    return work({ path: db, tierline, owners: () => store.owners() });
  };
  try {
    return await withTierline(ifAbsent ? creatingNothing(store, ifAbsent) : store, run, { limits });
  } catch (error) {
    throw TierlineError.is(error, 'wrong_key') ? wrongKey(db, error) : error;
  }
}

/** A store would create the file, or take an empty one for a new database. */
export async function requireDatabase(db: string, fix = 'Name one with --db.'): Promise<void> {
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
