import { Arguments, inMemory } from './arguments.ts';
import type { Destination } from './backup-destination.ts';

export interface SqliteStoreOptions {
  /**
   * What an acknowledged commit survives. `'process'`, the default: the death of the process.
   * `'power'`: a power cut or an operating system crash too, at the price of a disk flush per commit.
   */
  readonly durability?: 'process' | 'power';
  /** Refuse a path where there is no file, rather than create one. Default: false. */
  readonly mustExist?: boolean;
  /** How long to wait while other connections keep the database locked. Default: 30,000. */
  readonly lockTimeoutMs?: number;
}

export interface Settings extends Required<SqliteStoreOptions> {
  /** Absolute, or `inMemory`. */
  readonly path: string;
}

export interface BackupOptions extends Pick<SqliteStoreOptions, 'lockTimeoutMs'> {
  /** Replace a file at the destination, rather than refuse it. Default: false. */
  readonly overwrite?: boolean;
}

export interface BackupSettings {
  readonly source: Settings;
  readonly destination: Destination;
}

export function readSettings(path: string, options: SqliteStoreOptions = {}): Settings {
  const given = new Arguments('sqliteStore');
  given.checkNames(options, ['durability', 'mustExist', 'lockTimeoutMs']);
  const { durability = 'process' } = options;
  if (durability !== 'process' && durability !== 'power') {
    throw given.invalid('durability', durability, "Use 'process' or 'power'.");
  }
  const mustExist = given.flag('mustExist', options.mustExist);
  return {
    path: path === inMemory && !mustExist ? path : given.file('path', path),
    durability,
    mustExist,
    lockTimeoutMs: given.lockTimeout(options.lockTimeoutMs),
  };
}

export function readBackupSettings(
  path: string,
  destination: string,
  options: BackupOptions = {},
): BackupSettings {
  const given = new Arguments('backupSqlite');
  given.checkNames(options, ['overwrite', 'lockTimeoutMs']);
  const lockTimeoutMs = given.lockTimeout(options.lockTimeoutMs);
  return {
    source: { path: given.file('path', path), durability: 'process', mustExist: true, lockTimeoutMs },
    destination: {
      path: given.file('destination', destination),
      overwrite: given.flag('overwrite', options.overwrite),
    },
  };
}
