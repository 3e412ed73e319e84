import type { KeyRange, Registry, RegistrySpace } from '@tierline/core';

const nameOf = ({ owner, space }: RegistrySpace): string => JSON.stringify([owner, space]);

/** For a store that has no registry. It serves one process, and ends with it. */
export function processRegistry(): Registry {
  const spaces = new Map<string, Map<string, string>>();
  const counters = new Map<string, { readonly window: number; count: number }>();
  const listeners = new Set<{ readonly listener: (message: string) => void }>();
  const within = (space: RegistrySpace, { from = '', below }: KeyRange): [string, string][] =>
    [...(spaces.get(nameOf(space)) ?? [])].filter(
      ([key]) => key >= from && (below === undefined || key < below),
    );

  return {
    async put(space, entries) {
      const held = spaces.get(nameOf(space)) ?? new Map<string, string>();
      spaces.set(nameOf(space), held);
      for (const { key, value } of entries) {
        if (value === undefined) held.delete(key);
        else held.set(key, value);
      }
    },
    async list(space, { limit, descending, ...range }) {
      const sorted = within(space, range).sort(([one], [other]) => (one < other ? -1 : 1));
      return (descending ? sorted.reverse() : sorted).slice(0, limit).map(([key, value]) => ({ key, value }));
    },
    async remove(space, range) {
      for (const [key] of within(space, range)) spaces.get(nameOf(space))?.delete(key);
    },
    async count(space, window) {
      const known = counters.get(nameOf(space));
      const counter = known && known.window >= window ? known : { window, count: 0 };
      counters.set(nameOf(space), counter);
      return ++counter.count;
    },
    async publish(message) {
      for (const { listener } of [...listeners]) listener(message);
    },
    subscribe(listener) {
      const subscription = { listener };
      listeners.add(subscription);
      return () => void listeners.delete(subscription);
    },
  };
}
