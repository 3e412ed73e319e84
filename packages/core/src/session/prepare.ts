import type { Boundary } from '../compaction/boundary.ts';
import type { Prepared } from '../fitted.ts';
import { follow } from '../following/follow.ts';
import type { Incoming } from '../following/incoming.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import { makeId } from '../log/ids.ts';
import type { PrepareOptions } from '../options.ts';
import { describePack } from '../packing/describe.ts';
import { packFacts } from '../packing/facts.ts';
import { type Layout, sizeOf } from '../packing/layout.ts';
import type { PrefixBreak } from '../packing/pack.ts';
import { writePack } from '../packing/pack-writer.ts';
import { passThrough, plainLayout } from '../packing/pass-through.ts';
import { nextPassing } from '../packing/passing.ts';
import { settleReasoning } from '../packing/reasoning.ts';
import { render } from '../packing/render.ts';
import { createTarget, type Target } from '../packing/target.ts';
import { slotTokens, type View } from '../packing/view.ts';
import type { Frame } from '../ports/format.ts';
import { withRecall } from '../recall/automatic.ts';
import { withLiveBlocks } from '../recall/live-blocks.ts';
import { noteUses } from '../recall/uses.ts';
import type { LookUp } from '../search/searcher.ts';
import { type Aim, type AimOptions, aim, warnOfUnknownModel } from './aim.ts';
import { type Planned, saveCompaction, saveLayout, standingOf, withTail } from './compacting.ts';
import { countInstructionChanges, followOn } from './continuity.ts';
import { decide, decideAside } from './decide.ts';
import type { Engine } from './engine.ts';
import type { Handle } from './handle.ts';
import { openPack } from './open-packs.ts';
import { checkSpending } from './spending.ts';
import type { Transaction } from './transaction.ts';

export type Preparation = PrepareOptions & Pick<AimOptions, 'isOwn'>;

/** One call to `prepare`. */
interface Call {
  readonly engine: Engine;
  readonly handle: Handle;
  readonly incoming: Incoming;
  readonly options: Preparation;
  readonly lookUp: LookUp | undefined;
}

interface Prompt {
  readonly layout: Layout;
  readonly view: View;
  readonly boundary: Boundary | undefined;
  readonly prefixBreak?: PrefixBreak | undefined;
  readonly isRetry?: boolean;
}

export function stateText({ state }: PrepareOptions, limits: JsonLimits): string | undefined {
  const copy = snapshot(state, 'state', limits, 'invalid_option');
  const text = typeof copy === 'object' ? JSON.stringify(copy) : (copy as string | undefined);
  return text?.trim() ? text : undefined;
}

async function adopt(tx: Transaction, { jobs }: Engine, planned: Planned): Promise<void> {
  if (await jobs?.isAtWork(tx)) {
    const reason = 'The budget would break before the summarizer finished.';
    tx.announcements.push(['compaction', { phase: 'fallback', reason }]);
  }
  jobs?.cancel(tx);
  await saveCompaction(tx, planned);
}

function warnOfClippedRequest(tx: Transaction, layout: Layout): void {
  const request = layout.head?.latestRequest ?? 0;
  if (sizeOf(layout, request) === 'whole') return;
  tx.warn('request_clipped', `The latest request, #${request}, does not fit the budget and is clipped.`);
}

function warnOfLittleRoom(tx: Transaction, { frameTokens, budget }: Target): void {
  if (frameTokens < budget * tx.config.compaction.trigger) return;
  tx.warnOnce(
    'little_room',
    `The system prompt and tools take ${frameTokens} of ${budget} tokens, which leaves little for the conversation. Raise the budget.`,
  );
}

