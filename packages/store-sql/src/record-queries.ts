import type { SeqRange, SessionRef, StoredRecord } from '@tierline/core';
import { type Compilable, type Kysely, type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { type BatchStatement, batchStatement, type Slot, type Statement, statement } from './statement.ts';
import type { Tables } from './tables.ts';

type RecordRow = Omit<Tables['tierline_records'], 'owner'>;

export interface StreamId {
  readonly id: number;
}

export interface StreamName extends SessionRef {
  readonly stream: string;
}

export interface RecordQueries {
  readonly findStream: Statement<StreamName, StreamId>;
  readonly streamsOf: Statement<{ sessionId: number }, StreamId & { name: string }>;
  readonly createStream: Statement<{ owner: string; sessionId: number; stream: string }, StreamId>;
  /** Skips a record whose number is taken, which shows in `changed`. */
  readonly insert: BatchStatement<{ owner: string }, RecordRow, unknown>;
  readonly remove: Statement<StreamId & { from: number; to: number }, unknown>;
  readonly rewrite: Statement<StreamId & StoredRecord, unknown>;
  readonly inRanges: BatchStatement<StreamName, SeqRange, StoredRecord>;
  readonly withTags: BatchStatement<StreamName, { tag: string }, StoredRecord>;
}

export function recordQueries(db: Kysely<Tables>, joinsLaterally: boolean): RecordQueries {
  const streamId = (arg: Slot<StreamName>): SelectQueryBuilder<Tables, never, StreamId> =>
    db
      .selectFrom('tierline_streams')
      .select('id')
      .where('name', '=', arg('stream'))
      .where(
        'session_id',
        '=',
        db
          .selectFrom('tierline_sessions')
          .select('id')
          .where('key', '=', arg('key'))
          .where('owner', '=', arg('owner')),
      );

  // The join fixes the loop order: one index search for each wanted row, never a scan of the stream.
  // SQLite and PostgreSQL both call the columns of a VALUES list `column1`, `column2` and so on.
  const lookUp = (
    arg: Slot<StreamName>,
    wanted: RawBuilder<unknown>[],
    column: 'seq' | 'tag',
    last: 'column1' | 'column2',
  ): Compilable<StoredRecord> => {
    const values = db.selectFrom(sql<object>`(values ${sql.join(wanted)})`.as('wanted'));
    const isWanted = sql<boolean>`stream_id = ${streamId(arg)} and ${sql.ref(column)} between column1 and ${sql.ref(last)}`;
    if (!joinsLaterally)
      return values.crossJoin('tierline_records').select(['seq', 'payload']).where(isWanted);
    // The order keeps the planner from flattening the subquery, and from taking the other index.
    const found = db
      .selectFrom('tierline_records')
      .select(['seq', 'payload'])
      .where(isWanted)
      .orderBy(column);
    return values.crossJoinLateral(found.as('found')).select(['seq', 'payload']);
  };

  return {
    findStream: statement(streamId),
    streamsOf: statement((arg) =>
      db.selectFrom('tierline_streams').select(['id', 'name']).where('session_id', '=', arg('sessionId')),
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
        'seq',
        'column2',
      ),
    ),
    withTags: batchStatement((arg, tags) =>
      lookUp(
        arg,
        tags.map((item) => sql`(${item('tag')})`),
        'tag',
        'column1',
      ),
    ),
  };
}
