import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { processRegistry } from '../registry/process-registry.ts';
import { WorkList } from './work-list.ts';

test('work that ends while it is being vouched for does not keep its place', async () => {
  const registry = processRegistry();
  const list = new WorkList(registry, () => 0, 1);
  const work = await list.admit('ann');
  // On a pool of connections, a later write can overtake an earlier one.
  const { put } = registry;
  registry.put = async (space, entries) => {
    if (entries[0]?.value !== undefined) await setImmediate();
    return put(space, entries);
  };
  await Promise.all([list.vouch(), list.remove(work)]);
  await expect(list.admit('ann')).resolves.toMatchObject({ at: 0 });
});
