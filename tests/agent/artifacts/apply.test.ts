import {
  chmodSync,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { artifactsOf, nodeWorkspace } from '@tierline/agent';
import { expect, it } from 'vitest';
import { refusal, rig, tree } from './rig.ts';

const FILES = { 'run.sh': 'one\n', 'old/gone': 'gone\n' };
const EDITS = [
  { path: 'run.sh', oldText: 'one', newText: 'two' },
  { path: 'old/gone', delete: true },
  { path: 'new/deep/file', content: 'new\n' },
];

it('applies once, keeps modes, and undoes to the very same tree', async () => {
  const { root, artifacts, propose, text, write } = rig(FILES);
  chmodSync(join(root, 'run.sh'), 0o750);
  chmodSync(join(root, 'old/gone'), 0o600);
  const before = tree(root);
  const { id, files } = await propose(EDITS);
  expect(files).toEqual(['run.sh', 'old/gone', 'new/deep/file']);
  expect(tree(root)).toEqual(before);

  expect((await artifacts.apply(id)).status).toBe('applied');
  expect(tree(root)).toEqual({
    'run.sh': '100750 two\n',
    old: {},
    new: { deep: { file: expect.any(String) } },
  });
  write('run.sh', 'mine\n');
  await artifacts.apply(id);
  expect(await refusal(artifacts.undo(id))).toMatchObject({ code: 'conflict', facts: { path: 'run.sh' } });
  expect([text('run.sh'), text('new/deep/file')]).toEqual(['mine\n', 'new\n']);
  expect((await refusal(artifacts.reject(id))).code).toBe('conflict');

  write('run.sh', 'two\n');
  await artifacts.undo(id);
  expect((await artifacts.undo(id)).status).toBe('undone');
  expect(tree(root)).toEqual(before);
  await artifacts.reject(id);
  expect((await refusal(artifacts.apply(id))).code).toBe('conflict');
});

it('changes the executable bit when the patch says so', async () => {
  const { root, apply, artifacts } = rig(FILES);
  chmodSync(join(root, 'run.sh'), 0o640);
  const { id } = await apply('diff --git a/run.sh b/run.sh\nold mode 100644\nnew mode 100755\n');
  expect(statSync(join(root, 'run.sh')).mode & 0o777).toBe(0o750);
  await artifacts.undo(id);
  expect(statSync(join(root, 'run.sh')).mode & 0o777).toBe(0o640);
});

it.each(['run.sh', 'old/gone', 'new/deep/file'])('writes nothing when %s has changed since', async (path) => {
  const { root, artifacts, propose, write } = rig(FILES);
  const { id } = await propose(EDITS);
  write(path, 'one\nmine\n');
  const before = tree(root);
  expect(await refusal(artifacts.apply(id))).toMatchObject({ code: 'conflict', facts: { path } });
  expect(tree(root)).toEqual(before);
});

it('puts everything back when a write fails', async () => {
  const { root, project, workspace, propose } = rig(FILES);
  const before = tree(root);
  const { id } = await propose(EDITS);
  const write = (path, file) =>
    path.startsWith('new/') ? Promise.reject(new Error('full')) : workspace.write(path, file);
  const artifacts = artifactsOf(project, { workspace: { ...workspace, write } });
  expect((await refusal(artifacts.apply(id))).message).toContain('put back: full');
  expect(tree(root)).toEqual(before);
  expect((await artifacts.get(id)).status).toBe('proposed');
});

it('lets one of several rival patches win, also across projects', async () => {
  const { root, tierline, text } = rig({ a: '-', b: '-' });
  const rivals = [];
  for (const content of ['0', '1', '2', '3']) {
    const artifacts = artifactsOf(tierline.project(content), { workspace: nodeWorkspace(root) });
    const { id } = await artifacts.propose({
      name: 'p',
      edits: ['a', 'b'].map((path) => ({ path, content })),
    });
    rivals.push(() =>
      artifacts.apply(id).then(
        () => content,
        ({ code }) => code,
      ),
    );
  }
  const outcomes = await Promise.all([...rivals, ...rivals].map((apply) => apply()));
  expect(outcomes.sort()).toEqual([text('a'), text('b'), ...Array(6).fill('conflict')]);
});

it('diffs, applies and undoes a file, over nothing but what it knows', async () => {
  const { project, artifacts, text, write, root } = rig({ 'notes.md': 'old\n' });
  const first = await artifacts.save({ name: 'notes.md', content: 'first\n' });
  const second = await artifactsOf(project).save({ name: 'notes.md', content: 'second\n' });
  expect(await artifacts.diff(second.id)).toContain('-old\n+second\n');
  expect((await refusal(artifacts.apply(second.id))).code).toBe('conflict');
  await artifacts.apply(first.id);
  await artifacts.apply(second.id);
  expect(text('notes.md')).toBe('second\n');
  await artifacts.undo(second.id);
  await artifacts.undo(first.id);
  expect(text('notes.md')).toBe('old\n');
  write('notes.md', 'mine\n');
  expect((await refusal(artifacts.apply(first.id))).code).toBe('conflict');

  const image = await artifacts.save({ name: 'a.png', content: Uint8Array.of(137, 0, 255) });
  expect(await artifacts.diff(image.id)).toContain('Binary files');
  await artifacts.apply(image.id);
  expect([...readFileSync(join(root, 'a.png'))]).toEqual([137, 0, 255]);
});

it('refuses every path that leaves the root, and writes nothing', async () => {
  const { outer, root, propose } = rig(FILES);
  writeFileSync(join(outer, 'theirs'), 'theirs');
  symlinkSync(outer, join(root, 'old/up'));
  symlinkSync(join(outer, 'theirs'), join(root, 'link'));
  symlinkSync(join(outer, 'nothing'), join(root, 'dangling'));
  const before = tree(outer);
  const paths = [
    '../theirs',
    'old/../../theirs',
    '..\\theirs',
    join(outer, 'theirs'),
    'C:\\x',
    'old/up/theirs',
    'old/up/new/x',
    'link',
    'dangling',
    'dangling/x',
    '.git/hooks/x',
    'old/.GIT./config',
    '.g\u200cit/x',
    'GIT~1/x',
    '.tierline-apply/intent.json',
    'old',
    'run.sh/x',
    'x'.repeat(300),
  ];
  for (const path of paths) {
    const patch = `--- /dev/null\n+++ b/fine\n@@ -0,0 +1 @@\n+x\n--- /dev/null\n+++ ${path}\n@@ -0,0 +1 @@\n+x\n`;
    for (const change of [patch, [{ path, content: 'x' }]]) {
      expect((await refusal(propose(change))).code, path).toBe('outside_workspace');
    }
  }
  expect(tree(outer)).toEqual(before);
});

it('refuses a link that appears after the proposal, and does not write through a hard link', async () => {
  const { outer, root, propose, artifacts, apply, text } = rig(FILES);
  const { id } = await propose(EDITS);
  renameSync(join(root, 'old'), join(outer, 'old'));
  symlinkSync(join(outer, 'old'), join(root, 'old'));
  const before = tree(outer);
  expect((await refusal(artifacts.apply(id))).message).toContain('old is a link');
  expect(tree(outer)).toEqual(before);

  linkSync(join(root, 'run.sh'), join(outer, 'twin'));
  await apply([EDITS[0]]);
  expect([text('run.sh'), text('../twin')]).toEqual(['two\n', 'one\n']);

  mkdirSync(join(outer, 'state'));
  symlinkSync(join(outer, 'state'), join(root, '.tierline-apply'));
  expect((await refusal(artifacts.apply(id))).code).toBe('outside_workspace');
});

it('trusts neither the paths nor the verdict of a forged record', async () => {
  const { outer, project, propose, artifacts } = rig(FILES, { run: async () => ({ ok: false, output: '' }) });
  const { id } = await propose([EDITS[2]]);
  const key = `artifacts/record/${id}`;
  const { value } = await project.journal.get(key);
  const before = tree(outer);
  await project.journal.write([
    { key, value: { ...value, test: { ok: true, output: '', at: 0 }, pending: 'applied' } },
  ]);
  expect((await refusal(artifacts.apply(id))).code).toBe('gate_failed');
  const changes = [{ path: '.git/config', before: value.changes[0].after }];
  await project.journal.write([{ key, value: { ...value, status: 'applied', changes } }]);
  expect((await refusal(artifacts.undo(id))).code).toBe('outside_workspace');
  expect(tree(outer)).toEqual(before);
});

it('spares an edit that comes after the files were compared', async () => {
  const { project, workspace, propose, write, text } = rig({ a: 'old', b: 'old' });
  const { id } = await propose(['a', 'b'].map((path) => ({ path, content: 'new' })));
  const slow = {
    ...workspace,
    async write(path, file) {
      if (path === 'a') write('b', 'mine');
      await workspace.write(path, file);
    },
  };
  const error = await refusal(artifactsOf(project, { workspace: slow }).apply(id));
  expect([error.code, text('a'), text('b')]).toEqual(['conflict', 'old', 'mine']);
});

it('keeps a file private that was made so after the proposal', async () => {
  const { root, propose, artifacts } = rig({ f: 'a' });
  const { id } = await propose('diff --git a/f b/f\nold mode 100644\nnew mode 100755\n');
  chmodSync(join(root, 'f'), 0o600);
  await artifacts.apply(id);
  expect(statSync(join(root, 'f')).mode & 0o766).toBe(0o700);
});
