import type { Store } from '../ports/store.ts';
import { assertEqual } from './assertions.ts';
import { awkwardNames, type Cases } from './fixtures.ts';

const start = 1_700_000_000_123;
const thirtyDaysMs = 30 * 24 * 60 * 60 * 1000;

export async function assertSeen(store: Store, id: string, at: number | undefined): Promise<void> {
  assertEqual((await store.getWriter(id))?.seenAt, at, `when writer ${JSON.stringify(id)} was seen`);
}

export const writerCases: Cases = {
  'keeps when each writer was last seen, until it is removed': async (store) => {
    assertEqual(await store.getWriter('a'), undefined, 'getWriter');
    await store.removeWriter('a');
    for (const [index, id] of awkwardNames.entries()) await store.touchWriter(id, start + index);
    await store.touchWriter('A', start + 100);
    await store.removeWriter('a');
    assertEqual(await store.getWriter('a'), undefined, 'getWriter after removeWriter');
    for (const [index, id] of awkwardNames.entries()) {
      if (id !== 'a') await assertSeen(store, id, start + (id === 'A' ? 100 : index));
    }
    assertEqual(await store.owners(), [], 'owners');
  },

  'never takes a running writer for dead': async (store) => {
    await store.touchWriter('writer', start);
    assertEqual((await store.getWriter('writer'))?.isAlive ?? true, true, 'isAlive');
  },

  'forgets writers last seen over 30 days before another': async (store) => {
    await store.touchWriter('older', start - 1);
    await store.touchWriter('old', start);
    await store.touchWriter('new', start + thirtyDaysMs);
    await assertSeen(store, 'older', undefined);
    await assertSeen(store, 'old', start);
    await store.touchWriter('old', start + 3 * thirtyDaysMs);
    await assertSeen(store, 'old', start + 3 * thirtyDaysMs);
    await assertSeen(store, 'new', undefined);
  },
};
