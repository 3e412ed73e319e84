import {
  type ColumnDefinitionBuilder,
  type Compilable,
  type CreateTableBuilder,
  type SchemaModule,
  sql,
} from 'kysely';
import type { SqlDialect } from './dialect.ts';

type Migration = (dialect: SqlDialect) => Compilable[];

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** A table whose rows are numbered within a stream, and go with it. */
function streamTable(
  schema: SchemaModule,
  name: string,
  position: string,
): CreateTableBuilder<string, string> {
  return schema
    .createTable(name)
    .addColumn('stream_id', 'bigint', required)
    .addColumn(position, 'bigint', required)
    .addColumn('owner', 'text', required)
    .addPrimaryKeyConstraint(`${name}_position`, ['stream_id', position])
    .addForeignKeyConstraint(
      `${name}_stream`,
      ['stream_id', 'owner'],
      'tierline_streams',
      ['id', 'owner'],
      (key) => key.onDelete('cascade'),
    );
}

/**
 * Each foreign key includes the owner, so that a row cannot hang under another owner's parent:
 * row-level security does not apply to foreign key checks.
 */
const createLog: Migration = ({ builder: { schema }, addId, terms, vectors }: SqlDialect): Compilable[] => [
  addId(schema.createTable('tierline_sessions'))
    .addColumn('owner', 'text', required)
    .addColumn('key', 'text', required)
    .addColumn('agent', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('project', 'text', required)
    .addColumn('version', 'bigint', required)
    .addColumn('updated_at', 'double precision', required)
    .addColumn('state', 'text', required)
    .addUniqueConstraint('tierline_sessions_key', ['key'])
    .addUniqueConstraint('tierline_sessions_name', ['owner', 'agent', 'name'])
    .addUniqueConstraint('tierline_sessions_owned', ['id', 'owner']),

  schema
    .createIndex('tierline_sessions_recent')
    .on('tierline_sessions')
    .columns(['owner', 'project', 'updated_at', 'id']),

  // One small integer then stands for a session and a stream name in every record and index entry.
  addId(schema.createTable('tierline_streams'))
    .addColumn('owner', 'text', required)
    .addColumn('session_id', 'bigint', required)
    .addColumn('name', 'text', required)
    .addUniqueConstraint('tierline_streams_name', ['session_id', 'name'])
    .addUniqueConstraint('tierline_streams_owned', ['id', 'owner'])
    .addForeignKeyConstraint(
      'tierline_streams_session',
      ['session_id', 'owner'],
      'tierline_sessions',
      ['id', 'owner'],
      (key) => key.onDelete('cascade'),
    ),

  // Not WITHOUT ROWID: there SQLite gives a row of over 1 KB an overflow page of its own, mostly empty.
  streamTable(schema, 'tierline_records', 'seq')
    .addColumn('tag', 'text')
    .addColumn('payload', 'text', required),

  schema
    .createIndex('tierline_records_tag')
    .on('tierline_records')
    .columns(['stream_id', 'tag'])
    .where(sql.ref('tag'), 'is not', null),

  ...terms.schema,

  streamTable(schema, 'tierline_vectors', 'posting')
    .addColumn('dimensions', 'integer', required)
    .addColumn('vector', vectors.type, required),

  schema
    .createTable('tierline_tallies')
    .addColumn('owner', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('amount', 'double precision', required)
    .addPrimaryKeyConstraint('tierline_tallies_name', ['owner', 'scope', 'name']),
];

const addWritersAndOwnerIndex: Migration = ({ builder: { schema } }: SqlDialect): Compilable[] => [
  schema
    .createTable('tierline_writers')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('seen_at', 'double precision', required)
    .addColumn('process', 'text'),

  schema.createIndex('tierline_writers_seen').on('tierline_writers').column('seen_at'),

  schema
    .createIndex('tierline_sessions_recent_by_owner')
    .on('tierline_sessions')
    .columns(['owner', 'updated_at', 'id']),
];

const addRegistry: Migration = ({ builder: { schema }, codeOrderedText }: SqlDialect): Compilable[] => [
  schema
    .createTable('tierline_entries')
    .addColumn('owner', 'text', required)
    .addColumn('space', 'text', required)
    .addColumn('key', codeOrderedText, required)
    .addColumn('value', 'text', required)
    .addPrimaryKeyConstraint('tierline_entries_key', ['owner', 'space', 'key']),

  schema
    .createTable('tierline_counters')
    .addColumn('owner', 'text', required)
    .addColumn('space', 'text', required)
    .addColumn('period', 'double precision', required)
    .addColumn('amount', 'bigint', required)
    .addPrimaryKeyConstraint('tierline_counters_space', ['owner', 'space']),
];

/** Append only: a released migration never changes. */
const migrations: readonly Migration[] = [createLog, addWritersAndOwnerIndex, addRegistry];

/** The schema version that the queries need. An empty database has version 0. */
export const schemaVersion: number = migrations.length;

/**
 * The statements that bring a database from `version` to `schemaVersion`. A driver takes a lock that keeps
 * other migrators out, reads the version, runs these and records the new version, all in one transaction.
 */
export function migrationsAfter(version: number, dialect: SqlDialect): string[] {
  return migrations
    .slice(version)
    .flatMap((migration) => migration(dialect))
    .map((statement) => statement.compile().sql);
}
