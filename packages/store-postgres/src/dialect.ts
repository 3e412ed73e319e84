import type { SqlDialect } from '@tierline/store-sql';
import {
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  sql,
} from 'kysely';
import { btreeIndex, tokenOf } from './term-index.ts';
import { vectorArrays } from './vectors.ts';

export function postgresDialect(vectorSchema: () => string | undefined): SqlDialect {
  const builder = new Kysely<unknown>({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  });
  return {
    builder,
    terms: btreeIndex(builder),
    vectors: vectorArrays(vectorSchema),
    codeOrderedText: sql`text collate "C"`,
    joinsLaterally: true,
    ownersTable: 'tierline_owners',
    indexedTag: tokenOf,
    addId: (table) =>
      table.addColumn('id', 'bigint', (column) => column.generatedAlwaysAsIdentity().primaryKey()),
  };
}
