import type { SqlDialect } from '@tierline/store-sql';
import { DummyDriver, Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from 'kysely';
import { fts5Index } from './term-index.ts';
import { vectorBlobs } from './vectors.ts';

const builder = new Kysely<unknown>({
  dialect: {
    createAdapter: () => new SqliteAdapter(),
    createDriver: () => new DummyDriver(),
    createIntrospector: (db) => new SqliteIntrospector(db),
    createQueryCompiler: () => new SqliteQueryCompiler(),
  },
});

export const sqliteDialect: SqlDialect = {
  builder,
  terms: fts5Index(builder),
  vectors: vectorBlobs,
  codeOrderedText: sql`text`,
  joinsLaterally: false,
  ownersTable: 'tierline_sessions',
  indexedTag: (tag) => tag,
  addId: (table) => table.addColumn('id', 'integer', (column) => column.primaryKey()),
};
