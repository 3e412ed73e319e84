import type { Session } from '@tierline/core';
import type { Turn } from '@tierline/studio';

// A played transcript's figures are not charges, since nobody paid them. They are kept in its journal.

export type Simulated = Pick<Turn, 'cachedShare' | 'cost'>;

const TURNS_AN_ENTRY = 200;

const entryOf = (turn: number): number => Math.floor((turn - 1) / TURNS_AN_ENTRY);
const keyOf = (entry: number): string => `studio/simulated/${entry}`;

/** `turns` are the session's first. */
export async function saveSimulated(session: Session, turns: readonly Simulated[]): Promise<void> {
  for (let start = 0; start < turns.length; start += TURNS_AN_ENTRY) {
    const value = turns.slice(start, start + TURNS_AN_ENTRY);
    await session.journal.write([{ key: keyOf(entryOf(start + 1)), value }]);
  }
}

/** An import can put anything in a journal. */
const asFigure = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** Gives the figures of any turn from `first` to `last` that has them. */
export async function readSimulated(
  session: Session,
  first: number,
  last: number,
): Promise<(turn: number) => Simulated | undefined> {
  const start = entryOf(first);
  const keys = Array.from({ length: entryOf(last) - start + 1 }, (_, offset) => keyOf(start + offset));
  const entries = await session.journal.getAll<readonly Simulated[] | null>(keys);
  return (turn) => {
    const figures = entries[entryOf(turn) - start]?.value?.[(turn - 1) % TURNS_AN_ENTRY];
    return figures && { cachedShare: asFigure(figures.cachedShare), cost: asFigure(figures.cost) };
  };
}
