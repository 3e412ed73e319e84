import type { Charge, Session } from '@tierline/core';
import { numberOf } from './pack-numbers.ts';

/** How far out of their packs' order replies may have been recorded, in charges. */
const SLACK = 100;

/** The pack of the first reply that follows so many charges. */
async function packAfter(session: Session, after: number): Promise<number> {
  for await (const { packId } of session.charges({ after })) if (packId) return numberOf(packId);
  return Number.POSITIVE_INFINITY;
}

/** A place in the charges that is a little before the pack's. They have no index, but are nearly in order. */
async function placeBefore(session: Session, pack: number): Promise<number> {
  let [low, high] = [0, pack + SLACK];
  while ((await packAfter(session, high)) < pack) [low, high] = [high, high * 2];
  while (high - low > SLACK) {
    const middle = Math.floor((low + high) / 2);
    if ((await packAfter(session, middle)) < pack) low = middle;
    else high = middle;
  }
  return Math.max(0, low - SLACK);
}

/** The charges for the replies to these packs, by the pack's number. */
export async function chargesOf(
  session: Session,
  first: number,
  last: number,
): Promise<Map<number, Charge[]>> {
  const found = new Map<number, Charge[]>();
  let beyond = 0;
  for await (const charge of session.charges({ after: await placeBefore(session, first) })) {
    const pack = numberOf(charge.packId ?? '');
    if (pack > last && ++beyond > SLACK) break;
    if (pack >= first && pack <= last) found.set(pack, [...(found.get(pack) ?? []), charge]);
  }
  return found;
}
