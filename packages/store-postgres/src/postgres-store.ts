import type { Registry, Store } from '@tierline/core';
import { sqlStore } from '@tierline/store-sql';
import type { PostgresPool } from './pool.ts';
import { PostgresDriver } from './postgres-driver.ts';
import { type PostgresStoreOptions, readStoreSettings } from './settings.ts';

/**
 * A store in PostgreSQL, which many nodes may share. It connects, and creates or migrates its tables, on first use.
 * A bad URL or option throws `invalid_option` at once. A pool that you give is yours to end.
 */
export function postgresStore(
  urlOrPool: string | PostgresPool,
  options?: PostgresStoreOptions,
): Store & { readonly registry: Registry } {
  const driver = new PostgresDriver(readStoreSettings(urlOrPool, options));
  return sqlStore(driver.dialect, driver);
}
