import * as z from 'zod';
import { describeCause, TierlineError } from '../errors.ts';
import { describeIssue } from '../option-checks.ts';
import type { SearchOptions } from '../options.ts';
import type { Retrieved, Retriever } from '../ports/retriever.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { within } from './deadline.ts';
import type { Embeddings } from './embeddings.ts';
import { lineTokens } from './excerpt.ts';
import { find, type QueryVector, type Search, toHit } from './find.ts';
import type { Hit } from './hit.ts';

const DEFAULT_LIMIT = 10;

const pair = z.tuple([z.number(), z.number()]);
const retrieved = z.array(
  z.object({
    item: z
      .object({
        kind: z.enum(['message', 'summary', 'file', 'memory']),
        seq: z.number(),
        createdAt: z.date(),
        sessionId: z.string(),
        role: z.enum(['system', 'user', 'assistant', 'tool']),
        name: z.string(),
        path: z.string(),
        range: pair,
        lines: pair,
      })
      .partial()
      .extend({ id: z.string(), text: z.string() }),
    score: z.number().optional(),
    reasons: z.array(z.string()).optional(),
  }),
);

/** What the host's embedder and retriever say about a query. */
export interface LookedUp {
  readonly embedding?: QueryVector | undefined;
  /** When present, they take the place of the built-in search. */
  readonly hits?: readonly Hit[] | undefined;
}

export interface LookUp {
  (tx: Transaction, search: Search): Promise<LookedUp>;
  /** A retriever may know things even when the session holds nothing. */
  readonly hasOwnSources: boolean;
}

export function searchOf(query: string, agent: string, options: SearchOptions): Search {
  const { budget = Number.POSITIVE_INFINITY, scope, branches, agents } = options;
  const { limit = options.budget === undefined ? DEFAULT_LIMIT : Number.POSITIVE_INFINITY } = options;
  return { query, agent, budget, limit, scope, branches, agents };
}

/** The best hits that fit together. */
export function hitsWithin(
  hits: readonly Hit[],
  { budget, limit }: Pick<Search, 'budget' | 'limit'>,
  cost: (hit: Hit) => number,
): Hit[] {
  const kept: Hit[] = [];
  let left = budget;
  for (const hit of hits) {
    if (kept.length >= limit) break;
    const tokens = cost(hit);
    if (tokens > left) continue;
    left -= tokens;
    kept.push(hit);
  }
  return kept;
}

/** Searches through the host's retriever and embedder, where it has them. */
export class Searcher {
  constructor(
    private readonly runtime: Runtime,
    private readonly embeddings: Embeddings | undefined,
    private readonly retriever: Retriever | undefined,
  ) {}

  async search(tx: Transaction, search: Search): Promise<Hit[]> {
    if (!this.retriever || search.query.trim() === '') return this.builtIn(tx, search);
    return hitsWithin(await this.retrieve(this.retriever, tx, search), search, ({ item }) => item.tokens);
  }

  /** For one call's automatic recall, which goes on with the built-in search when the retriever fails. */
  lookUpOnce(): LookUp | undefined {
    const { retriever, runtime, embeddings } = this;
    if (!retriever && !embeddings) return undefined;
    const ask = async (tx: Transaction, search: Search): Promise<LookedUp> => {
      const report = (error: unknown): undefined => void runtime.announcer.error(tx.handle, error);
      const hits = retriever && (await this.retrieve(retriever, tx, search).catch(report));
      return hits ? { hits } : { embedding: await embeddings?.ofQuery(tx.handle, search.query) };
    };
    // The attempt is made again when another writer was first, and need not wait a second time.
    let last: { readonly query: string; readonly lookup: LookedUp } | undefined;
    const lookUp = async (tx: Transaction, search: Search): Promise<LookedUp> => {
      if (last?.query !== search.query) last = { query: search.query, lookup: await ask(tx, search) };
      return last.lookup;
    };
    return Object.assign(lookUp, { hasOwnSources: retriever !== undefined });
  }

  async builtIn(tx: Transaction, search: Search): Promise<Hit[]> {
    const embedding = await this.embeddings?.ofQuery(tx.handle, search.query);
    return (await find(tx, { ...search, embedding })).map(toHit);
  }

  private async retrieve(retriever: Retriever, tx: Transaction, search: Search): Promise<Hit[]> {
    const { sessionId, agent, owner } = tx.handle;
    const { query, scope = 'session', budget, limit, unasked: automatic = false } = search;
    const builtIn = (other = query): Promise<Hit[]> => this.builtIn(tx, { ...search, query: other });
    try {
      const given = await within(this.runtime.config.lookupTimeoutMs, (signal) =>
        retriever.retrieve({
          sessionId,
          agent,
          owner,
          query,
          scope,
          budget,
          limit,
          automatic,
          signal,
          builtIn,
        }),
      );
      const { data, error } = retrieved.safeParse(given);
      if (data) return (data as Retrieved[]).map((hit, rank) => this.complete(hit, rank));
      const { path, problem } = describeIssue(error.issues[0] as z.core.$ZodIssue);
      throw new Error(`its result ${path} ${problem}`);
    } catch (cause) {
      throw new TierlineError('retrieval_failed', `The retriever failed: ${describeCause(cause)}.`, {
        fix: 'See its cause.',
        cause,
      });
    }
  }

  private complete({ item, score, reasons = ['the retriever gave it'] }: Retrieved, rank: number): Hit {
    const { now, tokenizer } = this.runtime.config;
    const excerpt = {
      ...item,
      kind: item.kind ?? 'file',
      seq: item.seq ?? 0,
      createdAt: item.createdAt ?? new Date(now()),
    };
    return {
      item: { ...excerpt, tokens: lineTokens(excerpt, (text) => tokenizer.count(text)) },
      score: score ?? 1 / (1 + rank),
      reasons,
    };
  }
}
