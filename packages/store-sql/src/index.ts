export type {
  IndexedPassage,
  OwnedStream,
  PostingRange,
  SqlDialect,
  TermGroups,
  TermIndex,
  VectorColumn,
} from './dialect.ts';
export type {
  Access,
  Messenger,
  ProcessMarks,
  Query,
  QueryResult,
  Scope,
  SqlDriver,
  Steps,
} from './driver.ts';
export { migrationsAfter, schemaVersion } from './migrations.ts';
export { type SqlStore, sqlStore } from './sql-store.ts';
