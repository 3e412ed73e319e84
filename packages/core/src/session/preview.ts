import { draftsOf } from '../asking/question.ts';
import { packFacts } from '../packing/facts.ts';
import { nextPassing } from '../packing/passing.ts';
import { settleReasoning } from '../packing/reasoning.ts';
import type { PackFacts } from '../packing/stored-pack.ts';
import { withRecall } from '../recall/automatic.ts';
import { withLiveBlocks } from '../recall/live-blocks.ts';
import { styleFor } from '../recall/style.ts';
import { toEntries } from './append.ts';
import { standingOf, withTail } from './compacting.ts';
import { decide } from './decide.ts';
import type { Engine } from './engine.ts';
import { loadAsLastSent } from './last-target.ts';
import type { Transaction } from './transaction.ts';

/** The pack that the next request would get, if it is for the same model and frame as the last. */
export async function preview(
  tx: Transaction,
  { runtime, jobs, searcher }: Engine,
  draft: string | undefined,
): Promise<PackFacts> {
  const { state, config } = tx;
  const { loaded, target } = await loadAsLastSent(tx, runtime);
  const style = (await tx.lastPack())?.setup.recall ?? styleFor(undefined, {});
  let layout = await withTail(tx, loaded, target);
  const entries = draft === undefined ? [] : toEntries({ role: 'user', content: draft }, config.limits);
  for (const head of await draftsOf(tx, entries)) {
    layout = { ...layout, head, tail: [...layout.tail, head] };
    layout = { ...layout, passing: nextPassing(layout, undefined) };
  }

  const live = await withLiveBlocks(tx, layout, target, style);
  const standing = standingOf(tx, loaded, settleReasoning(live.layout, target), target);
  const { readySummary } = state;
  const { planned } = await decide(tx, standing, {
    jobs,
    hasBacklog: loaded.backlog !== undefined,
    isRetry: false,
  });
  state.readySummary = readySummary;
  const shown = planned ?? {
    layout: standing.input.layout,
    view: standing.view,
    boundary: await tx.boundary(state.boundary),
  };
  const recalling = { target, style, lookUp: searcher.lookUpOnce(), live };
  const facts = packFacts({
    ...shown,
    ...(await withRecall(tx, shown, recalling)),
    target,
    config,
    now: tx.now,
    goal: state.goal,
    prefixBreak: planned && 'compaction',
  });
  return { ...facts, endsInDraft: entries.length > 0 };
}
