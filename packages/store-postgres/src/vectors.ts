import type { VectorColumn } from '@tierline/store-sql';
import { sql } from 'kysely';

const mostPgvectorDimensions = 16_000;

/**
 * Plain arrays, so that pgvector can be installed later, and a backup restored where it is missing.
 * `vectorSchema` is asked when the first search is compiled.
 */
export function vectorArrays(vectorSchema: () => string | undefined): VectorColumn {
  return {
    type: sql`real[]`,
    encode: (vector) => `{${vector.join()}}`,
    decode: (value) => Float32Array.from(value as number[]),
    distance(a, b) {
      const inSql = sql<number>`(
        select 1 - sum(x * y) / sqrt(sum(x * x) * sum(y * y))
        from unnest(${a}::float8[], ${b}::real[]::float8[]) as pair (x, y))`;
      const schema = vectorSchema();
      if (schema === undefined) return inSql;
      const home = sql.raw(schema);
      // The subqueries convert the query once, and only if that branch is taken.
      return sql`case when dimensions > ${sql.lit(mostPgvectorDimensions)} then ${inSql}
        else ${home}.cosine_distance(${a}::${home}.vector, (select (select ${b}::real[])::${home}.vector)) end`;
    },
  };
}
