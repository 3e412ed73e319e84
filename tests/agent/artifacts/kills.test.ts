import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { artifactsOf, artifactTools, nodeWorkspace } from '@tierline/agent';
import { TierlineError } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { expect, it, vi } from 'vitest';
import { collect } from '../../support/prompt.ts';
import { agentRig, calls } from '../loop-rig.ts';
import { folders, isRunning, openProject, refusal, tree } from './rig.ts';

const VICTIM = fileURLToPath(new URL('victim.ts', import.meta.url));

async function site() {
  const disk = folders({ a: 'old a', b: 'old b' });
  const { root } = disk;
  const database = join(disk.outer, 'store.db');
  const { tierline, project } = openProject(sqliteStore(database));
  const workspace = nodeWorkspace(root);
  const artifacts = artifactsOf(project, { workspace });
  const before = tree(root);
  const edits = [
    { path: 'a', content: 'new a' },
    { path: 'b', delete: true },
    { path: 'c/d', content: 'new d' },
  ];
  const { id } = await artifacts.propose({ name: 'p', edits });
  const start = (plan) =>
    spawn(
      process.execPath,
      ['--import', 'tsx', VICTIM, JSON.stringify({ database, root, id, call: 'apply', ...plan })],
      { stdio: 'inherit' },
    );
  const kill = async (plan) => expect(await once(start(plan), 'exit')).toEqual([null, 'SIGKILL']);
  const status = async () => (await artifacts.get(id)).status;
  return { ...disk, tierline, workspace, artifacts, id, before, start, kill, status };
}

const AFTER = { a: expect.stringMatching(/new a$/), c: { d: expect.stringMatching(/new d$/) } };

// The steps: the intent, the three files, the mark that they are written, and the removal of the intent.
it.each([1, 2, 3, 4, 5, 6])('is all or nothing after a kill before step %i of an apply', async (step) => {
  const { root, artifacts, id, before, kill, status, text } = await site();
  await kill({ step });
  expect([text('a'), existsSync(join(root, 'c/d'))]).toEqual([step > 2 ? 'new a' : 'old a', step > 4]);
  // Any call that reads the workspace clears up first.
  await artifacts.save({ name: 'unrelated', content: '' });
  if (step > 1)
    expect([await status(), tree(root)]).toEqual(step > 4 ? ['applied', AFTER] : ['proposed', before]);
  await artifacts.apply(id);
  expect([await status(), tree(root)]).toEqual(['applied', AFTER]);
  await artifacts.undo(id);
  expect(tree(root)).toEqual(before);
});

it('finishes an undo that was killed halfway', async () => {
  const { root, artifacts, id, before, kill, text } = await site();
  await artifacts.apply(id);
  await kill({ call: 'undo', step: 3 });
  expect([text('a'), text('c/d')]).toEqual(['old a', 'new d']);
  await artifacts.undo(id);
  expect(tree(root)).toEqual(before);
});

it("lets another project roll it back, and spares a person's later edit", async () => {
  const { tierline, workspace, artifacts, id, kill, write, text, status } = await site();
  await kill({ step: 4 });
  write('a', 'mine');
  await artifactsOf(tierline.project('other'), { workspace }).save({ name: 'x', content: '' });
  expect([text('a'), text('b')]).toEqual(['mine', 'old b']);
  expect([(await refusal(artifacts.apply(id))).code, await status()]).toEqual(['conflict', 'proposed']);
});

it('waits for a live process, and takes over from a killed one, whose tests end with it', async () => {
  const { outer, root, artifacts, id, start } = await site();
  const note = join(outer, 'note');
  const test = `require('fs').writeFileSync(${JSON.stringify(note)}, JSON.stringify([process.pid, process.cwd()])); setTimeout(() => {}, 1e5)`;
  const child = start({ test });
  const [pid, copy] = await vi.waitFor(() => JSON.parse(readFileSync(note, 'utf8')), 60_000);
  const waited = await refusal(artifacts.apply(id, { signal: AbortSignal.timeout(300) })).finally(() =>
    child.kill('SIGKILL'),
  );
  expect(waited.code).toBe('aborted');
  await artifacts.apply(id);
  expect(tree(root)).toEqual(AFTER);
  await vi.waitFor(() => expect([isRunning(pid), existsSync(copy)]).toEqual([false, false]), 10_000);
});

it("rolls back a file that is secret too, when a model's tool clears up", async () => {
  const { root, workspace, before, kill } = await site();
  await kill({ step: 4 });
  const tools = artifactTools({ workspace, isSecret: (path) => path === 'a' });
  const script = [calls(['save_artifact', { name: 'a.md', content: '' }])];
  const { agent, session } = await agentRig(script, { tools, session: { project: 'other' } });
  await collect(await agent.run(session, 'Save it'));
  expect(tree(root)).toEqual(before);
});

it('waits with a rollback until it can read every file', async () => {
  const { root, tierline, workspace, artifacts, id, before, kill } = await site();
  await kill({ step: 4 });
  const failure = new TierlineError('unreadable_file', 'Too many open files.', { fix: 'Try again.' });
  const read = (path) => (path === 'a' ? Promise.reject(failure) : workspace.read(path));
  const failing = artifactsOf(tierline.project('shop'), { workspace: { ...workspace, read } });
  await failing.reject(id).catch(() => undefined);
  await artifacts.reject(id);
  expect(tree(root)).toEqual(before);
});
