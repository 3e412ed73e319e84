import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { postgresQueue } from '@tierline/store-postgres';
import { beforeAll, describe, expect, test } from 'vitest';
import { findPgBouncer, freePort, serverFolder, serverUser } from '../../scripts/postgres.js';
import { hasPostgres, runSql } from '../support/postgres.ts';
import { closing, commitAt, eventually, open, sessionOf, sharedDatabase } from './support.ts';

describe.skipIf(!hasPostgres || !findPgBouncer())('through PgBouncer in transaction mode', () => {
  const database = sharedDatabase();
  let url: string;

  beforeAll(async () => {
    const direct = new URL(database.url);
    const port = await freePort();
    const folder = serverFolder({
      users: `"${direct.username}" "${direct.password}"\n`,
      'pgbouncer.ini': [
        '[databases]',
        `* = host=${direct.hostname} port=${direct.port || 5432}`,
        '[pgbouncer]',
        'listen_addr = 127.0.0.1',
        `listen_port = ${port}`,
        'unix_socket_dir =',
        'auth_type = scram-sha-256',
        'auth_file = users',
        'pool_mode = transaction',
        // So every client gets the connection that the last one used.
        'default_pool_size = 1',
      ].join('\n'),
    });
    const child = spawn(findPgBouncer() as string, ['pgbouncer.ini'], {
      cwd: folder,
      stdio: 'ignore',
      ...serverUser,
    });
    const exited = once(child, 'exit');
    url = Object.assign(direct, { host: `127.0.0.1:${port}` }).href;
    await eventually(() => runSql(url, 'select'));
    return async () => {
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true });
    };
  });

  test('owners share one connection, and leave nothing on it', async () => {
    const nodes = [0, 1].map(() => open(url, { listenUrl: database.url }));
    const heard = new Set();
    nodes[0].watch((ref) => heard.add(ref?.owner));
    await eventually(() => expect(heard.size).toBe(1));
    await Promise.all(
      Array.from({ length: 8 }, async (_, n) => {
        const session = await nodes[n % 2].openSession(sessionOf(`user${n}`));
        for (let version = 0; version < 4; version++) {
          expect(await nodes[n % 2].commit(session, commitAt(version, session.owner))).toBe(true);
          expect(await nodes[0].commit(session, commitAt(version))).toBe(false);
          const records = await nodes[1].read(session, 'items', [[1, 9]]);
          expect(records.map(({ payload }) => payload)).toEqual(Array(version + 1).fill(session.owner));
        }
      }),
    );
    await nodes[0].purge();
    await eventually(() => expect(heard.size).toBe(9));
    const left = `select (select count(*) from tierline.tierline_sessions) + (select count(*) from pg_prepared_statements)
      + (select count(*) from pg_settings where source = 'session' and name <> 'application_name')
      + (select count(*) from pg_listening_channels()) as count`;
    expect(await runSql(url, left)).toEqual([{ count: '0' }]);
  });

  test('the queue carries a job', async () => {
    const [queue, runs] = [closing(postgresQueue(url)), [] as unknown[]];
    await queue.work(async (job) => void runs.push(job), { concurrency: 2 });
    await queue.enqueue({ kind: 'compaction', key: 'a' });
    await eventually(() => expect(runs).toHaveLength(1));
  });
});
