import { sameJson, sharedLength } from '../json/equal.ts';
import { hasPart } from '../log/units.ts';
import type { Format } from '../ports/format.ts';
import type { PrefixBreak } from './pack.ts';
import { type Slot, wireOf } from './slot.ts';
import type { SentLine, StoredPack } from './stored-pack.ts';
import type { View } from './view.ts';

export interface Divergence {
  readonly cause: PrefixBreak;
  /** Whether signed reasoning comes after the first difference. */
  readonly voidsReasoning: boolean;
}

/** Where and why a view's history stops being the last request's plus a suffix. Undefined when it does not. */
export function divergence(last: StoredPack, { slots }: View, format: Format): Divergence | undefined {
  const isSame = (line: SentLine, slot: Slot): boolean => {
    if (line.isErased) return false;
    const wire = wireOf(slot, format);
    if (line.wire === wire || sameJson(line.wire, wire)) return true;
    return sameJson(
      line.wire.map((message) => format.canonical(message)),
      wire.map((message) => format.canonical(message)),
    );
  };
  const sent = last.lines.filter(({ wire }) => wire.length > 0);
  const shared = sharedLength(sent, slots, isSame);
  const before = sent[shared];
  if (!before) return undefined;

  const after = slots[shared];
  // A reply in the very place of another was made behind the same prefix; one that moved up was not.
  const isInPlace = before.items[0]?.seq === after?.items[0]?.seq || isSibling(before, after);
  const following = slots.slice(shared + (isInPlace ? 1 : 0));
  return {
    cause: causeOf(before, after, slots),
    voidsReasoning: following.some((slot) => hasPart(slot, 'reasoning')),
  };
}

function causeOf(before: SentLine, after: Slot | undefined, slots: readonly Slot[]): PrefixBreak {
  const seq = before.items[0]?.seq;
  const isGone = seq !== undefined && !slots.some(({ items }) => items.some((item) => item.seq === seq));
  if (isGone) return 'history';
  if (before.form === 'file' || after?.form === 'file') return 'files';
  if (before.recall?.text !== after?.recall?.text) return 'recall';
  return before.passing || after?.passing ? 'state' : 'view';
}

function isSibling(before: SentLine, after: Slot | undefined): boolean {
  const [first, second] = [before.items[0], after?.items[0]];
  return first?.message.role === 'assistant' && second?.reply !== undefined && first.depth === second.depth;
}
