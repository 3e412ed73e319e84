import { anthropicMessages } from '@tierline/providers/anthropic';
import { openaiChat } from '@tierline/providers/openai';

// No Node APIs and no test runner, so that a browser and the script that writes the fixtures can use this too.

const filler = 'and so the talk went on for a while '.repeat(6);

async function all(iterable) {
  const values: any[] = [];
  for await (const value of iterable) values.push(value);
  return values;
}

async function exchange(session, question, answer = 'Noted.') {
  await session.prepare(
    openaiChat,
    { model: 'gpt-4o', messages: [{ role: 'user', content: question }] },
    { history: 'new' },
  );
  const choice = { index: 0, finish_reason: 'stop', message: { role: 'assistant', content: answer } };
  return session.record(openaiChat, { model: 'gpt-4o-2024-08-06', choices: [choice] });
}

/** A project, `harbour`, that has every kind of record: branches, compactions, recall, a fork, an erasure and more. */
export async function fillSample(tierline) {
  const project = tierline.project('harbour');
  await project.addFiles([
    { path: 'notes/berths.md', content: '# Berths\nThe old ferry lies at pontoon seven.' },
  ]);
  await project.addFiles([{ path: 'notes/berths.md', content: '# Berths\nThe ferry lies at quay nine.' }]);
  await project.memories.add('The harbour master drinks only cocoa.');
  await project.setRetention({ maxAgeMs: 10 ** 14 });

  const session = await tierline.session('main', {
    budget: 2000,
    goal: 'Run the harbour',
    project: 'harbour',
  });
  const memory = await session.memories.add('The shed padlock opens with 1111.');
  await session.memories.revise(memory.id, 'The shed padlock opens with 4417.');
  await exchange(session, 'Odd text: a\u0000b \ud83d 会话 "}],\n{ \\', 'Here:\n```ts\nlet tide = 1;\n```');
  await session.append({ role: 'user', content: 'Always moor bow first.', name: 'Pilot', pinned: true });
  const mistake = await exchange(session, 'What is the key?', 'It is hunter2-walrus.');
  await session.erase(mistake.id);
  const start = await session.checkpoint('start', { keep: true });
  await exchange(session, 'This goes on a branch that is left behind, with the marlinspike.');
  await session.restore(start.id);
  for (let turn = 0; turn < 16; turn++)
    await exchange(session, `Question ${turn} ${filler}`, `Answer ${turn} ${filler}`);
  await exchange(session, 'What opens the shed padlock, and at which quay does the ferry lie?');
  await session.pinFile('notes/berths.md');
  const call = { type: 'tool_use', id: 'toolu_1', name: 'tides', input: { day: 3 } };
  const messages = [
    { role: 'user', content: 'When is high water?' },
    { role: 'assistant', content: [{ type: 'thinking', thinking: 'Look it up.', signature: 'c2ln' }, call] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: '06:40' }] },
  ];
  const request = { model: 'claude-sonnet-4-5', max_tokens: 500, system: 'You run a harbour.', messages };
  await session.prepare(anthropicMessages, request, { history: 'new', state: 'It is Tuesday.' });
  await session.rename('Harbour desk');

  const fork = await session.fork({ id: 'fork' });
  await exchange(fork, 'Only the fork asks about lanterns.');
  await fork.archive();
  await exchange(await session.newFromTask({ id: 'task' }), 'Carry on.');
}

const QUERIES = ['padlock', 'ferry quay pontoon', 'marlinspike', 'lanterns', 'cocoa', 'walrus'];

/** All that a program can read of one session. A replay that is refused gives its code. */
export async function readSession(tierline, id, options = {}) {
  const session = await tierline.findSession(id, options);
  const replays: string[] = [];
  for await (const pack of session.packs())
    replays.push(await tierline.replay(pack.id).then(JSON.stringify, ({ code }) => code));
  const hits: string[][] = [];
  for (const query of QUERIES)
    hits.push((await session.search(query, { branches: 'all' })).map(({ item }) => item.text));
  const read = {
    info: await session.info(),
    items: await all(session.items()),
    replays,
    hits,
    checkpoints: await session.checkpoints(),
    compactions: await session.compactions(),
    changes: await all(session.changes()),
    charges: await all(session.charges()),
    memories: await session.memories.list(),
    pinnedFiles: await session.pinnedFiles(),
  };
  return JSON.parse(JSON.stringify(read));
}

export async function readSample(tierline) {
  const project = tierline.project('harbour');
  const read: any = {
    files: await project.files(),
    retention: await project.retention(),
    costs: await tierline.costs({ project: 'harbour' }),
  };
  for (const id of ['main', 'fork', 'task']) read[id] = await readSession(tierline, id);
  return JSON.parse(JSON.stringify(read));
}

export const exportSample = async (tierline, project = 'harbour') =>
  (await all(tierline.project(project).export())).join('');
