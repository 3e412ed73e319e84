import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { artifactsOf } from '@tierline/agent';
import { workspaceFolder } from '@tierline/server';
import { expect, test } from 'vitest';
import { collect } from '../support/prompt.ts';
import {
  agentRig,
  calling,
  clientOf,
  eventually,
  follow,
  newFolder,
  ofType,
  type Settings,
  toEnd,
} from './agent-rig.ts';
import { everyPage } from './harness.ts';

const CHECK = "process.exit(require('fs').readFileSync('total.txt', 'utf8') === '42\\n' ? 0 : 1)";
const proposing = (content: string) =>
  calling('propose_patch', { name: 'fix', edits: [{ path: 'total.txt', content }] });

async function setUp(agent: Settings['agent'] = {}) {
  const workspaces = newFolder();
  const pathOf = (owner: string, project: string, name: string) =>
    join(workspaceFolder(workspaces, { owner, project }), name);
  const write = (path: string, content: string) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
  const rig = await agentRig({ agent: { workspaces, ...agent } });
  const teamOf = (user: string) => clientOf(rig.rig, user).project('team', { owner: 'ann' });
  return {
    ...rig,
    workspaces,
    pathOf,
    write,
    teamOf,
    total: write(pathOf('ann', 'team', 'total.txt'), '41\n'),
  };
}

test("an editor's patch is reviewed, held back by the gate, fixed, applied by the owner and undone", async () => {
  const { rig, chat, chatAs, teamOf, plays, total } = await setUp({
    gate: { command: process.execPath, args: ['-e', CHECK] },
  });
  expect(JSON.stringify(rig.logs)).toContain('The test command is not confined');
  const [{ cursor }] = await follow(chat);
  const { artifacts } = teamOf('ann');
  plays.push(proposing('43\n'));
  const frames: any[] = [];
  await chatAs('eddie').runs.start('Fix the total.', { onFrame: (frame) => frames.push(frame) });
  const [{ artifact: wrong }] = ofType(frames, 'artifact');
  expect(await teamOf('vera').artifacts.diff(wrong.id)).toContain('-41\n+43\n');
  expect(JSON.stringify(await chatAs('vera').replay(wrong.provenance.packId))).toContain('Fix the total.');
  await expect(artifacts.apply(wrong.id)).rejects.toMatchObject({ status: 422, code: 'gate_failed' });
  expect(readFileSync(total, 'utf8')).toBe('41\n');
  await teamOf('eddie').artifacts.reject(wrong.id);

  plays.push(proposing('42\n'), calling('apply_artifact', { id: 'art_2' }));
  const { approvals } = await chatAs('eddie').runs.start('Again.', toEnd);
  expect((await artifacts.test('art_2')).test).toMatchObject({ ok: true, testedAt: expect.any(Date) });
  await chat.runs.approve(approvals[0]!.id, toEnd);
  expect(readFileSync(total, 'utf8')).toBe('42\n');

  const events = await follow(chatAs('vera'), cursor);
  const told = () =>
    ofType(events, 'artifact').map(({ artifact }) => [artifact.version, artifact.status, artifact.test.ok]);
  expect(told()).toEqual([
    [1, 'rejected', false],
    [2, 'applied', true],
  ]);
  await artifacts.undo('art_2');
  expect(readFileSync(total, 'utf8')).toBe('41\n');
  await eventually(() => expect(told().at(-1)).toEqual([2, 'undone', true]));
  writeFileSync(total, 'Changed meanwhile.');
  await expect(artifacts.apply('art_2')).rejects.toMatchObject({ status: 409 });

  expect((await artifacts.versions('fix')).map(({ id }) => id)).toEqual(['art_1', 'art_2']);
  expect(await everyPage(rig.as('ann'), '/v1/projects/team/artifacts', 'artifacts')).toMatchObject([
    { id: 'art_2' },
    { id: 'art_1' },
  ]);
  expect(await collect(artifacts.list({ sessionId: 'chat', runId: '1' }))).toMatchObject([{ id: 'art_1' }]);
});

test("an editor's run reaches neither the owner's other projects nor another owner", async () => {
  const { chatAs, plays, mock, pathOf, write, total } = await setUp();
  const secrets = [
    write(pathOf('ann', 'home', 'diary.txt'), 'quokka'),
    write(pathOf('bob', 'team', 'diary.txt'), 'quokka'),
  ];
  symlinkSync(dirname(secrets[0]!), pathOf('ann', 'team', 'link'));
  const paths = ['../home/diary.txt', '../../bob/team/diary.txt', 'link/diary.txt', secrets[0]!];
  plays.push({
    calls: [
      { name: 'read_file', input: { path: 'total.txt' } },
      ...paths.flatMap((path) => [
        { name: 'read_file', input: { path } },
        { name: 'propose_patch', input: { name: 'spoil', edits: [{ path, content: 'spoiled' }] } },
      ]),
    ],
  });
  const frames: any[] = [];
  await chatAs('eddie').runs.start('Look around.', { onFrame: (frame) => frames.push(frame) });
  const stages = ofType(frames, 'tool').map(({ stage }) => stage);
  expect([
    stages.filter((stage) => stage === 'done').length,
    stages.filter((stage) => stage === 'failed').length,
  ]).toEqual([1, 8]);
  expect(JSON.stringify(mock.calls)).not.toContain('quokka');
  expect([...secrets, total].map((path) => readFileSync(path, 'utf8'))).toEqual(['quokka', 'quokka', '41\n']);
});

