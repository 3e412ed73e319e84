import { cosineSimilarity, type VectorMatch } from '@tierline/core';
import { SortedList } from './sorted-list.ts';
import { passagesPerRecord } from './term-index.ts';

interface Embedding {
  readonly posting: number;
  readonly vector: Float32Array;
}

const lastPostingOf = (seq: number): number => (seq + 1) * passagesPerRecord - 1;

/** The vectors of one stream. */
export class VectorIndex {
  readonly #embeddings = new SortedList<Embedding>(({ posting }) => posting);

  set(posting: number, vector: Float32Array): void {
    this.#embeddings.remove(posting, posting);
    this.#embeddings.add({ posting, vector: vector.slice() });
  }

  /** Takes record numbers. */
  remove(from: number, to: number): void {
    this.#embeddings.remove(from * passagesPerRecord, lastPostingOf(to));
  }

  nearest(query: Float32Array, limit: number, through: number): VectorMatch[] {
    return this.#embeddings
      .between(0, lastPostingOf(through))
      .map(({ posting, vector }) => ({ posting, similarity: cosineSimilarity(query, vector) }))
      .filter(({ similarity }) => !Number.isNaN(similarity))
      .sort((a, b) => b.similarity - a.similarity || b.posting - a.posting)
      .slice(0, Math.max(0, limit));
  }
}
