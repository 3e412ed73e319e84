import type { Tally } from '@tierline/core';
import { startingWith } from './key-ranges.ts';
import type { Reading, Writing } from './schema.ts';

export async function addTallies(tx: Writing, owner: string, tallies: readonly Tally[]): Promise<void> {
  const table = tx.objectStore('tierline_tallies');
  await Promise.all(
    tallies.map(async ({ scope, name, amount }) => {
      const old = await table.get([owner, scope, name]);
      await table.put({ scope, name, amount: (old?.amount ?? 0) + amount }, [owner, scope, name]);
    }),
  );
}

export async function readTallies(tx: Reading, owner: string, scopes?: readonly string[]): Promise<Tally[]> {
  const table = tx.objectStore('tierline_tallies');
  const ranges = scopes
    ? [...new Set(scopes)].map((scope) => startingWith(owner, scope))
    : [startingWith(owner)];
  return (await Promise.all(ranges.map((range) => table.getAll(range)))).flat();
}
