import { artifactsOf } from '@tierline/agent';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { forAll } from '../../support/for-all.ts';
import { memoryWorkspace, openProject, refusal } from './rig.ts';

const HEAD = '--- a/f\n+++ b/f\n';
const ABC = 'a\nb\nc\n';

function inMemory(files, project = openProject().project) {
  const workspace = memoryWorkspace(files);
  return { workspace, artifacts: artifactsOf(project, { workspace }) };
}

async function patched(files, change, project?) {
  const { workspace, artifacts } = inMemory(files, project);
  const { id } = await artifacts.propose({
    name: 'p',
    [typeof change === 'string' ? 'patch' : 'edits']: change,
  });
  await artifacts.apply(id);
  return workspace.texts();
}

it.each([
  ['counts too low', ABC, `${HEAD}@@ -1,1 +1,1 @@\n a\n-b\n+B\n+B\n c\n`, 'a\nB\nB\nc\n'],
  ['counts too high, on the wrong line', ABC, `${HEAD}@@ -70,9 +70,9 @@\n a\n-b\n+B\n`, 'a\nB\nc\n'],
  ['no numbers', ABC, `${HEAD}@@\n-b\n+B`, 'a\nB\nc\n'],
  ['hunks out of order', ABC, `${HEAD}@@ @@\n b\n-c\n+C\n@@ @@\n-a\n+A\n b\n`, 'A\nb\nC\n'],
  ['a fence and prose', ABC, `Here:\n\`\`\`diff\n${HEAD}@@ -2 +2 @@\n-b\n+B\n\`\`\`\n- Done.\n`, 'a\nB\nc\n'],
  ['a mail signature', ABC, `${HEAD}@@ -2 +2 @@\n-b\n+B\n-- \n2.47.0\n\n`, 'a\nB\nc\n'],
  ['blank context without its space', 'a\n\nb\n', `${HEAD}@@ -1,3 +1,3 @@\n a\n\n-b\n+B\n\n`, 'a\n\nB\n'],
  ['other space at the ends', 'a \nb\t\nc\n', `${HEAD}@@ -1,2 +1,2 @@ \n a\n-b \n+B\n  \n`, 'a \nB\nc\n'],
  ['no context', ABC, `${HEAD}@@ -1,0 +2 @@\n+x\n`, 'a\nx\nb\nc\n'],
  [
    'lines like a header',
    '-- x\nb\n',
    `${HEAD}@@ -1 +1 @@\n--- x\n+++ y\n@@ -2 +2 @@\n-b\n+B\n`,
    '++ y\nB\n',
  ],
  [
    'a file with CRLF and a BOM',
    '\uFEFFa\r\nb\r\n',
    `${HEAD}@@ -1,2 +1,2 @@\n-a\n+A\n b\n`,
    '\uFEFFA\r\nb\r\n',
  ],
  ['mixed endings', 'a\r\nb\nc\n', `${HEAD}@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n`, 'a\r\nB\nc\n'],
  [
    'a patch saved on Windows',
    ABC,
    `\uFEFF${HEAD}@@ -2 +2 @@\n-b\n+B\n`.replaceAll('\n', '\r\n'),
    'a\nB\nc\n',
  ],
  ['an unmarked missing newline', 'a\nb', `${HEAD}@@ -2 +2,2 @@\n b\n+c\n`, 'a\nb\nc'],
  ['a newline added', 'a', `${HEAD}@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+a\n`, 'a\n'],
  [
    'an edit of a CRLF file',
    'a\r\nb\r\n',
    [{ path: 'f', oldText: '\nb', newText: '\n$&\nc' }],
    'a\r\n$&\r\nc\r\n',
  ],
  ['a whole file in the old style', '\uFEFFa\r\n', [{ path: 'f', content: 'x\ny\n' }], '\uFEFFx\r\ny\r\n'],
  ['LF lines in a CRLF file', 'a\r\nb\r\nc\n', `${HEAD}@@ -3 +3 @@\n-c\n+C\n`, 'a\r\nb\r\nC\n'],
  [
    'an edit of such lines',
    'a\r\nb\r\nc\n',
    [{ path: 'f', oldText: 'c\n', newText: 'C\n' }],
    'a\r\nb\r\nC\n',
  ],
  ['a line above a BOM', '\uFEFFa\n', `${HEAD}@@ -1 +1,2 @@\n+x\n \uFEFFa\n`, 'x\n\uFEFFa\n'],
  ['that line removed', 'x\n\uFEFFa\n', `${HEAD}@@ -1,2 +1 @@\n-x\n \uFEFFa\n`, '\uFEFFa\n'],
  [
    'hunks that moved alike',
    'b\nx\na\nb\n',
    `${HEAD}@@ -1 +1 @@\n-a\n+A\n@@ -2 +2 @@\n-b\n+B\n`,
    'b\nx\nA\nB\n',
  ],
])('takes %s', async (_, before, change, after) => {
  expect(await patched({ f: before }, change)).toEqual({ f: after });
});

