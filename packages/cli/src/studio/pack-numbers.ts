import type { Pack, Session } from '@tierline/core';

/** A pack's id ends with its place in its session, which is what lists are paged by. NaN for any other text. */
export const numberOf = (packId: string): number => Number(/\.p([1-9]\d{0,14})$/.exec(packId)?.[1]);

/** The last pack whose number is under `before`. */
export async function lastPack(session: Session, before?: number): Promise<Pack | undefined> {
  for await (const pack of session.packs({ newestFirst: true, before })) return pack;
  return undefined;
}

export async function countPacks(session: Session): Promise<number> {
  const last = await lastPack(session);
  return last ? numberOf(last.id) : 0;
}
