import { artifactsOf, artifactTools, nodeWorkspace } from '@tierline/agent';
import { expect, it, vi } from 'vitest';
import { collect } from '../../support/prompt.ts';
import { agentRig, calls, ofType } from '../loop-rig.ts';
import { folders, openProject, refusal, tree } from './rig.ts';

const session = { project: 'shop' };

it('runs the gate only once approved, and gives the model its output to fix the patch', async () => {
  const { root, text } = folders({ 'sum.js': 'a - b' });
  const run = vi.fn(async ({ changes }) => {
    const code = new TextDecoder().decode(changes[0].file.content);
    return { ok: code === 'a + b', output: `Tested ${code}` };
  });
  const fix = (newText) =>
    calls([
      'propose_patch',
      { name: 'fix', edits: [{ path: 'sum.js', oldText: '-', newText, delete: false }] },
    ]);
  const script = [
    calls(['list_files'], ['read_file', { path: 'sum.js' }]),
    fix('*'),
    calls(['apply_artifact', { id: 'art_1' }]),
    fix('+'),
    calls(['apply_artifact', { id: 'art_2' }]),
  ];
  const tools = artifactTools({ workspace: () => nodeWorkspace(root), gate: { run } });
  const { agent, session: chat, results, tierline, mock } = await agentRig(script, { tools, session });
  const frames = await collect(await agent.run(chat, 'Fix the sum'));
  for (const runs of [0, 1]) {
    expect([run.mock.calls.length, text('sum.js')]).toEqual([runs, 'a - b']);
    frames.push(...(await collect(await agent.approve(chat, ofType(frames, 'approval').at(-1).approval.id))));
  }
  expect(text('sum.js')).toBe('a + b');
  const [listed, read, , failed] = await results();
  expect([listed.content, read.content]).toEqual(['sum.js', 'a - b']);
  expect(failed).toMatchObject({ isError: true, content: expect.stringContaining('Tested a * b') });
  const announced = ofType(frames, 'artifact').map(({ artifact }) => artifact);
  expect(announced.map(({ version, status, test }) => [version, status, test?.ok])).toEqual([
    [1, 'proposed', undefined],
    [1, 'proposed', false],
    [2, 'proposed', undefined],
    [2, 'applied', true],
  ]);
  expect(ofType(frames, 'tool').some(({ message }) => /^Testing art_2/.test(message))).toBe(true);
  const { provenance } = await artifactsOf(tierline.project('shop')).get('art_2');
  expect(await tierline.replay(provenance.packId)).toEqual(mock.calls[3].body);
});

it('brings the latest version to a later session of the project, by search and by recall', async () => {
  // The summary that the new session starts with quotes only the start of a call.
  const save = (days) =>
    calls([
      'save_artifact',
      { name: 'refunds.md', content: `${'Some preamble. '.repeat(30)}\nWalrus refunds take ${days} days.` },
    ]);
  const {
    agent,
    session: chat,
    another,
    mock,
  } = await agentRig([save('ninety'), save('eleven')], { tools: artifactTools(), session });
  await (await agent.run(chat, 'Write the policy')).done;
  const next = await chat.newFromTask();
  expect(JSON.stringify(await next.search('walrus refunds'))).toContain('.tierline/artifacts/refunds.md');
  await (await another().run(next, 'How long do walrus refunds take?')).done;
  const recalled = JSON.stringify(mock.calls.at(-1).body).split('.tierline/artifacts/refunds.md')[1];
  expect(recalled).toContain('take eleven days');
  expect(recalled).not.toContain('ninety');
  expect((await collect(next.packs())).at(-1).items).toContainEqual(
    expect.objectContaining({ form: 'recalled', bucket: 'artifacts' }),
  );
});

async function direct(files) {
  const disk = folders(files);
  const { tierline, project } = openProject();
  const tools = artifactTools({ workspace: nodeWorkspace(disk.root) });
  const context = { tierline, session: await tierline.session('s', session), progress() {}, announce() {} };
  const call = async (name, input, key = crypto.randomUUID()) =>
    tools.find((tool) => tool.name === name).run(input, { ...context, key });
  return { ...disk, project, call };
}

it('keeps secrets from the model, by whatever tool', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${'hunter2'.repeat(9)}\n`;
  const { root, call, project } = await direct({
    '.env': 'A=hunter2\n',
    '.ssh/config': 'hunter2',
    '.git/config': 'hunter2',
    'notes.txt': key,
  });
  const before = tree(root);
  const { id } = await artifactsOf(project).save({ name: 'sub/.env.local', content: 'hunter2' });
  const attempts = [
    ...['.env', './.ENV', '.ssh/config', '.git/config', 'notes.txt', '../x'].map((path) => [
      'read_file',
      { path },
    ]),
    ['propose_patch', { name: 'p', edits: [{ path: '.env', oldText: 'A=x', newText: '' }] }],
    ['propose_patch', { name: 'p', patch: 'diff --git a/.env b/x\ncopy from .env\ncopy to x\n' }],
    ['save_artifact', { name: '.env', content: '' }],
    ['read_artifact', { id }],
    ['apply_artifact', { id }],
  ];
  for (const [name, input] of attempts) {
    expect(await refusal(call(name, input))).toMatchObject({
      code: 'outside_workspace',
      message: expect.not.stringContaining('hunter2'),
    });
  }
  expect(await call('list_files', {})).toBe('notes.txt');
  expect(tree(root)).toEqual(before);
});

it('pages long files, long lines and long folders without losing anything', async () => {
  const content = `${'line\n'.repeat(900)}x${'😀'.repeat(15_000)}\nend`;
  const many = Array.from({ length: 230 }, (_, n) => [`many/${n}`, '']);
  const { call } = await direct({ long: content, ...Object.fromEntries(many) });
  let read = '';
  for (let at = { line: 1 }; at; ) {
    const page = await call('read_file', { path: 'long', ...at });
    const [note = '', line, column] =
      /(?:\n\[|\[Lines.*)Go on with line (\d+)(?: and column (\d+))?\.\]$/.exec(page) ?? [];
    expect(page.length).toBeLessThan(12_100);
    read += page.slice(0, page.length - note.length);
    at = line && { line: Number(line), column: column && Number(column) };
  }
  expect(read).toBe(content);
  expect(await call('list_files', { folder: 'many' })).toMatch(/30 more. Go on with offset 200/);
  expect((await call('list_files', { folder: 'many/', offset: 200 })).split('\n')).toHaveLength(30);
});

it('takes effect once when a call is repeated, even after its patch was applied', async () => {
  const { call, text } = await direct({ a: 'one' });
  for (const _ of [1, 2]) {
    const { id } = await call(
      'propose_patch',
      { name: 'p', edits: [{ path: 'a', oldText: 'one', newText: 'two' }] },
      'k1',
    );
    await call('apply_artifact', { id });
    await call('save_artifact', { name: 'r', content: 'report' }, 'k2');
  }
  expect(text('a')).toBe('two');
  expect((await call('read_artifact', {})).map(({ name }) => name)).toEqual(['r', 'p']);
  expect(await call('read_artifact', { name: 'r' })).toMatch(/"version":1.*\nreport$/);
});
