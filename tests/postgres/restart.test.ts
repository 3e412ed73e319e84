import { postgresQueue } from '@tierline/store-postgres';
import { expect, onTestFinished, test } from 'vitest';
import { findPostgres, startCluster } from '../../scripts/postgres.js';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import { closing, commitAt, eventually, open, sessionOf } from './support.ts';

test.skipIf(!hasPostgres || !findPostgres())(
  'a store, its watchers and a queue outlive a crash of the server',
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    const { url } = await newDatabase({ server: cluster.url });
    const [heard, runs, warnings] = [[], [], []] as unknown[][];
    const logger = { warn: (_, message) => warnings.push(message) };
    const [patient, hasty] = [open(url, { reconnectMs: 120_000 }), open(url, { reconnectMs: 0, logger })];
    const queue = closing(postgresQueue(url, { reconnectMs: 0, logger }));
    const session = await patient.openSession(sessionOf('ann'));
    await hasty.commit(session, commitAt(0));
    await queue.work(async (job) => void runs.push(job), { concurrency: 1 });
    hasty.watch((ref) => heard.push(ref));
    await eventually(() => expect(heard).toEqual([undefined]));

    await cluster.stop('immediate');
    await expect(hasty.getSession(session)).rejects.toMatchObject({ code: 'store_failed' });
    await expect(queue.enqueue({ kind: 'retention' })).rejects.toMatchObject({ code: 'store_failed' });
    const commit = patient.commit(session, commitAt(1));
    await eventually(() => expect(new Set(warnings).size).toBe(2));
    await cluster.start();

    expect(await commit).toBe(true);
    await eventually(() => expect(heard.slice(0, 2)).toEqual([undefined, undefined]));
    heard.length = 0;
    await patient.commit(session, commitAt(2));
    await eventually(() => expect(heard).toContainEqual({ owner: 'ann', key: 'ann-key' }));
    expect(await hasty.read(session, 'items', [[1, 9]])).toHaveLength(3);
    await queue.enqueue({ kind: 'embedding', key: 'a' });
    await eventually(() => expect(runs).toEqual([{ kind: 'embedding', key: 'a' }]));
  },
);
