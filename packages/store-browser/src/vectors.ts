import { type Commit, cosineSimilarity, type RecordRange, type VectorMatch } from '@tierline/core';
import { between, postingsOf, startingWith } from './key-ranges.ts';
import type { Reading, StreamKey, Writing } from './schema.ts';

/** Read at a time, which bounds the memory of a search and lets the page draw in between. */
const vectorsPerRequest = 512;

export async function changeVectors(
  tx: Writing,
  id: number,
  { remove = [], dropVectors, vectors = [] }: Commit,
  unindexed: readonly RecordRange[],
): Promise<void> {
  const table = tx.objectStore('tierline_vectors');
  const drop = async (range: RecordRange): Promise<void> =>
    table.delete(between([id, range.stream], postingsOf(range)));
  await Promise.all([
    ...(dropVectors ? [table.delete(startingWith(id))] : remove.map(drop)),
    // Without the copy, IndexedDB would store the whole buffer that a vector is a view of.
    ...vectors.map(async ({ stream, posting, vector }) =>
      table.put({ posting, vector: vector.slice() }, [id, stream, posting]),
    ),
    ...unindexed.map(drop),
  ]);
}

export async function nearestVectors(
  tx: Reading,
  stream: StreamKey,
  query: Float32Array,
  limit: number,
  ceiling: number,
): Promise<VectorMatch[]> {
  const table = tx.objectStore('tierline_vectors');
  const matches: VectorMatch[] = [];
  for (let from = 0; limit >= 1 && from <= ceiling; ) {
    const rows = await table.getAll(between(stream, [from, ceiling]), vectorsPerRequest);
    for (const { posting, vector } of rows) {
      const similarity = cosineSimilarity(query, vector);
      if (!Number.isNaN(similarity)) matches.push({ posting, similarity });
      from = posting + 1;
    }
    if (rows.length < vectorsPerRequest) break;
  }
  return matches.sort((a, b) => b.similarity - a.similarity || b.posting - a.posting).slice(0, limit);
}
