import { createTierline, DEFAULT_MAX_FILE_BYTES } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { expect, it } from 'vitest';
import { addEntries, entriesOfDrop, entriesOfFiles } from './index.ts';

const newProject = () => createTierline({ store: memoryStore() }).project('shop');
const chosen = (files: Record<string, string>) =>
  entriesOfFiles(
    Object.entries(files).map(([path, text]) =>
      Object.assign(new File([text], path.split('/').at(-1)!), { webkitRelativePath: path }),
    ),
  );

it('adds a chosen folder, less what git ignores and what may be a secret', async () => {
  const project = newProject();
  const { added, skipped, ignored } = await addEntries(
    project,
    chosen({
      'app/.gitignore': '*.log\n/dist',
      'app/.git/config': 'x',
      'app/.env': 'KEY=1',
      'app/.ssh/config': 'x',
      'app/dist/out.js': 'x',
      'app/run.log': 'x',
      'app/src/.gitignore': '!kept.log',
      'app/src/kept.log': 'x',
      'app/src/dist/in.js': 'x',
      'app/key.txt': `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}`,
      'app/line\nbreak': 'x',
      'app/nul.txt': 'abcdef\0',
      'app/huge.txt': 'x'.repeat(DEFAULT_MAX_FILE_BYTES + 1),
    }),
  );
  expect(added).toEqual(['app/.gitignore', 'app/src/.gitignore', 'app/src/dist/in.js', 'app/src/kept.log']);
  expect(ignored).toEqual(['app/.git', 'app/dist', 'app/run.log']);
  expect(Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    'app/.env': 'secret',
    'app/.ssh': 'secret',
    'app/key.txt': 'secret',
    'app/line\nbreak': 'bad-name',
    'app/nul.txt': 'binary',
    'app/huge.txt': 'too-large',
  });
  expect(skipped.find(({ reason }) => reason === 'too-large')?.message).toContain(DEFAULT_MAX_FILE_BYTES);
});

it('reads every batch of a dropped folder, and goes on past a file that cannot be read', async () => {
  const file = (name) => ({ name, file: (resolve) => resolve(new Blob([name])) });
  const gone = { name: 'b', file: (_, reject) => reject(new DOMException('', 'NotFoundError')) };
  const batches = [[file('a'), gone], [file('c')], []];
  const folder = { name: 'f', createReader: () => ({ readEntries: (resolve) => resolve(batches.shift()) }) };
  const items = [{ webkitGetAsEntry: () => folder, getAsFile: () => null }, { getAsFile: () => null }];
  expect(await addEntries(newProject(), entriesOfDrop({ items }))).toMatchObject({
    added: ['f/a', 'f/c'],
    skipped: [{ path: 'f/b', reason: 'unreadable', message: 'it cannot be read (NotFoundError)' }],
  });
});

it('passes on what onProgress throws, and blames no folder for it', async () => {
  const onProgress = () => {
    throw new Error('No bar to draw');
  };
  const adding = addEntries(newProject(), chosen({ 'app/a.txt': 'x', 'app/b.txt': 'x' }), { onProgress });
  await expect(adding).rejects.toThrow('No bar to draw');
});
