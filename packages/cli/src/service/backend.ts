import type { JobQueue, Logger, Registry, Store } from '@tierline/core';
import { anySession, hasKeys, refuseEncrypted, withKeys } from '../database/keys.ts';
import { isPostgres } from '../database/location.ts';
import { inCommandTerms, openStore } from '../database/open-database.ts';
import type { Io } from '../terminal/terminal.ts';
import type { Defer } from './lifetime.ts';

export interface Backend {
  /** Without the keys. */
  readonly store: Store & { readonly registry?: Registry };
  readonly queue: JobQueue;
}

/** Reads from the database at once, so that a wrong address or key stops the start and not the first request. */
export async function openCheckedStore(
  db: string,
  { env }: Io,
  logger: Logger,
  defer: Defer,
): Promise<Backend['store']> {
  const store = await openStore(db, env, { logger });
  defer(() => store.close());
  try {
    await (hasKeys(env) ? anySession(withKeys(store, env)) : refuseEncrypted(store));
  } catch (error) {
    throw inCommandTerms(db, error);
  }
  return store;
}

export async function openBackend(db: string, io: Io, logger: Logger, defer: Defer): Promise<Backend> {
  const store = await openCheckedStore(db, io, logger, defer);
  const queue = isPostgres(db)
    ? (await import('@tierline/store-postgres')).postgresQueue(db, { logger })
    : (await import('@tierline/server')).inProcessQueue();
  defer(() => queue.close());
  return { store, queue };
}
