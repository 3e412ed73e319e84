import type { Kysely } from 'kysely';
import type { OwnedStream, VectorColumn } from './dialect.ts';
import { type BatchStatement, batchStatement, type Statement, statement } from './statement.ts';
import type { Tables } from './tables.ts';

export type VectorRow = Pick<Tables['tierline_vectors'], 'posting' | 'dimensions' | 'vector'>;

export interface Candidate {
  readonly posting: number;
  readonly vector: unknown;
  readonly distance: number;
}

export interface VectorQueries {
  /** No two rows may have the same posting. */
  readonly put: BatchStatement<OwnedStream, VectorRow, unknown>;
  readonly remove: Statement<{ id: number; from: number; to: number }, unknown>;
  readonly removeAll: Statement<{ sessionId: number }, unknown>;
  readonly closest: Statement<
    { id: number; dimensions: number; vector: unknown; last: number; limit: number },
    Candidate
  >;
}

export function vectorQueries(db: Kysely<Tables>, column: VectorColumn): VectorQueries {
  return {
    put: batchStatement((arg, rows) =>
      db
        .insertInto('tierline_vectors')
        .values(
          rows.map((row) => ({
            stream_id: arg('id'),
            posting: row('posting'),
            owner: arg('owner'),
            dimensions: row('dimensions'),
            vector: row('vector'),
          })),
        )
        .onConflict((conflict) =>
          conflict.columns(['stream_id', 'posting']).doUpdateSet(({ ref }) => ({
            dimensions: ref('excluded.dimensions'),
            vector: ref('excluded.vector'),
          })),
        ),
    ),
    remove: statement((arg) =>
      db
        .deleteFrom('tierline_vectors')
        .where('stream_id', '=', arg('id'))
        .where('posting', '>=', arg('from'))
        .where('posting', '<=', arg('to')),
    ),
    removeAll: statement((arg) =>
      db
        .deleteFrom('tierline_vectors')
        .where(
          'stream_id',
          'in',
          db.selectFrom('tierline_streams').select('id').where('session_id', '=', arg('sessionId')),
        ),
    ),
    closest: statement((arg) =>
      db
        .selectFrom('tierline_vectors')
        .select(({ ref, parens }) => [
          'posting',
          'vector',
          parens(column.distance(ref('vector'), arg('vector'))).as('distance'),
        ])
        .where('stream_id', '=', arg('id'))
        .where('posting', '<=', arg('last'))
        .where('dimensions', '=', arg('dimensions'))
        .orderBy('distance')
        .limit(arg('limit')),
    ),
  };
}
