import { relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { workspaceFolder } from './workspace-folder.ts';

const ids = [
  ...[
    '',
    '_local',
    '.',
    '..',
    '../..',
    '/',
    '/etc',
    'a/b',
    'a\\b',
    'a_b',
    'C:',
    'con',
    'nul',
    'ann.',
    'ann ',
    'ann\n',
  ],
  ...[
    'ann',
    'Ann',
    'ANN',
    'zo\u00eb',
    'zoe\u0308',
    'k',
    '\u212a',
    'x'.repeat(512),
    `${'x'.repeat(511)}y`,
    '🌍'.repeat(256),
  ],
];

test('plain ids are their own folders', () => {
  expect(workspaceFolder('/srv/work', { owner: 'ann-1', project: 'team' })).toBe('/srv/work/ann-1/team');
});

test('any owner and project get a folder of their own, two levels down, on any file system', () => {
  // An id that is another's folder name must not get that folder.
  const all = [
    ...ids,
    ...ids.slice(2).map((project) => workspaceFolder('/', { owner: 'a', project }).slice(3)),
  ];
  const distinct = [...new Set(all)];
  const folders = distinct.flatMap((owner) =>
    distinct.map((project) => relative('/srv/work', workspaceFolder('/srv/work', { owner, project }))),
  );
  expect(new Set(folders).size).toBe(distinct.length ** 2);
  for (const folder of folders)
    expect(folder.replace(sep, '/')).toMatch(/^[a-z0-9_+-]{1,64}\/[a-z0-9_+-]{1,64}$/);
  expect(folders.join()).not.toMatch(/\/(con|nul),/);
});
