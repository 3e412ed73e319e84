import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { artifactsOf, commandGate } from '@tierline/agent';
import { expect, it, vi } from 'vitest';
import { heldTimer } from '../held-timer.ts';
import { folders, isRunning, memoryWorkspace, openProject, refusal, rig, tree } from './rig.ts';

const node = (options = {}) => commandGate({ command: process.execPath, args: ['test.cjs'], ...options });
const testIs = (code: string) => [{ path: 'test.cjs', content: `const fs = require('fs');${code}` }];

it('blocks an apply while the tests fail on the patched copy, and keeps the verdict', async () => {
  const test =
    "const sum = require('./sum.cjs')(2, 3); console.error('got', sum); process.exit(sum === 5 ? 0 : 3);";
  const { root, artifacts, propose, text } = rig(
    { 'sum.cjs': 'module.exports = (a, b) => a - b;', 'test.cjs': test },
    node(),
  );
  const before = tree(root);
  const wrong = await propose([{ path: 'sum.cjs', oldText: '-', newText: '*' }]);
  expect(await refusal(artifacts.apply(wrong.id))).toMatchObject({
    code: 'gate_failed',
    facts: { output: 'got 6\n', exitCode: 3 },
  });
  expect(await artifacts.get(wrong.id)).toMatchObject({
    status: 'proposed',
    test: { ok: false, output: 'got 6\n' },
  });
  const right = await propose([{ path: 'sum.cjs', oldText: '-', newText: '+' }]);
  expect(await artifacts.test(right.id)).toMatchObject({ status: 'proposed', test: { ok: true } });
  expect(tree(root)).toEqual(before);
  await artifacts.apply(right.id);
  expect(text('sum.cjs')).toContain('a + b');
});

it('gives the command few variables and no shell, caps its output, and removes the copy', async () => {
  vi.stubEnv('TIERLINE_TEST_SECRET', 'hidden');
  const { apply } = rig(
    {},
    node({ args: ['test.cjs', '$HOME; *'], env: { GIVEN: 'yes' }, maxOutputLength: 1000 }),
  );
  const { test } = await apply(
    testIs(`const { env, argv } = process;
      console.log(process.cwd() + '\\n' + 'x'.repeat(3e6) + [env.TIERLINE_TEST_SECRET, env.GIVEN, argv[2]].join('|'));`),
  );
  vi.unstubAllEnvs();
  expect(test.output).toHaveLength(1000);
  expect(test.output).toMatch(/^\S+workspace\nx+\n.*left out.*\nx+\|yes\|\$HOME; \*\n$/);
  expect(existsSync(test.output.split('\n')[0])).toBe(false);
});

it('points links at the copy, so that a monorepo tests the patch and the real files stay', async () => {
  const files = {
    'packages/lib/index.js': 'exports.n = 1;',
    'node_modules/dep/index.js': 'exports.n = 10;',
    '../lib.js': 'exports.n = 100;',
    '.git/HEAD': '',
  };
  const { outer, root, propose, artifacts } = rig(files, node());
  symlinkSync('../packages/lib', join(root, 'node_modules/lib'));
  symlinkSync(join(root, 'packages'), join(root, 'absolute'));
  symlinkSync(join(root, 'later'), join(root, 'dangling'));
  symlinkSync('../lib.js', join(root, 'outside.js'));
  symlinkSync('..', join(root, 'up'));
  const before = tree(outer);
  const { id } = await propose([
    { path: 'packages/lib/index.js', oldText: '1', newText: '2' },
    ...testIs(`console.log(require('lib').n + require('dep').n + require('./outside.js').n, ['up', '.git'].some(fs.existsSync));
      for (const path of ['absolute/x', 'dangling', 'node_modules/dep/index.js']) fs.writeFileSync(path, '');`),
  ]);
  expect((await artifacts.test(id)).test).toMatchObject({ ok: true, output: '112 false\n' });
  expect(tree(outer)).toEqual(before);
});

it('links the folders that the host shares, and leaves them when it cleans up', async () => {
  const { root, apply, text } = rig({ 'node_modules/dep.js': 'kept' }, node({ share: ['node_modules'] }));
  mkdirSync(join(root, 'empty'));
  const { test } = await apply(
    testIs("console.log(fs.lstatSync('node_modules').isSymbolicLink(), fs.existsSync('empty'))"),
  );
  expect([test.output, text('node_modules/dep.js')]).toEqual(['true true\n', 'kept']);
});