it('creates, changes, renames and deletes in one miscounted patch', async () => {
  const patch = `--- /dev/null\n+++ b/new/n\n@@ -0,0 +1,2 @@\n+n\n${HEAD}@@ -1,7 +1 @@\n-a\n+A
--- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n-g\ndiff --git a/old "b/caf\\303\\251"\nrename from old\nrename to "caf\\303\\251"\n`;
  expect(await patched({ f: ABC, gone: 'g\n', old: 'o' }, patch)).toEqual({
    'new/n': 'n\n',
    f: 'A\nb\nc\n',
    café: 'o',
  });
});

it('copies a file as it was before the patch, as Git does', async () => {
  const patch = `${HEAD}@@ -1 +1 @@\n-a\n+A\ndiff --git a/f b/g\nsimilarity index 100%\ncopy from f\ncopy to g\n`;
  expect(await patched({ f: ABC }, patch)).toEqual({ f: 'A\nb\nc\n', g: ABC });
});

it.each([
  ['diff.mnemonicPrefix', 'c/n', 'i/n', 'n'],
  ['diff.mnemonicPrefix, quoted', '"c/\\303\\251"', '"i/\\303\\251"', 'é'],
  ['diff.noprefix', 'b/n', 'b/n', 'b/n'],
  ['a space at the end', 'a/n ', 'b/n ', 'n '],
])('finds the path of a Git diff with %s', async (_, left, right, path) => {
  const git = `diff --git ${left} ${right}\n`;
  const create = `${git}new file mode 100644\n`;
  expect(await patched({}, create)).toEqual({ [path]: '' });
  expect(await patched({}, `${create}--- /dev/null\n+++ ${right}\t\n@@ -0,0 +1 @@\n+a\n`)).toEqual({
    [path]: 'a\n',
  });
  const change = `${git}--- ${left}\t\n+++ ${right}\t\n@@ -1 +1 @@\n-a\n+b\n`;
  expect(await patched({ [path]: 'a\n' }, change)).toEqual({ [path]: 'b\n' });
});

it('takes the paths of a rename from its own lines, which have no prefix', async () => {
  const patch = 'diff --git a/f b/f\nrename from a/f\nrename to b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n';
  expect(await patched({ 'a/f': 'a\n', f: 'a\n' }, patch)).toEqual({ 'b/f': 'b\n', f: 'a\n' });
});

