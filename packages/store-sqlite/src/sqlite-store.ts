import type { Registry, Store } from '@tierline/core';
import { sqlStore } from '@tierline/store-sql';
import { sqliteDialect } from './dialect.ts';
import { readSettings, type SqliteStoreOptions } from './settings.ts';
import { SqliteDriver } from './sqlite-driver.ts';

/**
 * A store in one SQLite file, which several processes may share; `':memory:'` needs no file.
 * The file is opened, and created or migrated, on first use. A bad path or option throws `invalid_option` at once.
 */
export function sqliteStore(
  path: string,
  options?: SqliteStoreOptions,
): Store & { readonly registry: Registry } {
  return sqlStore(sqliteDialect, new SqliteDriver(readSettings(path, options)));
}
