import type { Size } from '../compaction/boundary.ts';
import { clipMessage } from '../compaction/clip.ts';
import { stubMessage } from '../compaction/stub.ts';
import { sameJson } from '../json/equal.ts';
import type { Item } from '../log/item.ts';
import { lostIn, translate } from '../log/translate.ts';
import { isProviderSummary } from '../log/units.ts';
import type { Format, WireRules } from '../ports/format.ts';
import type { Part } from '../ports/message.ts';
import { measureMessage } from '../tokens/measure.ts';
import { quoteInUserTurn } from './quoting.ts';
import { isOthersReasoning } from './reasoning.ts';
import { repairMessage, withoutParts } from './repairs/single-message.ts';
import { repaired, type Slot, withMessage } from './slot.ts';
import type { Target } from './target.ts';

/** How one item is to appear. */
export interface Treatment {
  readonly size: Size;
  readonly keepWords: boolean;
  readonly stripped: boolean;
  readonly quoted: boolean;
  /** The message as the host last sent it, when that is not quite the logged one. */
  readonly hostForm: unknown;
}

function inTargetFormat(item: Item, hostForm: unknown, { format, tokenizer }: Target): Slot {
  const slot: Slot = {
    items: [item],
    message: item.message,
    form: 'verbatim',
    measure: item.measure,
    repairs: [],
  };
  if (!format) return slot;
  if (hostForm === undefined && item.format === format.name) return { ...slot, raw: item.raw };

  const message = hostForm === undefined ? translate(item, format) : format.decode(hostForm, 'message');
  const isPlain = item.format === '' && hostForm === undefined && sameJson(message, item.message);
  const measure = isPlain ? item.measure : measureMessage(message, tokenizer);
  if (hostForm !== undefined) return { ...slot, message, measure, raw: hostForm, hostForm };
  const lost = lostIn(message, item.message);
  if (lost.length === 0) return { ...slot, message, measure };
  const repairs = [`#${item.seq} lost what ${format.name} cannot carry: ${lost.join(', ')}.`];
  return { ...slot, message, measure, repairs, form: 'repaired' };
}

function resize(slot: Slot, seq: number, { size, keepWords }: Treatment, target: Target): Slot {
  const { message } = slot;
  if (size === 'whole') return slot;
  if (size === 'stub') return withMessage(slot, stubMessage(message, seq, keepWords), target, 'stub');
  const clipped =
    size === 'words'
      ? withoutParts({ ...message, role: 'user' }, (part) => part.type === 'result')
      : clipMessage(message, seq, size, keepWords);
  return withMessage(slot, clipped, target, 'clipped');
}

export function treat(item: Item, treatment: Treatment, target: Target): Slot {
  const hostForm = treatment.size === 'whole' ? treatment.hostForm : undefined;
  let slot = repairMessage(inTargetFormat(item, hostForm, target), target);
  slot = resize(slot, item.seq, treatment, target);
  if (treatment.quoted) return withMessage(slot, quoteInUserTurn(slot.message), target, 'quoted');
  const isForeign = isOthersReasoning(item, target.rules);
  // A provider's summary is encrypted like its reasoning, unless it comes with its text.
  const isVoid = (part: Part): boolean =>
    part.type === 'reasoning' || (isForeign && isProviderSummary(part) && !('text' in part));
  if (!(treatment.stripped || isForeign) || !slot.message.parts.some(isVoid)) return slot;
  const bare = withoutParts(slot.message, isVoid);
  return repaired(
    slot,
    bare,
    `lost reasoning that was signed ${isForeign ? 'by another vendor' : 'behind another prefix'}`,
    target,
  );
}

/** Flat, since each request checks one for every item. */
type Remembered = Treatment &
  Pick<WireRules, 'rejectsBlankText'> & {
    readonly optionalReasoning: boolean | undefined;
    readonly signer: string | undefined;
    readonly format: Format | undefined;
    readonly slot: Slot;
  };

const remembered = new WeakMap<Item, Remembered>();

/** `treat`, giving the same slot while nothing changes, so that a turn costs only what is new. */
export function slotFor(item: Item, treatment: Treatment, target: Target): Slot {
  const { format, rules } = target;
  const last = remembered.get(item);
  if (
    last &&
    last.format === format &&
    last.rejectsBlankText === rules.rejectsBlankText &&
    last.optionalReasoning === rules.optionalReasoning &&
    last.signer === rules.signer &&
    last.size === treatment.size &&
    last.keepWords === treatment.keepWords &&
    last.stripped === treatment.stripped &&
    last.quoted === treatment.quoted &&
    last.hostForm === treatment.hostForm
  ) {
    return last.slot;
  }
  // A spread gives each slot a hidden class of its own in V8, which slows every later pass over the view.
  const { items, message, form, measure, repairs, hostForm, raw } = treat(item, treatment, target);
  const slot = { items, message, form, measure, repairs, hostForm, raw };
  const { size, keepWords, stripped, quoted } = treatment;
  const { rejectsBlankText, optionalReasoning, signer } = rules;
  remembered.set(item, {
    size,
    keepWords,
    stripped,
    quoted,
    hostForm: treatment.hostForm,
    rejectsBlankText,
    optionalReasoning,
    signer,
    format,
    slot,
  });
  return slot;
}
