import { type Pack, type Session, TierlineError } from '@tierline/core';

/** A pack's id ends with its place in its session, which is what lists are paged by. NaN for any other text. */
export const numberOf = (packId: string): number => Number(/\.p([1-9]\d{0,14})$/.exec(packId)?.[1]);

/** The last pack whose number is under `before`. */
export async function lastPack(session: Session, before?: number): Promise<Pack | undefined> {
  for await (const pack of session.packs({ newestFirst: true, before })) return pack;
  return undefined;
}

/** Throws `not_found`, also for another session's. */
export async function packOf(session: Session, id: string): Promise<Pack> {
  const number = numberOf(id);
  const pack = number > 0 ? await lastPack(session, number + 1) : undefined;
  if (pack?.id === id) return pack;
  throw new TierlineError('not_found', `This session has no pack ${JSON.stringify(id)}.`, {
    fix: 'Choose one of its turns.',
    facts: { kind: 'pack', id },
  });
}

export async function countPacks(session: Session): Promise<number> {
  const last = await lastPack(session);
  return last ? numberOf(last.id) : 0;
}
