export { type BackupResult, backupSqlite } from './backup.ts';
export type { BackupOptions, SqliteStoreOptions } from './settings.ts';
export { sqliteStore } from './sqlite-store.ts';