async function fitted(
  tx: Transaction,
  call: Call,
  { loaded, ready, target, style, isGuess }: Aim,
): Promise<Prompt> {
  const { state, config } = tx;
  const { engine, incoming, options } = call;
  if (isGuess) warnOfUnknownModel(tx, target.model);
  warnOfLittleRoom(tx, target);
  const last = await tx.lastPack();
  const isRetry = state.open.some(({ seq, head }) => seq === last?.seq && head === state.head);

  const whole = await withTail(tx, loaded, target);
  const passing = nextPassing(whole, stateText(options, config.limits));
  const live = await withLiveBlocks(tx, { ...whole, passing }, target, style);
  const current = settleReasoning(live.layout, target);
  const { standing, prefixBreak } = followOn(
    tx,
    standingOf(tx, loaded, current, target, options.oversize),
    last,
    {
      format: incoming.format,
      signature: ready.signature,
    },
  );
  const circumstances = {
    jobs: engine.jobs,
    hasBacklog: loaded.backlog !== undefined,
    isRetry: isRetry && last?.setup.budget === target.budget && !prefixBreak,
  };
  const { planned, summarize } = await (options.aside ? decideAside : decide)(tx, standing, circumstances);
  const recalling = { target, style, lookUp: call.lookUp, live };
  const { layout, view, used } = await withRecall(
    tx,
    planned ?? { layout: standing.input.layout, view: standing.view },
    recalling,
  );
  incoming.requireMessages(view.slots.length, ready.frame);

  if (options.aside) {
    if (planned) tx.addBoundary({ ...planned.boundary, aside: true });
  } else {
    countInstructionChanges(tx, prefixBreak);
    if (planned) await adopt(tx, engine, planned);
    if (summarize) engine.jobs?.schedule(tx, call.handle, summarize);
    await saveLayout(tx, layout);
    if (used) {
      state.recalledFor = layout.head?.latestRequest;
      noteUses(state, used);
    }
  }
  if (planned) warnOfClippedRequest(tx, layout);
  const boundary = planned?.boundary ?? (await tx.boundary(state.boundary));
  return {
    layout: { ...layout, uses: state.uses ?? [] },
    view,
    boundary,
    isRetry,
    prefixBreak: planned && last ? 'compaction' : prefixBreak,
  };
}

async function passedThrough(tx: Transaction, { incoming }: Call, { target }: Aim): Promise<Prompt> {
  tx.warnOnce(
    'server_history',
    'The server holds this conversation, so Tierline logs each request and passes it through, and cannot fit it. ' +
      'Send the history yourself to have it fitted.',
  );
  const items = await tx.items.branchItems(tx.state.head, 0, incoming.given.length);
  const layout = { ...plainLayout(items), head: await tx.items.get(tx.state.head) };
  return { layout, view: passThrough(incoming.entriesFrom(0), items, target), boundary: undefined };
}

export async function prepare(tx: Transaction, call: Call): Promise<Prepared<Frame>> {
  const { state, config, memory, tokenizer } = tx;
  const { engine, incoming, options } = call;
  const { format } = incoming;
  const isRemote = incoming.split.continuesOnServer === true;
  const { added, hostForms } = await follow(tx, incoming, isRemote ? 'new' : options.history);
  const items = tx.announceItems(added);

  const aimed = await aim(tx, incoming, { ...options, hostForms });
  const { ready, target, info, style } = aimed;
  const { isRetry = false, ...prompt } = await (isRemote ? passedThrough : fitted)(tx, call, aimed);
  const { view } = prompt;
  await checkSpending(tx, { model: target.model, tokens: view.tokens, prices: info.prices });

  const rendered = render(view, ready, format, target, !isRemote && options.cache !== false);
  const isAside = isRemote || options.aside === true;
  const facts = packFacts({
    ...prompt,
    target,
    config,
    rendered,
    isAside,
    style,
    signature: ready.signature,
    now: tx.now,
    goal: state.goal,
  });
  const uncalibrated = createTarget(target, { format, tokenizer });
  // The server's count includes a history that we did not send, and so calibrates nothing.
  const priorTokens = isRemote ? 0 : uncalibrated.frameTokens + slotTokens(view.slots, uncalibrated);
  const previous = await tx.packs.last();
  const stored = tx.packs.remember(
    await writePack({ facts, view, format, rendered, priorTokens }, tx, previous, isRetry),
  );
  if (!isAside) Object.assign(state, { lastPack: stored.seq, lastModel: target.model });
  await openPack(tx, stored);

  const pack = describePack(stored, tx.ref.key, makeId(tx.ref.key, 'pack', stored.seq));
  if (stored !== previous) tx.announcements.push(['pack', { pack }]);
  tx.afterCommit.push(() => {
    if (!isAside) engine.outages.remember(memory, stored);
    memory.caches.sweep();
  });
  return { request: rendered.request, pack, added: items };
}
