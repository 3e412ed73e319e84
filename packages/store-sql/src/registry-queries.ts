import type { RegistryEntry, RegistrySpace } from '@tierline/core';
import { type Kysely, type RawBuilder, sql } from 'kysely';
import { type BatchStatement, batchStatement, type Slot, type Statement, statement } from './statement.ts';
import type { Tables } from './tables.ts';

export interface Bounds extends RegistrySpace {
  readonly from: string;
  readonly below: string;
}

type Listing = Statement<Bounds & { limit: number }, RegistryEntry>;

export interface RegistryQueries {
  /** No two entries may have the same key. */
  readonly put: BatchStatement<RegistrySpace, RegistryEntry, unknown>;
  readonly removeKeys: BatchStatement<RegistrySpace, { key: string }, unknown>;
  readonly removeRange: Statement<Bounds, unknown>;
  readonly ascending: Listing;
  readonly descending: Listing;
  readonly count: Statement<RegistrySpace & { window: number }, { amount: number }>;
}

const inSpace = (arg: Slot<RegistrySpace>): RawBuilder<boolean> =>
  sql`owner = ${arg('owner')} and space = ${arg('space')}`;

const inBounds = (arg: Slot<Bounds>): RawBuilder<boolean> =>
  sql`${inSpace(arg)} and key >= ${arg('from')} and key < ${arg('below')}`;

export function registryQueries(db: Kysely<Tables>): RegistryQueries {
  const listing = (direction: 'asc' | 'desc'): Listing =>
    statement((arg) =>
      db
        .selectFrom('tierline_entries')
        .select(['key', 'value'])
        .where(inBounds(arg))
        .orderBy('key', direction)
        .limit(arg('limit')),
    );
  const isLater = sql`excluded.period > tierline_counters.period`;

  return {
    put: batchStatement((arg, entries) =>
      db
        .insertInto('tierline_entries')
        .values(
          entries.map((entry) => ({
            owner: arg('owner'),
            space: arg('space'),
            key: entry('key'),
            value: entry('value'),
          })),
        )
        .onConflict((conflict) =>
          conflict.columns(['owner', 'space', 'key']).doUpdateSet({ value: sql`excluded.value` }),
        ),
    ),
    removeKeys: batchStatement((arg, entries) =>
      db
        .deleteFrom('tierline_entries')
        .where(inSpace(arg))
        .where(
          'key',
          'in',
          entries.map((entry) => entry('key')),
        ),
    ),
    removeRange: statement((arg) => db.deleteFrom('tierline_entries').where(inBounds(arg))),
    ascending: listing('asc'),
    descending: listing('desc'),
    count: statement((arg) =>
      db
        .insertInto('tierline_counters')
        .values({ owner: arg('owner'), space: arg('space'), period: arg('window'), amount: sql.lit(1) })
        .onConflict((conflict) =>
          conflict.columns(['owner', 'space']).doUpdateSet({
            amount: sql`case when ${isLater} then 1 else tierline_counters.amount + 1 end`,
            period: sql`case when ${isLater} then excluded.period else tierline_counters.period end`,
          }),
        )
        .returning('amount'),
    ),
  };
}
