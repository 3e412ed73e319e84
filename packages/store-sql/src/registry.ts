import { type KeyRange, type Registry, type RegistrySpace, TierlineError } from '@tierline/core';
import type { Kysely } from 'kysely';
import type { SqlDialect } from './dialect.ts';
import type { Access, SqlDriver } from './driver.ts';
import { type Bounds, registryQueries } from './registry-queries.ts';
import { rowLimit } from './statement.ts';
import type { Tables } from './tables.ts';
import type { Watchers } from './watchers.ts';

const longestMessageBytes = 4000;
const afterAscii = '\u0080';

const access = (mode: Access['mode'], { owner }: RegistrySpace): Access => ({
  mode,
  scope: `owner:${owner}`,
});

function boundsOf({ owner, space }: RegistrySpace, { from = '', below = afterAscii }: KeyRange): Bounds {
  return { owner, space, from, below };
}

function checkLength(message: string): void {
  const bytes = new TextEncoder().encode(message).length;
  if (bytes <= longestMessageBytes) return;
  throw new TierlineError('invalid_option', `A message of ${bytes} bytes is too long to publish.`, {
    fix: `Send at most ${longestMessageBytes} bytes.`,
    facts: { path: 'message' },
  });
}

export function sqlRegistry(dialect: SqlDialect, driver: SqlDriver, subscribers: Watchers<string>): Registry {
  const queries = registryQueries(dialect.builder as Kysely<Tables>);
  return {
    put: (space, entries) =>
      driver.transact(access('write', space), function* () {
        const last = [...new Map(entries.map((entry) => [entry.key, entry])).values()];
        yield* queries.removeKeys(
          space,
          last.filter(({ value }) => value === undefined),
        );
        yield* queries.put(
          space,
          last.flatMap(({ key, value }) => (value === undefined ? [] : [{ key, value }])),
        );
      }),
    list: (space, range) =>
      driver.transact(access('read', space), function* () {
        const listing = range.descending ? queries.descending : queries.ascending;
        return [...(yield* listing({ ...boundsOf(space, range), limit: rowLimit(range.limit) })).rows];
      }),
    remove: (space, range) =>
      driver.transact(access('write', space), function* () {
        yield* queries.removeRange(boundsOf(space, range));
      }),
    count: (space, window) =>
      driver.transact(access('write', space), function* () {
        return Number((yield* queries.count({ ...space, window })).rows[0]?.amount);
      }),
    async publish(message) {
      if (subscribers.isClosed)
        throw new TierlineError('closed', 'The store is closed.', { fix: 'Open a new one.' });
      checkLength(message);
      subscribers.tell(message);
      await driver.messenger?.publish(message);
    },
    subscribe: (listener) => subscribers.add(listener),
  };
}
