import type { Boundary } from './compaction/boundary.ts';
import type { CompactionInput } from './compaction/compactor.ts';
import { compactionDue } from './compaction/trigger.ts';
import { resolveConfig } from './config.ts';
import { TierlineError } from './errors.ts';
import type { Fitted } from './fitted.ts';
import { Incoming } from './following/incoming.ts';
import { type Item, placeItem } from './log/item.ts';
import { RecordCache } from './log/record-cache.ts';
import { checkOptions } from './option-checks.ts';
import type { FitOptions } from './options.ts';
import { UNKNOWN_MODEL_BUDGET } from './packing/budget.ts';
import { describePack } from './packing/describe.ts';
import { addressOf } from './packing/destination.ts';
import { packFacts } from './packing/facts.ts';
import { readyFrame } from './packing/frame.ts';
import type { Layout } from './packing/layout.ts';
import { passThrough, plainLayout } from './packing/pass-through.ts';
import { render } from './packing/render.ts';
import { createTarget, remembering } from './packing/target.ts';
import { buildView, instructionsOf, type View } from './packing/view.ts';
import type { Format, WireTypes } from './ports/format.ts';

export const STATELESS = 'stateless';

interface Progress {
  readonly layout: Layout;
  readonly view: View;
  readonly boundary: Boundary | undefined;
}

type Setting = Omit<CompactionInput, 'layout'>;

function advance({ layout, boundary }: Progress, more: readonly Item[], setting: Setting): Progress {
  const grown = { ...layout, tail: layout.tail.concat(more), head: more.at(-1) ?? layout.head };
  const view = buildView(grown, setting.target);
  const due = compactionDue({ ...setting, layout: grown }, view);
  const compacted = due?.compactor.run(due.trigger, view.tokens);
  if (!due || !compacted) return { layout: grown, view, boundary };
  const previous = boundary?.seq ?? 0;
  return {
    ...compacted,
    boundary: {
      ...compacted.layout.cut,
      seq: previous + 1,
      previous,
      firstPack: 0,
      createdAt: setting.now,
      trigger: due.trigger,
      method: 'rules',
      tokensBefore: view.tokens,
      tokensAfter: compacted.view.tokens,
      durationMs: 0,
    },
  };
}

/**
 * Compacts wherever the earlier requests of this conversation would have, so that a longer history
 * arrives at the same cuts and its prefix stays the same.
 */
function playThrough(items: readonly Item[], setting: Setting): Progress {
  const { target, config } = setting;
  const layout = plainLayout([]);
  let progress: Progress = { layout, view: buildView(layout, target), boundary: undefined };
  // Repairs can add to a message, so the running sum only says when to look closely.
  const lookAt = target.budget * config.compaction.trigger * 0.9;
  let [played, tokens] = [0, progress.view.tokens];
  for (const [index, item] of items.entries()) {
    tokens += target.meter.message(item.measure);
    const isRequestPoint =
      item.message.role !== 'assistant' && items[index + 1]?.message.role === 'assistant';
    if (!isRequestPoint || tokens < lookAt) continue;
    try {
      progress = advance(progress, items.slice(played, index + 1), setting);
      [played, tokens] = [index + 1, progress.view.tokens];
    } catch (error) {
      // That request could not have been sent; its messages are dealt with at the next one.
      if (!TierlineError.is(error, 'budget_too_small')) throw error;
      tokens = lookAt;
    }
  }
  return advance(progress, items.slice(played), setting);
}

/** Fits one request to a budget, with no store and no model. Throws `budget_too_small`. */
export function fit<Wire extends WireTypes, Request extends Wire['request']>(
  format: Format<Wire>,
  request: Request,
  options: FitOptions = {},
): Fitted<Request> {
  checkOptions('fit', options);
  const config = resolveConfig(options);
  const incoming = new Incoming(format, request, config.limits);
  const now = config.now();
  const items: Item[] = [];
  for (const entry of incoming.entriesFrom(0)) {
    items.push(placeItem(entry, { seq: items.length + 1, parent: items.at(-1), now }, config.tokenizer));
  }

  const { split } = incoming;
  const { model, continuesOnServer } = split;
  const head = items.at(-1);
  const latest = items[(head?.latestRequest ?? 0) - 1];
  const {
    budget = UNKNOWN_MODEL_BUDGET,
    rules,
    profile,
  } = addressOf({ ...options, format, split, model, head, request: latest }, config);
  const ready = readyFrame(
    format,
    split,
    { instructions: continuesOnServer ? [] : instructionsOf({ older: [], tail: items }) },
    config,
  );
  const target = createTarget(
    { formatName: format.name, model, budget, rules, profile, frameMeasure: ready.measure },
    { format, tokenizer: remembering(config.tokenizer, new RecordCache()) },
  );
  const progress = continuesOnServer
    ? { layout: plainLayout(items), view: passThrough(items, items, target), boundary: undefined }
    : playThrough(items, { target, config, now, goal: undefined, oversize: options.oversize ?? 'throw' });
  if (!continuesOnServer) incoming.requireMessages(progress.view.slots.length, ready.frame);

  const rendered = render(
    progress.view,
    ready,
    format,
    target,
    !continuesOnServer && options.cache !== false,
  );
  const facts = packFacts({ ...progress, target, config, now, rendered });
  return { request: rendered.request as Request, pack: describePack(facts, STATELESS, STATELESS) };
}
