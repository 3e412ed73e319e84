import { type Item, isInstruction, isRequest } from '../log/item.ts';
import { hasPart, holdsProviderSummary, unitsOf } from '../log/units.ts';
import type { Layout } from '../packing/layout.ts';
import type { Cut, Ground, Placement } from './boundary.ts';
import type { Digester } from './digest.ts';
import { duringPlan } from './plan-memo.ts';

/** How much is summarized in one step. */
const STEP = { items: 2000, tokens: 250_000 };
/** How many budgets of the newest items are left for the compaction itself to choose from. */
const BUDGETS_LEFT = 2;

interface Folding {
  readonly digester: Digester;
  readonly budget: number;
}

function foldStep(layout: Layout, units: readonly Item[][], { digester }: Folding): Layout {
  const { cut: previous, head, pinned } = layout;
  const covered = units.flat();
  const opener = previous?.opener || (covered.find(({ message }) => isRequest(message))?.seq ?? 0);
  const lastSpoken = covered.findLast(({ message }) => message.role === 'user');
  const spokenWithResults = lastSpoken && hasPart(lastSpoken, 'result') ? lastSpoken : undefined;
  const groundOf = (item: Item, unit: readonly Item[]): Ground | undefined => {
    if (isInstruction(item)) return 'instruction';
    if (item.seq === head?.latestRequest) return 'request';
    if (item.seq === opener) return 'opener';
    if (unit.some(({ seq }) => pinned.has(seq))) return 'pin';
    // Whether these two are the latest of their kind is for the compaction to tell.
    if (unit.some(holdsProviderSummary)) return 'provider-summary';
    return spokenWithResults && unit.includes(spokenWithResults) ? 'unit' : undefined;
  };
  const placed: Placement[] = (previous?.placed ?? []).filter(([seq]) => seq <= (previous?.through ?? 0));
  const older = [...layout.older];
  for (const unit of units) {
    for (const item of unit) {
      const ground = groundOf(item, unit);
      if (!ground) continue;
      placed.push([item.seq, ground, 'whole']);
      older.push(item);
    }
  }

  const through = (covered.at(-1) as Item).seq;
  const summary = digester.summarize(previous?.summary ?? '', covered);
  const cut: Cut = {
    ...digester.digest({
      summary,
      previous,
      leaving: covered,
      staying: [],
      showSummary: true,
      marksGap: true,
      maxTokens: digester.usualTokens,
    }),
    through,
    reach: Math.max(through, previous?.reach ?? 0),
    head: head?.seq ?? 0,
    opener,
    spoken: 0,
    placed,
    crowdedOut: [],
    uses: previous?.uses ?? [],
    carried: previous?.carried,
  };
  return { ...layout, cut, older };
}

/**
 * Summarizes the older part of a backlog page by page, keeping only what is protected.
 * The layout that it gives is a step toward a compaction, and is never stored or sent.
 */
export async function foldBacklog(
  start: Layout,
  pages: AsyncIterable<readonly Item[]>,
  folding: Folding,
): Promise<Layout> {
  const lastToFold = (start.head?.totalTokens ?? 0) - BUDGETS_LEFT * folding.budget;
  let layout = start;
  let waiting: Item[] = [];
  const fold = (): void => {
    // The last unit may go on in the next page.
    const units = unitsOf(waiting)
      .slice(0, -1)
      .filter((unit) => (unit.at(-1) as Item).totalTokens <= lastToFold);
    if (units.length === 0) return;
    layout = duringPlan(() => foldStep(layout, units, folding));
    waiting = waiting.filter(({ seq }) => seq > (layout.cut?.through ?? 0));
  };
  for await (const page of pages) {
    waiting = waiting.concat(page);
    const [first, last] = [waiting[0] as Item, waiting.at(-1) as Item];
    const isFull = waiting.length >= STEP.items || last.totalTokens - first.totalTokens >= STEP.tokens;
    if (isFull && first.totalTokens <= lastToFold) fold();
  }
  fold();
  return { ...layout, tail: waiting };
}
