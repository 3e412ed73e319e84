import { cosineSimilarity, type NewVector, type VectorMatch } from '@tierline/core';
import type { Kysely } from 'kysely';
import type { OwnedStream, PostingRange, VectorColumn } from './dialect.ts';
import type { Steps } from './driver.ts';
import type { Tables } from './tables.ts';
import { type Candidate, type VectorQueries, type VectorRow, vectorQueries } from './vector-queries.ts';

const spareCandidates = 64;

/** Bounds what single precision can add to the gap between two distances. */
const roundingPerDimension = 2 ** -21;

/** Keeps vectors, and finds the nearest exactly: the database picks candidates, which are measured again here. */
export class VectorIndex {
  readonly #column: VectorColumn;
  readonly #queries: VectorQueries;

  constructor(db: Kysely<Tables>, column: VectorColumn) {
    this.#column = column;
    this.#queries = vectorQueries(db, column);
  }

  *put(stream: OwnedStream, vectors: readonly NewVector[]): Steps<void> {
    const rows: VectorRow[] = [];
    for (const { posting, vector } of new Map(vectors.map((given) => [given.posting, given])).values()) {
      const scaled = rescale(vector);
      if (scaled) rows.push({ posting, dimensions: scaled.length, vector: this.#column.encode(scaled) });
      else yield* this.remove(stream, [posting, posting]);
    }
    yield* this.#queries.put(stream, rows);
  }

  *remove({ id }: OwnedStream, [from, to]: PostingRange): Steps<void> {
    yield* this.#queries.remove({ id, from, to });
  }

  *removeAll(sessionId: number): Steps<void> {
    yield* this.#queries.removeAll({ sessionId });
  }

  *nearest(stream: OwnedStream, query: Float32Array, limit: number, last: number): Steps<VectorMatch[]> {
    const scaled = rescale(query);
    if (!scaled || limit === 0) return [];
    return (yield* this.#candidates(stream, scaled, limit, last))
      .map(({ posting, vector }) => ({
        posting: Number(posting),
        similarity: cosineSimilarity(query, this.#column.decode(vector)),
      }))
      .sort((a, b) => b.similarity - a.similarity || b.posting - a.posting)
      .slice(0, limit);
  }

  /** The closest `wanted`, and all that only rounding may have put behind them. */
  *#candidates(
    { id }: OwnedStream,
    query: Float32Array,
    wanted: number,
    last: number,
  ): Steps<readonly Candidate[]> {
    const search = { id, last, dimensions: query.length, vector: this.#column.encode(query) };
    for (let limit = wanted + spareCandidates; ; limit *= 16) {
      const { rows } = yield* this.#queries.closest({ ...search, limit });
      if (rows.length < limit) return rows;
      const gap = (rows[limit - 1] as Candidate).distance - (rows[wanted - 1] as Candidate).distance;
      if (gap > query.length * roundingPerDimension) return rows;
    }
  }
}

/**
 * The same direction, with squares that fit single precision; undefined if there is no direction.
 * The factor is a power of two, so it leaves every cosine as it was.
 */
function rescale(vector: Float32Array): Float32Array | undefined {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  if (largest === 0 || !Number.isFinite(largest)) return undefined;
  if (largest > 2 ** -20 && largest < 2 ** 20) return vector;
  const factor = 2 ** -Math.round(Math.log2(largest));
  return vector.map((value) => value * factor);
}
