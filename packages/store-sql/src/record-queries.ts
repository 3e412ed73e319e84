import type { SeqRange, SessionRef, StoredRecord } from '@tierline/core';
import { type Compilable, type Kysely, type RawBuilder, sql } from 'kysely';
import { type BatchStatement, batchStatement, type Slot, type Statement, statement } from './statement.ts';
import type { Tables } from './tables.ts';

type RecordRow = Omit<Tables['tierline_records'], 'owner'>;

export interface StreamId {
  readonly id: number;
}

export interface RecordQueries {
  readonly findStream: Statement<SessionRef & { stream: string }, StreamId>;
  readonly createStream: Statement<{ owner: string; sessionId: number; stream: string }, StreamId>;
  /** Skips a record whose number is taken, which shows in `changed`. */
  readonly insert: BatchStatement<{ owner: string }, RecordRow, unknown>;
  readonly remove: Statement<StreamId & { from: number; to: number }, unknown>;
  readonly rewrite: Statement<StreamId & StoredRecord, unknown>;
  readonly inRanges: BatchStatement<StreamId, SeqRange, StoredRecord>;
  readonly withTags: BatchStatement<StreamId, { tag: string }, StoredRecord>;
}

export function recordQueries(db: Kysely<Tables>): RecordQueries {
  // The cross join fixes SQLite's loop order: one index search for each wanted row, never a scan of the stream.
  // SQLite and PostgreSQL both call the columns of a VALUES list `column1`, `column2` and so on.
  const lookUp = (
    arg: Slot<StreamId>,
    wanted: RawBuilder<unknown>[],
    match: RawBuilder<boolean>,
  ): Compilable<StoredRecord> =>
    db
      .selectFrom(sql<object>`(values ${sql.join(wanted)})`.as('wanted'))
      .crossJoin('tierline_records')
      .select(['seq', 'payload'])
      .where('stream_id', '=', arg('id'))
      .where(match);

  return {
    findStream: statement((arg) =>
      db
        .selectFrom('tierline_sessions as s')
        .innerJoin('tierline_streams as t', 't.session_id', 's.id')
        .select('t.id')
        .where('s.key', '=', arg('key'))
        .where('s.owner', '=', arg('owner'))
        .where('t.name', '=', arg('stream')),
    ),
    createStream: statement((arg) =>
      db
        .insertInto('tierline_streams')
        .values({ owner: arg('owner'), session_id: arg('sessionId'), name: arg('stream') })
        .returning('id'),
    ),
    insert: batchStatement((arg, records) =>
      db
        .insertInto('tierline_records')
        .values(
          records.map((record) => ({
            stream_id: record('stream_id'),
            seq: record('seq'),
            owner: arg('owner'),
            tag: record('tag'),
            payload: record('payload'),
          })),
        )
        .onConflict((conflict) => conflict.doNothing()),
    ),
    remove: statement((arg) =>
      db
        .deleteFrom('tierline_records')
        .where('stream_id', '=', arg('id'))
        .where('seq', '>=', arg('from'))
        .where('seq', '<=', arg('to')),
    ),
    rewrite: statement((arg) =>
      db
        .updateTable('tierline_records')
        .set({ payload: arg('payload') })
        .where('stream_id', '=', arg('id'))
        .where('seq', '=', arg('seq')),
    ),
    inRanges: batchStatement((arg, ranges) =>
      lookUp(
        arg,
        ranges.map((range) => sql`(cast(${range(0)} as bigint), cast(${range(1)} as bigint))`),
        sql`seq between column1 and column2`,
      ),
    ),
    withTags: batchStatement((arg, tags) =>
      lookUp(
        arg,
        tags.map((item) => sql`(${item('tag')})`),
        sql`tag = column1`,
      ),
    ),
  };
}
