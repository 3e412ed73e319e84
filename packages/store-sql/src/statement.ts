import { type Compilable, type CompiledQuery, type RawBuilder, sql } from 'kysely';
import type { Steps } from './driver.ts';

/** Stands in a query for the value that `name` has when the query runs. */
export type Slot<Values> = <Name extends keyof Values>(name: Name) => RawBuilder<Values[Name]>;

export interface Outcome<Row> {
  readonly rows: readonly Row[];
  readonly changed: number;
}

export type Statement<Args, Row> = (args: Args) => Steps<Outcome<Row>>;
export type BatchStatement<Args, Item, Row> = (args: Args, items: readonly Item[]) => Steps<Outcome<Row>>;

interface Placeholder {
  readonly name: PropertyKey;
  /** The position in a batch; undefined for an argument of the whole statement. */
  readonly index: number | undefined;
}

/** Far below every database's limit on parameters. */
const largestBatch = 128;

function slot<Values>(index?: number): Slot<Values> {
  return <Name extends keyof Values>(name: Name): RawBuilder<Values[Name]> =>
    sql.val<unknown>({ name, index } satisfies Placeholder) as RawBuilder<Values[Name]>;
}

function* execute<Row>(query: CompiledQuery, args: unknown, items: readonly unknown[]): Steps<Outcome<Row>> {
  const parameters = (query.parameters as Placeholder[]).map(
    ({ name, index }) => ((index === undefined ? args : items[index]) as Record<PropertyKey, unknown>)[name],
  );
  return (yield { sql: query.sql, parameters }) as Outcome<Row>;
}

/** A query that kysely builds once, on first use. All its values must be slots or literals. */
export function statement<Args, Row = never>(
  build: (arg: Slot<Args>) => Compilable<Row>,
): Statement<Args, Row> {
  let query: CompiledQuery | undefined;
  return (args: Args): Steps<Outcome<Row>> => {
    query ??= build(slot()).compile();
    return execute(query, args, []);
  };
}

/** A query over a list of any length. It runs in batches whose sizes are powers of two, so few texts arise. */
export function batchStatement<Args, Item, Row = unknown>(
  build: (arg: Slot<Args>, items: Slot<Item>[]) => Compilable<Row>,
): BatchStatement<Args, Item, Row> {
  const bySize: CompiledQuery[] = [];
  const queryFor = (size: number): CompiledQuery => {
    bySize[size] ??= build(
      slot(),
      Array.from({ length: size }, (_, index) => slot<Item>(index)),
    ).compile();
    return bySize[size];
  };
  return function* (args: Args, items: readonly Item[]): Steps<Outcome<Row>> {
    const rows: Row[] = [];
    let changed = 0;
    for (let done = 0, size = largestBatch; done < items.length; done += size) {
      while (size > items.length - done) size /= 2;
      const outcome = yield* execute<Row>(queryFor(size), args, items.slice(done, done + size));
      for (const row of outcome.rows) rows.push(row);
      changed += outcome.changed;
    }
    return { rows, changed };
  };
}

/** SQLite takes a negative limit for none, and no database takes an infinite one. */
export function rowLimit(limit: number): number {
  return limit >= 1 ? Math.floor(Math.min(limit, 2 ** 31)) : 0;
}
