import { spokenText } from '../log/message-text.ts';
import { hasPart } from '../log/units.ts';
import { type Layout, latestRequestOf } from '../packing/layout.ts';
import { currentRecall, newestUserSide } from '../packing/passing.ts';
import { type Target, textTokens } from '../packing/target.ts';
import { buildView, type View } from '../packing/view.ts';
import { lineTokens } from '../search/excerpt.ts';
import { excerptIn, find, type Search } from '../search/find.ts';
import type { Hit } from '../search/hit.ts';
import { hitsWithin, type LookUp } from '../search/searcher.ts';
import type { Ranked } from '../search/shelf.ts';
import type { HeldShelf } from '../search/shelves.ts';
import type { Transaction } from '../session/transaction.ts';
import { allowanceFor } from './allowance.ts';
import { isSmallTalk } from './follow-up.ts';
import type { LiveBlocks } from './live-blocks.ts';
import { makeRecall } from './load-recall.ts';
import { type Citation, type Recall, type Reference, renderRecall, SOURCES, toCitations } from './recall.ts';
import { Shown } from './shown.ts';
import type { RecallStyle } from './style.ts';

/** Less holds nothing useful. */
const LEAST_TOKENS = 40;
/** Counts are not quite additive, and a block may need a message of its own. */
const SLACK_TOKENS = 16;
/** The rest of a block is mostly context for its best hits. */
const USED_HITS = 8;
const KIND_ORDER = ['file', 'summary', 'message', 'memory'];

export interface Prompt {
  readonly layout: Layout;
  readonly view: View;
}

export interface Recalling {
  readonly target: Target;
  readonly style: RecallStyle;
  /** Absent without an embedder or a retriever. */
  readonly lookUp?: LookUp | undefined;
  /** As they were before any compaction. */
  readonly live: LiveBlocks;
}

export interface WithRecall extends Prompt {
  /** Set when this turn's search has been made: the messages that it made use of. */
  readonly used?: readonly number[];
}

interface Found {
  readonly cites: readonly Citation[];
  readonly used: readonly number[];
}

function toReference({ shelf, document, start, end }: Ranked): Reference | { whole: number } {
  const { stream, holder } = shelf as HeldShelf;
  const source = SOURCES.findIndex(
    (candidate) => candidate.stream === stream && candidate.inProject === holder.isProject,
  );
  return source === 0 && end - start === document.text.length
    ? { whole: document.seq }
    : [source, document.seq, start, end];
}

/** A conversation reads best in its own order, and a file in the order of its lines. */
function inReadingOrder(first: Ranked, second: Ranked): number {
  const [a, b] = [first.document, second.document];
  return (
    KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || a.seq - b.seq || first.start - second.start
  );
}

async function cite(
  tx: Transaction,
  query: string,
  budget: number,
  shown: Shown,
  { target, style, lookUp }: Recalling,
): Promise<Found> {
  const count = (text: string): number => target.meter.text(tx.config.tokenizer.count(text));
  const search: Search = {
    query,
    budget,
    limit: Number.POSITIVE_INFINITY,
    count,
    agent: tx.handle.agent,
    unasked: true,
    brief: style.brief,
    isShown: (shelf, seq) => shelf.isConversation && shown.hasItem(seq),
    isPassageShown: (passage) => shown.has(excerptIn(passage)),
  };
  const { hits, embedding } = (await lookUp?.(tx, search)) ?? {};
  if (hits) {
    const cost = ({ item }: Hit): number => lineTokens(item, count);
    const fresh = hitsWithin(
      hits.filter(({ item }) => !shown.has(item)),
      search,
      cost,
    );
    const cites = fresh.map(({ item: { tokens: _, ...item } }) => ({
      ...item,
      createdAt: item.createdAt.getTime(),
    }));
    return { cites, used: [] };
  }
  const ranked = await find(tx, { ...search, embedding });
  const used = ranked.filter(({ shelf }) => shelf.isConversation).slice(0, USED_HITS);
  return {
    cites: toCitations(ranked.toSorted(inReadingOrder).map(toReference)),
    used: used.map(({ document }) => document.seq).reverse(),
  };
}

async function search(
  tx: Transaction,
  { layout, view }: Prompt,
  recalling: Recalling,
): Promise<Found | undefined> {
  const { state } = tx;
  const { target, style, lookUp } = recalling;
  const hasSources = layout.cut || state.indexed?.memory?.[0] || state.projectKey || lookUp?.hasOwnSources;
  const request = latestRequestOf(layout);
  if (!hasSources || !request) return undefined;
  const query = spokenText(request.message);
  if (isSmallTalk(query)) return undefined;

  const { tokens } = allowanceFor(layout, target, style, tx.config);
  const allowance = Math.min(tokens, target.budget - view.tokens - SLACK_TOKENS);
  const budget = Math.floor(allowance) - textTokens(target, renderRecall([], style.brief));
  if (budget < LEAST_TOKENS) return undefined;
  return cite(tx, query, budget, new Shown(layout, view), recalling);
}

/** Undefined when there is no room, or when reasoning that follows was signed without the block. */
function extend({ layout }: Prompt, recall: Recall, target: Target): Prompt | undefined {
  const after = newestUserSide(layout);
  if (layout.tail.some((item) => item.seq > after && hasPart(item, 'reasoning'))) return undefined;
  const extended = { ...layout, recalls: [...layout.recalls, { after, recall }] };
  const view = buildView(extended, target);
  const fits =
    view.tokens <= target.budget &&
    view.slots.length <= (target.rules.maxMessages ?? Number.POSITIVE_INFINITY);
  return fits ? { layout: extended, view } : undefined;
}

/**
 * Adds what bears on the latest request, once a turn. It takes only room that is free, so it never causes a
 * compaction, and the prompt stays as it is when nothing is relevant.
 */
export async function withRecall(tx: Transaction, prompt: Prompt, recalling: Recalling): Promise<WithRecall> {
  const { layout } = prompt;
  const { target, style, live } = recalling;
  const earlier = currentRecall(live.layout);
  if (!style.isOn || currentRecall(layout)) return prompt;
  if (earlier) return extend(prompt, earlier.recall, target) ?? prompt;
  if (!live.needsSearch) return prompt;

  const { cites = [], used = [] } = (await search(tx, prompt, recalling)) ?? {};
  if (cites.length === 0) return { ...prompt, used: [] };
  const isOwn = (citation: Citation): boolean => !Array.isArray(citation) || !SOURCES[citation[0]]?.inProject;
  const project = cites.every(isOwn) ? undefined : tx.state.projectKey;
  const extended = extend(
    prompt,
    await makeRecall(tx, { cites, brief: style.brief || undefined, project }),
    target,
  );
  return extended ? { ...extended, used } : { ...prompt, used: [] };
}
