import { callStore } from '../log/records.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Excerpt, excerptOf, lineTokens } from './excerpt.ts';
import type { Hit } from './hit.ts';
import { rank } from './ranking/rank.ts';
import type { Neighbour, Passage, Ranked, Ranking } from './shelf.ts';
import { type HeldShelf, type Reach, shelvesInReach } from './shelves.ts';

const NEIGHBOURS = 64;

/** A query's embedding, and the embedder that made it. */
export interface QueryVector {
  readonly embedder: string;
  readonly vector: Float32Array;
}

export interface Search
  extends Reach,
    Pick<Ranking, 'query' | 'budget' | 'limit' | 'unasked' | 'brief' | 'isShown' | 'isPassageShown'> {
  readonly embedding?: QueryVector | undefined;
  /** Default: the tokenizer's plain count. */
  readonly count?: (text: string) => number;
}

export function excerptIn({ shelf, document, start, end }: Passage): Excerpt {
  const { holder } = shelf as HeldShelf;
  const excerpt = excerptOf(document, start, end, holder.ref.key);
  return holder.isProject ? excerpt : { ...excerpt, sessionId: holder.handle.sessionId };
}

export function toHit(ranked: Ranked): Hit {
  const { score, reasons, tokens } = ranked;
  return { item: { ...excerptIn(ranked), tokens }, score, reasons };
}

async function neighboursOf(
  shelves: readonly HeldShelf[],
  embedding: QueryVector | undefined,
): Promise<Neighbour[]> {
  const neighbours: Neighbour[] = [];
  for (const shelf of shelves) {
    const { holder, stream } = shelf;
    // A fork and its ancestor may both have embedded an item.
    const found = new Map<number, Neighbour>();
    for (const { key, to } of embedding ? holder.records.indexedSegments(stream) : []) {
      const keeper = key === holder.ref.key ? holder : await holder.peer(key);
      // Vectors from another model lie in another space, even when they are as long.
      if (!embedding || keeper?.state.embedded?.embedder !== embedding.embedder) continue;
      const nearest = await callStore(() =>
        holder.store.nearest(keeper.ref, stream, embedding.vector, NEIGHBOURS, to),
      );
      for (const near of nearest) found.set(near.posting, { ...near, shelf });
    }
    neighbours.push(...found.values());
  }
  return neighbours.sort((a, b) => b.similarity - a.similarity).slice(0, NEIGHBOURS);
}

/** Each summary repeats most of the last, so only the current one is searched, and needs no index. */
async function summariesOn(shelves: readonly HeldShelf[]): Promise<NonNullable<Ranking['extras']>> {
  const extras: NonNullable<Ranking['extras']>[number][] = [];
  for (const shelf of shelves.filter(({ stream }) => stream === 'item')) {
    const {
      seq = 0,
      summary = '',
      createdAt = 0,
    } = (await shelf.holder.boundary(shelf.holder.state.boundary)) ?? {};
    if (summary !== '') extras.push({ shelf, document: { seq, kind: 'summary', text: summary, createdAt } });
  }
  return extras;
}

export async function find(tx: Transaction, search: Search): Promise<Ranked[]> {
  const { count = (text: string): number => tx.config.tokenizer.count(text) } = search;
  const shelves = await shelvesInReach(tx, search);
  if (shelves.length === 0) return [];
  return rank({
    ...search,
    shelves,
    now: tx.now,
    extras: search.unasked ? [] : await summariesOn(shelves),
    neighbours: await neighboursOf(shelves, search.embedding),
    cost: (passage) => lineTokens(excerptIn(passage), count),
  });
}
