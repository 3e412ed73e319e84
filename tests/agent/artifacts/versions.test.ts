import { artifactsOf } from '@tierline/agent';
import { expect, it } from 'vitest';
import { collect } from '../../support/prompt.ts';
import { openProject, refusal, rig } from './rig.ts';

const from = (sessionId, runId) => ({
  sessionId,
  runId,
  agent: 'main',
  packId: 'p',
  itemId: 'i',
  model: 'm',
});

it('keeps every version, as text or bytes, and searches only the latest', async () => {
  const { project } = openProject();
  const artifacts = artifactsOf(project);
  const contents = [
    '\uFEFFwalrus\r\n',
    Uint8Array.of(0, 255, 7),
    '',
    '\x01'.repeat(50),
    Buffer.from('pelican'),
  ];
  for (const content of contents) await artifacts.save({ name: './out\\a.txt', content });
  const versions = await artifacts.versions('out/a.txt');
  expect(versions.map(({ version, isText }) => `${version} ${isText}`)).toEqual([
    '1 true',
    '2 false',
    '3 true',
    '4 true',
    '5 true',
  ]);
  expect(await Promise.all(versions.map(({ id }) => artifacts.read(id)))).toEqual([
    ...contents.slice(0, 4),
    new TextEncoder().encode('pelican'),
  ]);
  expect(await project.search('walrus')).toEqual([]);
  expect(await project.search('pelican')).toHaveLength(1);
  await artifacts.save({ name: 'out/a.txt', content: contents[1] });
  expect(await project.search('pelican')).toEqual([]);
});

it('numbers concurrent saves without a gap, and saves once for a key', async () => {
  const { project } = openProject();
  const save = (n) => artifactsOf(project).save({ name: 'a', content: `text ${n % 6}`, key: `k${n % 6}` });
  const saved = await Promise.all(Array.from({ length: 12 }, (_, n) => save(n)));
  expect(saved.slice(6)).toEqual(saved.slice(0, 6));
  const versions = await artifactsOf(project).versions('a');
  expect(versions.map(({ version }) => version)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(await project.readFile('.tierline/artifacts/a')).toBe(
    await artifactsOf(project).read(versions[5].id),
  );
});

it('lists in pages, by session, run and status', async () => {
  const artifacts = artifactsOf(openProject().project);
  for (let n = 0; n < 12; n++) {
    const { id } = await artifacts.save({
      name: `${n}`,
      content: '',
      provenance: from(`s${n % 2}`, `r${n % 3}`),
    });
    if (n % 4 === 0) await artifacts.reject(id);
  }
  const pages = async (options, cursor?) => {
    const page = await artifacts.list({ ...options, cursor });
    return [
      page.artifacts.map(({ name }) => name).join(),
      ...(page.cursor ? await pages(options, page.cursor) : []),
    ];
  };
  expect(await pages({ limit: 6 })).toEqual(['11,10,9,8,7,6', '5,4,3,2,1,0']);
  expect(await pages({ sessionId: 's1', limit: 4 })).toEqual(['11,9,7,5', '3,1']);
  expect(await pages({ sessionId: 's0', runId: 'r0', limit: 1 })).toEqual(['6', '0']);
  expect(await pages({ status: 'rejected', limit: 2 })).toEqual(['8,4', '0']);
  expect(await pages({ sessionId: 'other' })).toEqual(['']);
});

it('refuses bad arguments with the cause', async () => {
  const { project, tierline } = openProject();
  const artifacts = artifactsOf(project);
  const { id } = await artifacts.save({ name: 'a', content: 'a' });
  const cases = [
    [artifacts.save({ name: 'a', content: 5 }), 'invalid_option'],
    [artifacts.save({ name: '../a', content: '' }), 'outside_workspace'],
    [artifacts.save({ name: 'a', content: new Uint8Array(16 * 2 ** 20 + 1) }), 'limit_exceeded'],
    [artifacts.list({ cursor: 'x' }), 'invalid_option'],
    [artifacts.get('art_9'), 'not_found'],
    [artifactsOf(tierline.project('shop', { owner: 'other' })).get(id), 'not_found'],
    [artifacts.apply(id), 'invalid_option'],
    [artifacts.test(id), 'invalid_option'],
  ];
  const errors = await Promise.all(cases.map(([call]) => refusal(call)));
  expect(errors.map(({ code }) => code)).toEqual(cases.map(([, code]) => code));
  expect((await artifacts.list()).artifacts).toHaveLength(1);
});

it('travels in an export of the project', async () => {
  const { project, propose, artifacts } = rig({ a: 'one\n' });
  const proposed = await propose([{ path: 'a', content: 'two\n' }]);
  const other = openProject();
  await other.tierline.import((await collect(project.export())).join(''));
  expect(await artifactsOf(other.project).get(proposed.id)).toEqual(proposed);
  expect(await artifactsOf(other.project).diff(proposed.id)).toBe(await artifacts.read(proposed.id));
});