it.each([
  [`${HEAD}@@ -1 +1 @@\n-c\n+C\n@@ -2 +2 @@\n-b\n+B\n`, 'it fits at line 2 and at line 4'],
  ['diff --git f\nrename from f\n', 'names no path'],
  [`${HEAD}@@ -1 +1 @@\n-a\n+hidden() // \0\n`, 'would not be text'],
  [[{ path: 'n', content: 'hidden() // \0' }], 'would not be text'],
  [[{ path: 'f', oldText: 'a', newText: '\uD83D' }], 'would not be text'],
  [
    `${HEAD}@@ -1 +1 @@\n-a\n+A\n@@ -2,2 +2,2 @@\n b\n-x\n+y\n`,
    'to f at hunk 2: line 3 is "c" where the hunk expects "x"',
  ],
  [`${HEAD}@@ -9 +9 @@\n-b\n+B\n`, 'it fits at line 2 and at line 4'],
  [`${HEAD}@@ -1 +1 @@\n-a\n+A\n@@ -1 +1 @@\n-a\n+Z\n`, 'an earlier hunk also changes line 1'],
  [`${HEAD}@@ -1 +1 @@\n-a\n+A\nb\n-c\n`, 'line 6 of the patch, "b", has no sign'],
  ['--- /dev/null\n+++ b/n\n@@ -0,0 +1,2 @@\n+one\ntwo\n', 'has no sign'],
  ['--- /dev/null\n+++ b/f\n@@ -0,0 +1 @@\n+a\n', 'already exists'],
  ['--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n', 'more lines than it shows'],
  ['--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n', 'no such file'],
  ['--- a/bin\n+++ b/bin\n@@ -1 +1 @@\n-a\n+b\n', 'not UTF-8'],
  ['--- a/f\n+++ b/g\n@@ -1 +1 @@\n-a\n+b\n', 'names two files'],
  ['diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@ -0,0 +1 @@\n+..\n', 'is a link'],
  ['diff --git a/bin b/bin\nGIT binary patch\nliteral 1\n', 'binary patch'],
  ['@@ -1 +1 @@\n-a\n+b\n', 'no file header'],
  ['Looks good!', 'names no file'],
  [`${HEAD}@@ -1 +1 @@\n a\n`, 'changes nothing'],
  [[{ path: 'f', oldText: 'b', newText: '' }], 'at edit 1: oldText occurs at line 2 and at line 4'],
  [[{ path: 'f', oldText: 'a\nb\nx', newText: '' }], 'at line 3, goes on with "c" instead of "x"'],
  [
    [
      { path: 'n', content: '' },
      { path: 'n/m', content: '' },
    ],
    'as a folder',
  ],
])('refuses %j', async (change, cause) => {
  const error = await refusal(patched({ f: 'a\nb\nc\nb\n', bin: 'a\0' }, change));
  expect(error).toMatchObject({ code: 'patch_failed', message: expect.stringContaining(cause) });
});

it('gets through repetitive input, or refuses it by its size', async () => {
  const files = { f: `${'a\n'.repeat(200_000)}z\n` };
  const long = `${HEAD}@@\n${' a\n'.repeat(100_000)}-b\n`;
  expect((await refusal(patched(files, long))).code).toBe('patch_failed');
  const edit = { path: 'f', oldText: `${'a\n'.repeat(50_000)}b${'\na'.repeat(50_000)}`, newText: '' };
  expect((await refusal(patched(files, [edit]))).code).toBe('patch_failed');
  expect((await refusal(patched(files, HEAD + '@@\n z\n'.repeat(9000)))).code).toBe('limit_exceeded');

  const numbered = (prefix) => Array.from({ length: 20_000 }, (_, n) => prefix + n).join('\n');
  const { artifacts } = inMemory({ f: numbered('a') });
  const { id } = await artifacts.propose({ name: 'p', edits: [{ path: 'f', content: numbered('b') }] });
  expect(await patched({ f: numbered('a') }, await artifacts.read(id))).toEqual({ f: numbered('b') });
});

const line = fc.constantFrom(
  'a',
  'a',
  'b',
  '',
  ' ',
  '-- x',
  '++ x',
  '@@ -1 +1 @@',
  '\\ no',
  'é😀',
  'diff --git a b',
);
const lines = fc.option(fc.array(line, { minLength: 1, maxLength: 14 }), { nil: undefined });
const style = fc.record({ bom: fc.constantFrom('', '\uFEFF'), eol: fc.constantFrom('\n', '\r\n') });
const file = fc.record({ style, before: lines, after: lines, ends: fc.tuple(fc.boolean(), fc.boolean()) });

it('turns random edits into a patch that applies, undoes and reads back', async () => {
  const { project } = openProject();
  await forAll(fc.array(file, { minLength: 1, maxLength: 3 }), 150, async (files) => {
    const [before, after] = ['before', 'after'].map((side, index) =>
      Object.fromEntries(
        files.flatMap(({ style: { bom, eol }, ends, [side]: text }, n) =>
          text ? [[`d/f ${n}`, bom + text.join(eol) + (ends[index] ? eol : '')]] : [],
        ),
      ),
    );
    const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    if (paths.length === 0) return;
    const edits = paths.map((path) =>
      path in after ? { path, content: after[path] } : { path, delete: true },
    );
    const { workspace, artifacts } = inMemory(before, project);
    const { id } = await artifacts.propose({ name: 'p', edits });
    await artifacts.apply(id);
    expect(workspace.texts()).toEqual(after);
    await artifacts.undo(id);
    expect(workspace.texts()).toEqual(before);
    expect(await patched(before, await artifacts.diff(id), project)).toEqual(after);
  });
});

it('refuses a path that is only a prefix', async () => {
  expect((await refusal(patched({}, '--- /dev/null\n+++ b/\n@@\n+a\n'))).message).toContain('names no file');
});
