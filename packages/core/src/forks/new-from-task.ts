import type { Boundary, Placement } from '../compaction/boundary.ts';
import { Digester } from '../compaction/digest.ts';
import { type Item, isInstruction } from '../log/item.ts';
import { emptyState, type SessionState } from '../log/state.ts';
import { itemsOf } from '../packing/layout.ts';
import { buildView } from '../packing/view.ts';
import { withTail } from '../session/compacting.ts';
import type { Handle } from '../session/handle.ts';
import { voidReasoning } from '../session/head.ts';
import { loadAsLastSent } from '../session/last-target.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Birth, createOffspring } from './offspring.ts';

/** Of `summaryTokens`, for the summary and the ledger together. */
const DIGEST_SIZE = 1.5;

function settingsOf({ state, ref }: Transaction): SessionState {
  const { budget, goal, spendingLimit, projectKey, pinnedFiles, calibrations } = state;
  const lineage = [
    ...(state.ancestors ?? []),
    { key: ref.key, items: state.counts.item, task: { head: state.head, boundary: state.boundary } },
  ];
  return {
    ...emptyState(),
    ...{ budget, goal, spendingLimit, projectKey, pinnedFiles, calibrations },
    model: state.model ?? state.lastModel,
    // Erasure follows these, to the copies and the summary.
    ancestors: lineage.map(({ key, items, task }) => ({ key, items, task, counts: {}, isShared: false })),
    erased: state.erased?.map(([marks]) => [marks, 0, 0]),
  };
}

/** A session with an empty conversation, behind copies of the pinned items and a summary of the whole branch. */
export async function newFromTask(tx: Transaction, runtime: Runtime, birth: Birth): Promise<Handle> {
  const { state, config, now } = tx;
  const { loaded, target } = await loadAsLastSent(tx, runtime, { inFormat: false });
  const layout = await withTail(tx, loaded, target);
  const carried = itemsOf(layout).filter((item) => isInstruction(item) || layout.pinned.has(item.seq));
  const digester = new Digester(target, config, target.budget - target.frameTokens, state.goal);
  const digest = digester.digest({
    summary: digester.summarize(layout.cut?.summary ?? '', layout.tail),
    previous: layout.cut,
    leaving: itemsOf(layout).filter((item) => !carried.includes(item)),
    staying: carried,
    showSummary: true,
    marksGap: false,
    maxTokens: Math.min(digester.usualTokens, config.compaction.summaryTokens * DIGEST_SIZE),
  });

  const child = await createOffspring(tx, birth, settingsOf(tx), {});
  const entries = carried.map((item) => ({ ...item, reply: item.reply && { ...item.reply, pack: 0 } }));
  const copies = await child.items.add(entries, 0, now);
  const seqOf = new Map(carried.map(({ seq }, index) => [seq, (copies[index] as Item).seq]));
  const head = copies.at(-1)?.seq ?? 0;
  child.state.head = head;
  child.state.pins = state.pins.map((pin) => pin.flatMap((seq) => seqOf.get(seq) ?? []));
  voidReasoning(child.state);
  if (layout.head || layout.cut) {
    const boundary: Boundary = {
      ...digest,
      ...{ through: head, reach: head, head, opener: 0, spoken: 0, crowdedOut: [], uses: [], carried: true },
      placed: copies.map(
        (item): Placement => [item.seq, isInstruction(item) ? 'instruction' : 'pin', 'whole'],
      ),
      ...{ seq: 1, previous: 0, firstPack: 1, createdAt: now, trigger: 'task', method: 'rules' },
      tokensBefore: buildView(layout, target).tokens,
      tokensAfter: target.frameTokens + digester.tokens(digest) + (copies.at(-1)?.totalTokens ?? 0),
      durationMs: Math.max(0, config.now() - now),
    };
    child.addBoundary(boundary);
  }
  child.state.preface = { item: head, boundary: child.state.boundary };
  return child.handle;
}
