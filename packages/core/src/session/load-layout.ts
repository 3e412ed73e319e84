import type { Item } from '../log/item.ts';
import { ascending } from '../log/ranges.ts';
import type { Layout, RecallBlock } from '../packing/layout.ts';
import { loadPinnedFiles } from './pinned-files.ts';
import type { Transaction } from './transaction.ts';

/** Up to this many items, or budgets of tokens, a tail is simply loaded. */
const BACKLOG = { items: 2000, budgets: 4, tokens: 1_000_000 };

/** Far more than fits, appended since the last request. It is never in memory all at once. */
export interface Backlog {
  readonly items: number;
  /** Assuming no model. */
  readonly tokens: number;
}

export interface Loaded {
  /** With a backlog, the tail is empty. */
  readonly layout: Layout;
  readonly backlog: Backlog | undefined;
}

function backlogOf(head: Item | undefined, through: Item | undefined, budget: number): Backlog | undefined {
  const items = (head?.depth ?? 0) - (through?.depth ?? 0);
  const tokens = (head?.totalTokens ?? 0) - (through?.totalTokens ?? 0);
  const isLarge = items > BACKLOG.items || tokens > BACKLOG.tokens;
  return isLarge && tokens > BACKLOG.budgets * budget ? { items, tokens } : undefined;
}

export async function loadLayout(
  tx: Transaction,
  budget: number,
  hostForms: Layout['hostForms'] = new Map(),
): Promise<Loaded> {
  const { state, items } = tx;
  const cut = await tx.boundary(state.boundary);
  const through = cut?.through ?? 0;
  const head = await items.get(state.head);
  const pinned = new Set(state.pins.flat());
  const isOlder = (seq: number): boolean => seq > 0 && seq <= through;
  // Placements are in order already.
  const placed = cut?.placed.map(([seq]) => seq).filter(isOlder) ?? [];
  const others = [...pinned, head?.latestRequest ?? 0].filter(isOlder);
  const backlog = backlogOf(head, await items.get(through), budget);
  const texts = await tx.pieces.getAll<string>(state.passing.map(([, piece]) => piece));
  const recalls: RecallBlock[] = [];
  for (const [after, piece] of state.recalls ?? []) recalls.push({ after, recall: await tx.recall(piece) });
  const layout = {
    cut,
    head,
    older: await items.getAll(others.length > 0 ? ascending([...placed, ...others]) : placed),
    tail: backlog ? [] : await items.branchItems(state.head, through),
    pinned,
    reasoning: state.reasoning,
    passing: state.passing.map(([after], index) => ({ after, text: texts[index] as string })),
    recalls,
    files: await loadPinnedFiles(tx),
    uses: state.uses ?? [],
    hostForms,
  };
  return { layout, backlog };
}
