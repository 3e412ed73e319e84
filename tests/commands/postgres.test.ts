import { describe, expect, it, onTestFinished } from 'vitest';
import { tierline } from '../../packages/cli/src/program.fixture.ts';
import { turns } from '../api/chat.ts';
import { hasPostgres, newDatabase } from '../support/postgres.ts';
import { until } from '../workers/rig.ts';
import { CONFIG, caller, launch, occupiedPort, SECRET, scratch, start, tokenFor } from './processes.ts';

const PASSWORD = 'hunter2';
const deadUrl = async () => `postgres://app:${PASSWORD}@127.0.0.1:${await occupiedPort()}/chat`;

async function expectRefusal(outcome: ReturnType<typeof tierline>, message: RegExp) {
  const { status, stdout, stderr } = await outcome;
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain(PASSWORD);
  expect([status === 0, stdout, stderr.split('\n').length]).toEqual([false, '', 2]);
}

describe.each([[['serve', '--local', '--port', '0']], [['worker']], [['sessions']]])('%j', (command) => {
  it.each([
    `postgres://app:${PASSWORD}@db.invalid:port/chat`,
    `postgres://app:${PASSWORD}/x@db.invalid/chat`,
    `postgres://db.invalid:12/${PASSWORD}@db.invalid/chat`,
    `postgres:/app:${PASSWORD}@db.invalid/chat`,
    `mysql://app:${PASSWORD}@db.invalid/chat`,
    `host=db.invalid password=${PASSWORD}`,
  ])('refuses %s without quoting it', (db) =>
    expectRefusal(tierline([...command, '--db', db]), /^tierline: invalid_option: .*USER:PASSWORD@HOST/),
  );

  it('says that the database cannot be reached', async () => {
    const env = { TIERLINE_DB: await deadUrl() };
    await expectRefusal(tierline(command, { env }), /^tierline: store_failed: /);
  });
});

it('hides the password of a URL in the wrong place', async () => {
  const url = await deadUrl();
  await expectRefusal(tierline(['serve', `--database=${url}`]), /unknown option.*app@127/);
  await expectRefusal(tierline(['backup', 'copy.db', '--db', url]), /pg_dump/);
  await expectRefusal(tierline(['replay', '--sample', '--db', url]), /only in SQLite/);
});

it('says how to install pg when it is missing', async () => {
  const { ended } = launch(['worker'], { TIERLINE_DB: await deadUrl() }, ['pg']);
  await expectRefusal(ended, /^tierline: store_failed: .*npm install pg/);
});

describe.skipIf(!hasPostgres)('on PostgreSQL', () => {
  async function database() {
    const { url, adminUrl, drop } = await newDatabase();
    onTestFinished(drop);
    return { url, adminUrl, password: new URL(url).password };
  }

  it('has a worker compact for a server, and both stop cleanly', async () => {
    const { url, password } = await database();
    const config = ['--config', scratch()('config.mjs', CONFIG)];
    const [server, worker] = await Promise.all([
      start(['serve', '--port', '0', ...config], { TIERLINE_DB: url, TIERLINE_JWT_SECRET: SECRET }),
      start(['worker', '--db', url, '--metrics-port', '0', '--concurrency', '2', ...config]),
    ]);
    const call = caller(server.url, await tokenFor('ann'));
    await call('/v1/sessions', { id: 'a', budget: 2000 });
    await call('/v1/sessions/a/items', turns(21));
    await call('/v1/sessions/a/compact', { background: true });
    await until(async () => {
      const { text } = await caller(worker.url)('/metrics');
      expect(text).toContain('compaction_count{trigger="manual",method="model"} 1');
      expect(text).toContain('tierline_jobs_total{kind="compaction",outcome="done"} 1');
    });
    expect((await call('/v1/sessions/a/compactions')).text).toContain('From the config.');
    expect((await caller(worker.url)('/healthz')).status).toBe(200);
    const outcomes = await Promise.all([server.stop(), worker.stop()]);
    expect(outcomes.map(({ status, stderr }) => [status, stderr.includes('summarizing')])).toEqual([
      [0, false],
      [0, true],
    ]);
    expect(JSON.stringify(outcomes)).not.toContain(password);
  });

  it('imports, lists and exports, and never prints the password', async () => {
    const { url, password } = await database();
    const file = scratch();
    const chat = file('chat.json', JSON.stringify(turns(4)));
    const { sessionId } = JSON.parse(
      (await tierline(['replay', chat, '--db', file('a.db'), '--json'])).stdout,
    );
    const { stdout: input } = await tierline(['export', sessionId, '--db', file('a.db')]);
    const run = async (...args: string[]) => {
      const { stdout, stderr } = await tierline(args, { input, env: { TIERLINE_DB: url } });
      expect(stdout + stderr).not.toContain(password);
      return stdout + stderr;
    };
    expect(await run('sessions')).toContain('There are no sessions in');
    expect(await run('import', '-', '--owner', 'ann')).toContain('1 added');
    expect(await run('sessions')).toContain('--owner ann');
    expect(await run('sessions', '--owner', 'ann', '--json')).toContain(sessionId);
    expect(await run('sessions', 'show', 'other')).toContain('not_found');
    expect(await run('export', '--project', 'none')).toContain('not_found');
    expect(await run('export', sessionId, '--owner', 'ann', '-o', file('out.json'))).toContain('Exported');
    expect((await tierline(['import', file('out.json'), '--db', file('b.db')])).stdout).toContain('1 added');
    expect(await run('add', chat, '--json')).toContain('"db": "postgres://');
  });

  it('takes a superuser only when told to', async () => {
    const args = ['sessions', '--db', (await database()).adminUrl];
    await expectRefusal(tierline(args), /TIERLINE_ALLOW_BYPASS_RLS=1/);
    expect((await tierline(args, { env: { TIERLINE_ALLOW_BYPASS_RLS: '1' } })).status).toBe(0);
  });

  it('refuses a wrong password', async () => {
    const url = Object.assign(new URL((await database()).url), { password: PASSWORD }).href;
    await expectRefusal(tierline(['worker', '--db', url]), /^tierline: store_failed: .*password/);
  });
});
