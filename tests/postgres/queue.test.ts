import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresQueue } from '@tierline/store-postgres';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres, runSql } from '../support/postgres.ts';
import { closing, eventually, newSchema, quiet, sharedDatabase } from './support.ts';

const job = { kind: 'compaction', key: 'a' } as const;

describe.skipIf(!hasPostgres)('postgresQueue', () => {
  const database = sharedDatabase();

  function setUp(options = {}) {
    const schema = newSchema();
    return {
      schema,
      connect: (own = {}) =>
        closing(postgresQueue(database.url, { schema, logger: quiet, ...options, ...own })),
      rows: () =>
        runSql(database.adminUrl, `select data, output, state from ${schema}.job order by data::text`),
    };
  }

  function gate() {
    let release = () => {};
    const opened = new Promise<void>((resolve) => {
      release = resolve;
    });
    return { opened, release };
  }

  test('starts on many nodes at once, and keeps one of equal waiting jobs, with only its kind and key', async () => {
    const { connect, rows } = setUp();
    await Promise.all(Array.from({ length: 6 }, () => connect().enqueue({ ...job, extra: 'text' } as any)));
    await connect().enqueue({ ...job, kind: 'embedding' });
    expect((await rows()).map(({ data }) => data)).toEqual([job, { ...job, kind: 'embedding' }]);
  });

  test('keeps a job that arrives while its equal runs, and runs no more at once than it may', async () => {
    const { connect, rows } = setUp();
    const [queue, { opened, release }, runs] = [connect(), gate(), [] as unknown[]];
    await queue.enqueue(job);
    await queue.work(
      async (taken) => {
        runs.push(taken);
        await opened;
      },
      { concurrency: 1 },
    );
    await eventually(() => expect(runs).toEqual([job]));
    await queue.enqueue(job);
    await sleep(700);
    expect(runs).toEqual([job]);
    release();
    await eventually(async () => expect(await rows()).toEqual([]));
    expect(runs).toEqual([job, job]);
  });

  test('tries a failed job again, and neither stores nor logs the text of its error', async () => {
    const logged: unknown[] = [];
    const { connect, rows } = setUp({ logger: { warn: (fields) => logged.push(fields) } });
    const [queue, seen] = [connect(), [] as unknown[]];
    await queue.enqueue(job);
    await queue.work(
      async () => {
        if (seen.push(await rows()) === 1) throw new Error('walrus');
      },
      { concurrency: 1 },
    );
    await eventually(() => expect(seen).toHaveLength(2));
    expect(logged).toHaveLength(1);
    expect(JSON.stringify([seen, logged])).not.toContain('walrus');
  });

  test("renews a slow job's lease, and takes the job over once its worker is killed", async () => {
    // The lease is the one that the job was queued with, and the workers' own set only how often they look.
    const { schema, connect } = setUp({ leaseMs: 1000 });
    const [queue, runs] = [connect(), [] as unknown[]];
    await connect({ leaseMs: 3_600_000 }).enqueue(job);
    const code = `
      import { postgresQueue } from '@tierline/store-postgres';
      await postgresQueue(process.env.URL, { schema: '${schema}', leaseMs: 1000 })
        .work(() => new Promise(() => console.log('running')), { concurrency: 2 });`;
    const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', code], {
      env: { ...process.env, URL: database.url },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    await queue.work(async (taken) => void runs.push(taken), { concurrency: 1 });
    const age = (minutes) =>
      runSql(database.adminUrl, `update ${schema}.job set started_on = now() - interval '${minutes} min'`);
    const leaseSql = `select state, retry_count, started_on > now() - interval '10 min' as fresh from ${schema}.job`;
    for (let round = 0; round < 3; round++) {
      await age(45);
      await eventually(async () =>
        expect(await runSql(database.adminUrl, leaseSql)).toEqual([
          { state: 'active', retry_count: 0, fresh: true },
        ]),
      );
    }
    child.kill('SIGKILL');
    await eventually(async () => {
      await age(61);
      expect(runs).toEqual([job]);
    });
  });

  test('queues retention once for all workers, also after it has run', async () => {
    const { connect, rows } = setUp();
    const month = 31 * 24 * 60;
    await Promise.all([connect().scheduleRetention(month), connect().scheduleRetention(month)]);
    await connect().work(async () => {}, { concurrency: 1 });
    await eventually(async () => expect(await rows()).toMatchObject([{ state: 'completed' }]));
    await connect().scheduleRetention(month);
    expect(await rows()).toMatchObject([{ data: { kind: 'retention' }, state: 'completed' }]);
    await expect(connect().scheduleRetention(0)).rejects.toMatchObject({ code: 'invalid_option' });
  });

  test('queues retention again in the next interval', async () => {
    const [queue, runs] = [setUp().connect(), [] as unknown[]];
    await queue.scheduleRetention(1 / 60);
    await queue.work(async (taken) => void runs.push(taken), { concurrency: 1 });
    await eventually(() => expect(runs.length).toBeGreaterThan(1));
  });

  test('finishes a running job before it closes', async () => {
    const { connect, rows } = setUp();
    const [queue, started] = [connect(), gate()];
    await queue.enqueue(job);
    await queue.work(
      () => {
        started.release();
        return sleep(200);
      },
      { concurrency: 1 },
    );
    await started.opened;
    await Promise.all([queue.close(), queue.close()]);
    expect(await rows()).toEqual([]);
    await expect(queue.enqueue(job)).rejects.toMatchObject({ code: 'closed' });
  });
});
