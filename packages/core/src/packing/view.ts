import { type Item, isInstruction } from '../log/item.ts';
import { hasPart } from '../log/units.ts';
import { addFiles } from './file-slots.ts';
import { slotFor } from './item-slot.ts';
import { type Layout, placementOf, sizeOf } from './layout.ts';
import { addPassing } from './passing.ts';
import { limitImages } from './repairs/images.ts';
import { pairCalls } from './repairs/pairing.ts';
import { orderTurns } from './repairs/turn-order.ts';
import type { Slot } from './slot.ts';
import { summarySlot } from './summary-message.ts';
import type { Target } from './target.ts';

/** The history of one request, valid for its target, in no provider's shape yet. */
export interface View {
  readonly slots: readonly Slot[];
  /** Items that are in the request without a message of their own: instructions, and repeats left out. */
  readonly absorbed: readonly Slot[];
  /** The whole request, with its frame. */
  readonly tokens: number;
}

function toSlots(items: readonly Item[], layout: Layout, target: Target): Slot[] {
  const { reasoning, hostForms, cut } = layout;
  const lastPlaced = cut?.placed.at(-1)?.[0] ?? 0;
  let inQuotedRound = false;
  return items.map((item) => {
    const { seq, message } = item;
    if (reasoning.quoted.length > 0 && message.role === 'assistant')
      inQuotedRound = reasoning.quoted.includes(seq);
    const treatment = {
      size: seq > lastPlaced ? 'whole' : sizeOf(layout, seq),
      keepWords: seq === cut?.spoken,
      stripped: seq <= reasoning.stripped,
      quoted: inQuotedRound && (message.role === 'assistant' || hasPart(item, 'result')),
      hostForm: hostForms.size > 0 ? hostForms.get(seq) : undefined,
    };
    return slotFor(item, treatment, target);
  });
}

/** The provider's own summary, the opener, pins, the summary, older items that were kept, and everything since. */
function arrange(layout: Layout, target: Target): Slot[] {
  const { cut, head } = layout;
  const leading: Item[] = [];
  const opening: Item[] = [];
  const rest: Item[] = [];
  for (const item of layout.older) {
    if (isInstruction(item)) continue;
    const ground = placementOf(cut, item.seq)?.[1] ?? (item.seq === head?.latestRequest ? 'request' : 'pin');
    if (ground === 'provider-summary') leading.push(item);
    else if (item.seq === cut?.opener && (ground === 'opener' || ground === 'request')) opening.unshift(item);
    else (ground === 'pin' ? opening : rest).push(item);
  }
  for (const item of layout.tail) if (!isInstruction(item)) rest.push(item);
  const summary = cut && summarySlot(cut, target);
  return toSlots(leading.concat(opening), layout, target).concat(
    summary ?? [],
    toSlots(rest, layout, target),
  );
}

/** They lead the branch, so the search ends at once. */
export function instructionsOf({ older, tail }: Pick<Layout, 'older' | 'tail'>): Item[] {
  const instructions: Item[] = [];
  for (const items of [older, tail]) {
    for (const item of items) {
      if (!isInstruction(item)) return instructions;
      instructions.push(item);
    }
  }
  return instructions;
}

export function slotTokens(slots: readonly Slot[], { meter }: Target): number {
  let tokens = 0;
  for (const { measure } of slots) tokens += meter.message(measure);
  return tokens;
}

/** The target's frame must already hold the layout's instructions. */
export function buildView(layout: Layout, target: Target): View {
  const paired = pairCalls(arrange(layout, target), target);
  const sent = paired.filter(({ form }) => form !== 'omitted');
  const spared = new Set([...layout.pinned, layout.head?.latestRequest ?? 0]);
  const whole = addFiles(addPassing(sent, layout, target), layout.files);
  const slots = limitImages(orderTurns(whole, target), spared, target);

  const instructions = instructionsOf(layout).map(
    (item): Slot => ({
      items: [item],
      message: item.message,
      form: 'verbatim',
      measure: item.measure,
      repairs: [],
    }),
  );
  const absorbed = instructions.concat(paired.filter(({ form }) => form === 'omitted'));
  return { slots, absorbed, tokens: target.frameTokens + slotTokens(slots, target) };
}
