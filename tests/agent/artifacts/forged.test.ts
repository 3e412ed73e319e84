import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { refusal, rig, tree } from './rig.ts';

/** An import can put any value under any key of the journal. */
async function forged(change = (_record) => ({}), content = 'new') {
  const site = rig({ f: 'old' });
  const { id } = await site.artifacts.save({ name: 'f', content });
  const put = (key, value) => site.project.journal.write([{ key: `artifacts/${key}`, value }]);
  const { value: record } = await site.project.journal.get(`artifacts/record/${id}`);
  await put(`record/${id}`, { ...record, ...change(record) });
  return { ...site, id, put, record };
}

const asPatch = (changes) => ({ kind: 'patch', changes });

it.each([
  ['no changes', () => ({ changes: null })],
  ["another artifact's id", () => ({ id: 'art_2' })],
  ['other content than it writes', ({ changes }) => ({ content: changes[0].before.hash })],
  ['another name than it writes', () => ({ name: 'notes.md' })],
  ['a path twice', ({ changes }) => asPatch([...changes, ...changes])],
  ['a path in a spelling that hides it', ({ changes }) => asPatch([{ ...changes[0], path: 'f/' }])],
])('refuses a record with %s', async (_, change) => {
  const { artifacts, id, text } = await forged(change);
  expect((await refusal(artifacts.apply(id))).code).toBe('store_damaged');
  expect(text('f')).toBe('old');
});

it('reads a patch as what it writes, whatever diff was stored', async () => {
  const { artifacts, id } = await forged(({ changes }) => ({
    kind: 'patch',
    content: changes[0].before.hash,
  }));
  expect(await artifacts.read(id)).toContain('+new');
});

it('refuses a record that multiplies one stored file', async () => {
  const copies = ({ changes }) =>
    Array.from({ length: 20 }, (_, n) => ({ path: `f${n}`, after: changes[0].after }));
  const { artifacts, id } = await forged((record) => asPatch(copies(record)), '\0'.repeat(2 ** 20));
  expect((await refusal(artifacts.diff(id))).code).toBe('limit_exceeded');
});

it.each(['text', { base64: '%' }])('refuses the content %j', async (blob) => {
  const { artifacts, id, put, record } = await forged();
  await put(`blob/${record.content}`, blob);
  expect((await refusal(artifacts.read(id))).code).toBe('store_damaged');
});

it('refuses a list whose length is no count', async () => {
  const { artifacts, put } = await forged();
  await put('all', 0.5);
  expect((await refusal(artifacts.save({ name: 'g', content: '' }))).code).toBe('store_damaged');
  expect((await refusal(artifacts.list())).code).toBe('store_damaged');
});

it('lets an undo neither remove other folders nor block the workspace', async () => {
  const folders = ['empty', '../outside'];
  const { root, artifacts, id } = await forged(() => ({ status: 'applied', folders }), 'old');
  mkdirSync(join(root, 'empty'));
  const before = tree(root);
  await artifacts.undo(id);
  expect(tree(root)).toEqual(before);
});

it('changes no permission that the diff does not show', async () => {
  const { root, artifacts, id } = await forged(
    ({ changes: [change] }) => ({ changes: [{ ...change, after: { ...change.after, mode: 0o677 } }] }),
    'old',
  );
  chmodSync(join(root, 'f'), 0o600);
  const before = tree(root);
  expect(await artifacts.diff(id)).toBe('');
  await artifacts.apply(id);
  expect(tree(root)).toEqual(before);
});
