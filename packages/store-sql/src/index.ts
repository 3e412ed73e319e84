export type {
  IndexedPassage,
  OwnedStream,
  PostingRange,
  SqlDialect,
  TermIndex,
  VectorColumn,
} from './dialect.ts';
export type { Access, ProcessMarks, Query, QueryResult, SqlDriver, Steps } from './driver.ts';
export { migrationsAfter, schemaVersion } from './migrations.ts';
export { sqlStore } from './sql-store.ts';