test("a user whose id is a path, or another's in capitals, writes only to a root of their own", async () => {
  const { rig, workspaces, pathOf, total } = await setUp();
  const names = [
    ['ANN', 'team'],
    ['ann/team/..', 'team'],
    ['..', '../x'],
    ['bob', '../ann/team'],
  ] as const;
  for (const [owner, project] of names) {
    const { id } = await artifactsOf(rig.server.tierline.project(project, { owner })).save({
      name: 'total.txt',
      content: owner,
    });
    await clientOf(rig, owner).project(project).artifacts.apply(id);
    expect(readFileSync(pathOf(owner, project, 'total.txt'), 'utf8')).toBe(owner);
  }
  expect(readFileSync(total, 'utf8')).toBe('41\n');
  expect(readdirSync(workspaces)).toHaveLength(names.length + 1);
});

test('a member cannot read credentials through the diff of a file with their name', async () => {
  const { rig, teamOf, pathOf, write } = await setUp();
  const saved = artifactsOf(rig.server.tierline.project('team', { owner: 'ann' }));
  for (const [name, content] of [
    ['.env', 'TOKEN=quokka'],
    ['deploy.txt', '-----BEGIN RSA PRIVATE KEY-----\nquokka'],
  ] as const) {
    write(pathOf('ann', 'team', name), content);
    const { id } = await saved.save({ name, content: 'x' });
    await expect(teamOf('eddie').artifacts.diff(id)).rejects.toMatchObject({ status: 403 });
    expect(await teamOf('ann').artifacts.diff(id)).toContain('quokka');
  }
});

test('content is a download that a browser does not run, byte for byte', async () => {
  const { rig, teamOf, pathOf } = await setUp();
  const content = Uint8Array.from([...Buffer.from('<script>alert(1)</script>'), 0, 255]);
  const { id } = await artifactsOf(rig.server.tierline.project('team', { owner: 'ann' })).save({
    name: 'web/zoë; x.html',
    content,
  });
  expect(await teamOf('vera').artifacts.read(id)).toEqual(content);
  expect(
    Object.fromEntries(
      (await rig.as('ann').call('GET', `/v1/projects/team/artifacts/${id}/content`)).headers,
    ),
  ).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment; filename="zo___x.html"',
    'content-security-policy': "sandbox; default-src 'none'",
    'x-content-type-options': 'nosniff',
  });
  expect(existsSync(pathOf('ann', 'team', 'web'))).toBe(false);
});

test("a moved session does not tell of its new project's artifact under an old id", async () => {
  const { rig, chat, plays } = await setUp();
  const [{ cursor }] = await follow(chat);
  await artifactsOf(rig.server.tierline.project('home', { owner: 'ann' })).save({
    name: 'other.md',
    content: '',
  });
  plays.push(proposing('42\n'));
  await chat.runs.start('Fix it.', toEnd);
  expect(ofType(await follow(chat, cursor), 'artifact')).toHaveLength(1);
  await chat.update({ project: 'home' });
  await eventually(async () => expect(ofType(await follow(chat, cursor), 'artifact')).toEqual([]));
});

test('Python is off until it is turned on', async () => {
  const { chat, mock } = await agentRig();
  await chat.runs.start('Hello', toEnd);
  const names = (mock.calls[0]!.body as any).tools.map(({ name }) => name);
  expect(names.filter((name) => !name.startsWith('tierline_')).sort()).toEqual([
    'read_artifact',
    'save_artifact',
  ]);
});

test('real Python reads the project, and is saved as a tool that members can see and remove', async () => {
  const { chat, teamOf, plays } = await setUp({ python: true });
  await teamOf('ann').addFiles([{ path: 'sales.csv', content: '20\n22\n' }]);
  const code = "total = sum(map(int, open('/project/sales.csv')))\nopen('sum.txt', 'w').write(str(total))";
  plays.push(
    calling('run_python', { code }),
    calling('save_tool', { name: 'add_up', description: 'Adds up sales.', code }),
  );
  const { approvals } = await chat.runs.start('Add them up.', toEnd);
  expect(Buffer.from(await teamOf('vera').artifacts.read('art_1')).toString()).toBe('42');
  await chat.runs.approve(approvals[0]!.id, toEnd);

  const { savedTools } = teamOf('eddie');
  const tool = {
    name: 'add_up',
    version: 1,
    code,
    createdAt: expect.any(Date),
    provenance: { sessionId: 'chat' },
  };
  expect([await savedTools.list(), await savedTools.versions('add_up')]).toMatchObject([[tool], [tool]]);
  await expect(savedTools.get('add_up', 2)).rejects.toMatchObject({ status: 404 });
  expect([await savedTools.remove('add_up'), await savedTools.remove('add_up')]).toEqual([true, false]);
  expect(await savedTools.versions('add_up')).toEqual([]);
});

test('each project of each owner has a sandbox of its own, and closing the server closes them', async () => {
  const made: { ran: string[]; isClosed: boolean }[] = [];
  const sandbox = () => {
    const own = { ran: [] as string[], isClosed: false };
    made.push(own);
    return {
      run: async (code: string) => ({ ok: own.ran.push(code) > 0, stdout: '', stderr: '' }),
      close: async () => {
        own.isClosed = true;
      },
    };
  };
  const { rig, plays } = await setUp({ python: { sandbox }, maxSandboxes: 2 });
  for (const code of ['ann team', 'bob team', 'ann team', 'ann home']) {
    const [owner, project] = code.split(' ');
    plays.push(calling('run_python', { code }));
    await (await clientOf(rig, owner!).createSession({ project })).runs.start('Go', toEnd);
  }
  expect(made).toEqual([
    { ran: ['ann team', 'ann team'], isClosed: false },
    { ran: ['bob team'], isClosed: true },
    { ran: ['ann home'], isClosed: false },
  ]);
  await rig.server.close();
  expect(made.filter(({ isClosed }) => !isClosed)).toEqual([]);
});
