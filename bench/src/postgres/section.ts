import { postgresStore } from '@tierline/store-postgres';
import { findPostgres, startCluster } from '../../../scripts/postgres.js';
import { newDatabase } from '../../../tests/support/postgres.ts';
import type { FigureGroup } from '../figures.ts';
import { readLocomo } from '../recall/locomo.ts';
import { recallOnPostgres } from './recall.ts';
import { turnGrowth } from './turn-growth.ts';

/** On a cluster of its own with PostgreSQL's default settings, as a role that row-level security binds. */
export async function* postgresFigures(dataFolder: string | undefined): AsyncGenerator<FigureGroup> {
  if (!findPostgres()) return console.error('PostgreSQL is not installed, so its figures are skipped.\n');
  const cluster = await startCluster();
  try {
    const { url } = await newDatabase({ server: cluster.url });
    let schemas = 0;
    const emptyStore = (): ReturnType<typeof postgresStore> =>
      postgresStore(url, { schema: `bench_${schemas++}` });
    yield await turnGrowth(emptyStore);
    const chats = dataFolder === undefined ? undefined : readLocomo(dataFolder);
    if (chats) yield await recallOnPostgres(chats, emptyStore);
  } finally {
    await cluster.remove();
  }
}
