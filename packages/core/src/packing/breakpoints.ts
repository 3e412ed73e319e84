import type { Breakpoint } from '../ports/format.ts';
import type { Slot } from './slot.ts';
import type { Target } from './target.ts';
import { slotTokens } from './view.ts';

/** No provider caches less. */
const MIN_CACHED_TOKENS = 512;

/**
 * Where later requests will repeat this one: its end; the end of the request before, in case a lookback
 * would not reach that far; and the opener and pins, which outlast compactions.
 * They depend on the view alone, so a retry is marked the same. `ends` has the index of each slot's last message.
 */
export function breakpointsOf(slots: readonly Slot[], ends: readonly number[], target: Target): Breakpoint[] {
  const isReply = ({ message }: Slot): boolean => message.role === 'assistant';
  const lastReply = slots.findLastIndex(isReply);
  const beforeReply = slots.findLastIndex((slot, index) => index < lastReply && !isReply(slot));
  const summary = slots.findIndex(({ form }) => form === 'summary');
  const opening = summary < 0 ? 0 : summary - 1;
  const openingTokens = target.frameTokens + slotTokens(slots.slice(0, opening + 1), target);

  const places = [slots.length - 1, beforeReply, openingTokens >= MIN_CACHED_TOKENS ? opening : -1].map(
    (index) => {
      const slot = slots[index];
      return slot?.passing && slot.items.length === 0 ? index - 1 : index;
    },
  );
  return [...new Set(places)]
    .filter((index) => (ends[index] ?? -1) >= 0)
    .map((index) => ({ message: ends[index] as number, passingBlocks: slots[index]?.passing ?? 0 }));
}
