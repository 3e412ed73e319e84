import { addCheckpoint, offerCheckpoint } from '../checkpoints/add-checkpoint.ts';
import type { Checkpoint } from '../checkpoints/checkpoint.ts';
import { type Boundary, toCompaction } from '../compaction/boundary.ts';
import type { Compaction } from '../compaction/compaction.ts';
import type { Compacted, CompactionInput, Compactor, ModelSummary } from '../compaction/compactor.ts';
import { Digester } from '../compaction/digest.ts';
import { foldBacklog } from '../compaction/fold.ts';
import { isObject } from '../json/values.ts';
import type { Item } from '../log/item.ts';
import { pagesOf } from '../log/ranges.ts';
import type { Layout } from '../packing/layout.ts';
import type { Target } from '../packing/target.ts';
import { buildView, type View } from '../packing/view.ts';
import { logChanges } from './changelog.ts';
import type { Loaded } from './load-layout.ts';
import type { Transaction } from './transaction.ts';

const PAGE_ITEMS = 256;

/** A model's summary that waits to be used. */
export interface ReadySummary extends ModelSummary {
  /** The boundary whose summary it continues. */
  readonly base: number;
  readonly durationMs: number;
}

export function isReadySummary(piece: unknown): piece is ReadySummary {
  return (
    isObject(piece) &&
    (['base', 'through', 'text', 'durationMs'] satisfies (keyof ReadySummary)[]).every(
      (field) => field in piece,
    )
  );
}

/** A planned compaction, and the boundary that would record it. */
export interface Planned extends Compacted {
  readonly boundary: Boundary;
}

/** The prompt before any compaction. */
export interface Standing {
  readonly input: CompactionInput;
  readonly view: View;
  /** More than the view's when a backlog was folded. */
  readonly tokens: number;
}

/** Reads the branch after the cut without keeping it. */
async function* backlogPages(tx: Transaction, through: number): AsyncGenerator<Item[]> {
  for (const page of pagesOf(await tx.items.branch(tx.state.head, through), PAGE_ITEMS)) {
    yield await tx.items.getAll(page, { keep: false });
  }
}

export function backlogTokens({ layout, backlog }: Loaded, target: Target): number {
  return buildView(layout, target).tokens + target.meter.text(backlog?.tokens ?? 0);
}

/** A layout that holds everything that a compaction could keep. */
export async function withTail(
  tx: Transaction,
  { layout, backlog }: Loaded,
  target: Target,
): Promise<Layout> {
  if (!backlog) return layout;
  const digester = new Digester(target, tx.config, target.budget - target.frameTokens, tx.state.goal);
  return foldBacklog(layout, backlogPages(tx, layout.cut?.through ?? 0), { digester, budget: target.budget });
}

export function standingOf(
  tx: Transaction,
  loaded: Loaded,
  layout: Layout,
  target: Target,
  oversize: 'throw' | 'clip' = 'throw',
): Standing {
  const view = buildView(layout, target);
  return {
    input: { layout, target, config: tx.config, goal: tx.state.goal, now: tx.now, oversize },
    view,
    tokens: loaded.backlog ? backlogTokens(loaded, target) : view.tokens,
  };
}

/** Undefined when there is none, or the branch has moved from under it. */
export async function readySummary(tx: Transaction, { cut }: Layout): Promise<ReadySummary | undefined> {
  const { state } = tx;
  if (!state.readySummary) return undefined;
  const ready = await tx.pieces.get<ReadySummary>(state.readySummary);
  const isCurrent =
    ready.base === state.boundary && ready.through >= (cut?.through ?? 0) && ready.through < state.head;
  if (isCurrent && (await tx.items.isOnBranch(ready.through, state.head))) return ready;
  state.readySummary = undefined;
  return undefined;
}

export function plan(
  tx: Transaction,
  standing: Standing,
  { compactor, trigger }: { compactor: Compactor; trigger: Compaction['trigger'] },
  ready?: ReadySummary,
): Planned | undefined {
  const compacted = compactor.run(trigger, standing.tokens, ready);
  if (!compacted) return undefined;
  const { counts } = tx.state;
  const boundary: Boundary = {
    ...compacted.layout.cut,
    seq: counts.boundary + 1,
    previous: tx.state.boundary,
    firstPack: counts.pack + 1,
    createdAt: tx.now,
    trigger,
    method: ready ? 'model' : 'rules',
    tokensBefore: standing.tokens,
    tokensAfter: compacted.view.tokens,
    durationMs: Math.max(0, tx.config.now() - tx.now) + (ready?.durationMs ?? 0),
  };
  return { ...compacted, boundary };
}

export async function saveLayout(tx: Transaction, { reasoning, passing, recalls }: Layout): Promise<void> {
  const pieces = await tx.pieces.putAll(passing.map(({ text }) => text));
  tx.state.passing = passing.map(({ after }, index) => [after, pieces[index] as number]);
  const cited = await tx.pieces.putAll(recalls.map(({ recall }) => recall.stored));
  tx.state.recalls =
    cited.length > 0 ? recalls.map(({ after }, index) => [after, cited[index] as number]) : undefined;
  tx.state.reasoning = reasoning;
}

async function checkpointBefore(tx: Transaction, { flash }: Boundary): Promise<Checkpoint | undefined> {
  if (flash)
    return addCheckpoint(
      tx,
      { reason: 'flash-save', automatic: true },
      ({ automatic }) => automatic === true,
    );
  await offerCheckpoint(tx, 'compaction');
  return undefined;
}

/** Comes before `saveLayout`, so that its checkpoint has the layout as it was. A flash save may bring its own. */
export async function saveCompaction(
  tx: Transaction,
  { boundary }: Planned,
  saved?: Checkpoint,
): Promise<Compaction> {
  const { boundary: previous, pins } = tx.state;
  const checkpoint = saved ?? (await checkpointBefore(tx, boundary));
  tx.addBoundary(boundary);
  tx.state.queued = undefined;
  tx.state.readySummary = undefined;
  const compaction = toCompaction(boundary, tx.ref.key);
  if (boundary.method === 'rules') tx.announcements.push(['compaction', { phase: 'started' }]);
  await logChanges(tx, { boundary: previous, pins }, 'compaction');
  tx.announcements.push(['compaction', { phase: 'done', compaction }]);
  const { tokensBefore, tokensAfter } = compaction;
  if (checkpoint)
    tx.announcements.push(['flash_save_completed', { checkpoint, compaction, tokensBefore, tokensAfter }]);
  return compaction;
}
