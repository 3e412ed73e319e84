import { type Fields, fieldsOf, listOf, stringOf } from '../../shared/json.ts';
import { isHosted, kindOfCall } from './call-kinds.ts';
import { decodeRun } from './decode.ts';
import { detachedRun } from './detach.ts';
import { withoutTrailingReasoning } from './mend.ts';
import { isMessage } from './runs.ts';
import { trusted } from './unchanged.ts';

function hasWords(block: unknown): boolean {
  const { text, refusal } = fieldsOf(block);
  return stringOf(text ?? refusal) !== '';
}

/** The type of the item that must follow a hosted call, where the two are separate items. */
function awaitedOutput(item: Fields): string | undefined {
  if (item.type === 'clock_call') return 'clock_call_output';
  return isHosted(item) ? kindOfCall(item)?.result : undefined;
}

/** Where the last whole item of each type and call id is. */
function lastPlaces(
  output: readonly Fields[],
  isWhole: (item: Fields) => boolean,
): Map<unknown, Map<unknown, number>> {
  const places = new Map<unknown, Map<unknown, number>>();
  for (const [index, item] of output.entries()) {
    if (isWhole(item)) places.set(item.type, (places.get(item.type) ?? new Map()).set(item.call_id, index));
  }
  return places;
}

/** What can be sent back of output that was cut off: text, whole items, and reasoning that has a follower. */
export function salvage(output: readonly Fields[], isWhole: (item: Fields) => boolean): readonly Fields[] {
  const places = lastPlaces(output, isWhole);
  const usable = output.map((item, index): Fields | undefined => {
    if (isMessage(item)) {
      const content = listOf(item.content).filter(hasWords);
      if (content.length === 0) return undefined;
      return isWhole(item) ? item : { ...item, status: 'incomplete', content };
    }
    const awaited = awaitedOutput(item);
    const isSettled = awaited === undefined || (places.get(awaited)?.get(item.call_id) ?? -1) > index;
    return isWhole(item) && isSettled ? item : undefined;
  });
  const kept = withoutTrailingReasoning(usable.filter((item) => item !== undefined));
  const hasGap = kept.some((item, index) => item !== usable[index]);
  return hasGap
    ? detachedRun(
        decodeRun(kept, () => trusted),
        output,
      )
    : kept;
}