it.each(['timeout', 'abort', 'exit'])('ends the whole process group on %s', async (end) => {
  const pidFile = join(folders().root, 'pid');
  const limit = heldTimer();
  const { propose, artifacts } = rig({}, node({ timeoutMs: limit.ms }));
  const { id } = await propose(
    testIs(`const { pid } = require('child_process').spawn('sleep', ['100'], { stdio: 'inherit' });
      fs.writeFileSync(${JSON.stringify(pidFile)}, String(pid)); ${end === 'exit' ? 'process.exit(1)' : ''}`),
  );
  const stop = new AbortController();
  const refused = refusal(artifacts.apply(id, { signal: stop.signal }));
  await vi.waitFor(() => expect(readFileSync(pidFile, 'utf8')).not.toBe(''), 30_000);
  if (end === 'abort') stop.abort();
  if (end === 'timeout') limit.fire();
  expect(await refused).toMatchObject(
    end === 'abort' ? { code: 'aborted' } : { code: 'gate_failed', facts: { timedOut: end === 'timeout' } },
  );
  await vi.waitFor(() => expect(isRunning(Number(readFileSync(pidFile, 'utf8')))).toBe(false), 10_000);
});

it('blocks the apply when the command is missing', async () => {
  const { root, apply } = rig({}, commandGate({ command: './no-such-program' }));
  expect(await refusal(apply(testIs('')))).toMatchObject({
    code: 'gate_failed',
    message: expect.stringContaining('ENOENT'),
  });
  expect(tree(root)).toEqual({});
});

it('notices an edit or a rejection that comes while the tests run', async () => {
  let meanwhile: () => unknown;
  const run = async () => ({ ok: true, output: String(await meanwhile()) });
  const { artifacts, propose, write, text } = rig({ a: 'old' }, { run });
  const { id } = await propose([{ path: 'a', content: 'new' }]);
  meanwhile = () => write('a', 'mine');
  expect((await refusal(artifacts.apply(id))).message).toContain('a has changed');
  write('a', 'old');
  meanwhile = () => artifacts.reject(id);
  expect((await refusal(artifacts.apply(id))).message).toContain('it is rejected');
  expect(text('a')).toBe('old');
});

it('works on a workspace and a gate that have no disk', async () => {
  const workspace = memoryWorkspace({ 'src/sum.js': 'a - b', 'src/want.js': '5' });
  const gate = {
    async run({ workspace, changes }) {
      const read = async (path) =>
        changes.find((change) => change.path === path)?.file ?? workspace.read(path);
      const [sum, want] = (await Promise.all(['src/sum.js', 'src/want.js'].map(read))).map(({ content }) =>
        new TextDecoder().decode(content),
      );
      const got = new Function('a', 'b', `return ${sum}`)(2, 3);
      return { ok: got === Number(want), output: `got ${got}` };
    },
  };
  const artifacts = artifactsOf(openProject().project, { workspace, gate });
  const propose = (newText) =>
    artifacts.propose({ name: 'fix', edits: [{ path: 'src/sum.js', oldText: '-', newText }] });
  expect((await refusal(artifacts.apply((await propose('*')).id))).facts.output).toBe('got 6');
  const { id } = await artifacts.apply((await propose('+')).id);
  expect(workspace.texts()).toEqual({ 'src/sum.js': 'a + b', 'src/want.js': '5' });
  await artifacts.undo(id);
  expect(workspace.texts()['src/sum.js']).toBe('a - b');
});

it.each([
  () => {
    throw new Error('No container');
  },
  async () => undefined,
])('blocks the apply with a typed error when a gate of the host is broken', async (run) => {
  const { apply, text } = rig({ f: 'old' }, { run });
  expect((await refusal(apply([{ path: 'f', content: 'new' }]))).code).toBe('gate_failed');
  expect(text('f')).toBe('old');
});

// Permissions do not stop root.
it.skipIf(process.getuid?.() === 0)('removes a copy in which the tests made a folder read-only', async () => {
  const { apply } = rig({}, node());
  const code = "fs.mkdirSync('a/b', { recursive: true }); fs.chmodSync('a', 0o500); console.log(__dirname);";
  const { test } = await apply(testIs(code));
  expect(existsSync(test.output.trim())).toBe(false);
});
