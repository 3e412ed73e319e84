import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { sqliteStore } from '@tierline/store-sqlite';
import { expect, it, onTestFinished, vi } from 'vitest';
import { failure } from '../../api/chat.ts';
import { scratch } from '../../commands/processes.ts';
import { counting, isReduction, promptOf, sent, setup, upTo } from './setup.ts';
import { tickets } from './tickets.ts';

const VICTIM = fileURLToPath(new URL('victim.ts', import.meta.url));

it('goes on after a SIGKILL in a batch and one in a reduction, and repeats only those requests', async () => {
  const path = scratch()('chat.db');
  const { tierline, session, behaviour, calls, url, start, run, texts } = await setup(
    {},
    { store: sqliteStore(path) },
  );
  onTestFinished(() => tierline.close());
  const records = tickets(120);
  const hung = () => calls.filter((call) => call.behaviour?.fault);

  for (const isLast of [() => calls.length === 5, () => calls.filter(isReduction).length === 3]) {
    const before = hung().length;
    behaviour.script = (call) => (isLast() ? { fault: 'hang' } : counting(call, 60));
    const child = spawn(process.execPath, ['--import', 'tsx', VICTIM, path, url], { stdio: 'inherit' });
    onTestFinished(() => void child.kill('SIGKILL'));
    await vi.waitUntil(() => hung().length > before, { timeout: 50_000 });
    await expect(start({ records })).rejects.toMatchObject(failure('conflict', /running already/));
    child.kill('SIGKILL');
    await once(child, 'exit');
  }

  behaviour.script = (call) => counting(call, 60);
  const { status, text, digest } = await run({ records });
  expect([status, text]).toEqual(['done', expect.stringMatching(/^Count=120 /)]);
  const answered = calls.filter((call) => !call.behaviour?.fault);
  expect(sent(answered)).toEqual(upTo(120));
  expect(answered.map(promptOf)).toEqual(expect.arrayContaining(hung().map(promptOf)));
  expect(await texts()).toEqual([digest]);
  expect((await session.costs()).calls).toBe(answered.length);
  expect((await tierline.sessions({ archived: 'all' })).sessions).toHaveLength(1);

  const unbroken = await setup({ script: (call) => counting(call, 60) });
  await unbroken.run({ records, concurrency: 1 });
  expect(answered).toHaveLength(unbroken.calls.length);
}, 120_000);
