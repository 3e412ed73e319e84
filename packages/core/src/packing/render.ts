import { sameJson } from '../json/equal.ts';
import type { Format, Frame } from '../ports/format.ts';
import { breakpointsOf } from './breakpoints.ts';
import type { ReadyFrame } from './frame.ts';
import { wireOf } from './slot.ts';
import { assembleRequest, type StoredPack } from './stored-pack.ts';
import type { Target } from './target.ts';
import type { View } from './view.ts';

export interface Rendered {
  /** For the host. */
  readonly request: Frame;
  /** The same messages, not copied. */
  readonly history: readonly unknown[];
  /** The indexes of those that the format's last step changed. */
  readonly marked: readonly number[];
  readonly fields: StoredPack['fields'];
  readonly repairs: readonly string[];
  readonly isShorthand: boolean;
}

/** Turns a view into the provider's request. */
export function render(
  view: View,
  ready: ReadyFrame,
  format: Format,
  target: Target,
  cache = true,
): Rendered {
  const plain: unknown[] = [];
  const ends = view.slots.map((slot) => {
    for (const message of wireOf(slot, format)) plain.push(message);
    return plain.length - 1;
  });
  const breakpoints = cache ? breakpointsOf(view.slots, ends, target) : undefined;
  const { history, repairs, ...finished } = format.finish({
    model: target.model,
    frame: ready.frame,
    history: plain,
    breakpoints,
  });
  const { given } = ready;
  const { historyField } = format;
  const isShorthand =
    given.shorthand !== undefined &&
    sameJson([finished.frame[historyField], history], [given.frame[historyField], given.history]);
  const frame = isShorthand ? { ...finished.frame, [historyField]: given.shorthand } : finished.frame;

  const marked: number[] = [];
  for (let index = 0; index < plain.length; index++) if (history[index] !== plain[index]) marked.push(index);
  const fields = Object.entries(frame).flatMap(([name, value]) => {
    const json: string | undefined = JSON.stringify(value);
    return json === undefined ? [] : [[name, json] as const];
  });
  const assembled = isShorthand ? frame : assembleRequest(frame, historyField, history);
  const request = given.restore?.(assembled) ?? assembled;
  return { request, history, marked, fields, isShorthand, repairs: [...ready.repairs, ...repairs] };
}
