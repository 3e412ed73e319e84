import type { Message } from '../ports/message.ts';
import type { Entry } from './item.ts';

export const ERASED_TEXT = '[erased]';

/**
 * One erased item, as a session knows it: the marks by which it is known again, its `seq` here or 0 when it is
 * only a relative's, and how many packs there were. Later packs hold the placeholder, and still replay.
 */
export type Erasure = readonly [marks: readonly string[], seq: number, packs: number];

/** A message that belongs to no format, and so needs none to be written. */
export function placeholderEntry(message: Message, marks: readonly string[]): Entry {
  return { format: '', raw: { role: message.role, content: ERASED_TEXT }, message, erased: marks };
}

/** Whether this pack was made while the item still had its content. */
export function wasErasedSince(erasures: readonly Erasure[], item: number, pack: number): boolean {
  return erasures.some(([, seq, packs]) => seq === item && pack <= packs);
}

export function marksIn(erasures: readonly Erasure[] = []): string[] {
  return erasures.flatMap(([marks]) => marks);
}
