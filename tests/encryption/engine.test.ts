import { anthropicMessages } from '@tierline/providers/anthropic';
import { expect, test } from 'vitest';
import { blocksIn, FACT, QUESTION, story } from '../recall/story.ts';
import { BOTH, NEW, newFile, OLD } from './setup.ts';

const GOAL = 'Refit the schooner Marigold';
const SYSTEM = 'You are the harbourmaster of Quillhaven.';
const MEMORY = 'The chandler, Ombretta, is quarantining.';
const FILE = {
  path: 'notes/windlass.md',
  content: '# Windlass\n\nGrease the gypsy with lanolin each spring.',
};
const SECRETS = ['padlock', 'Skipper', GOAL, SYSTEM, 'Ombretta', 'ombretta', 'windlass', 'lanolin'];

function repeatable() {
  let keys = 0;
  return { now: () => 1_760_000_000_000, newKey: () => `key${keys++}` };
}

async function work(tierline) {
  await tierline.project('harbour').addFiles([FILE]);
  const session = await tierline.session('refit', { project: 'harbour', goal: GOAL, budget: 3000 });
  await session.memories.add(MEMORY, { scope: 'project' });
  await session.append(story());
  const turns = [];
  for (const content of [QUESTION, 'What do I grease the windlass with?', 'Who is the chandler?']) {
    const model = 'claude-sonnet-4-5';
    const request = { model, max_tokens: 100, system: SYSTEM, messages: [{ role: 'user', content }] };
    const { request: sent, pack } = await session.prepare(anthropicMessages, request, { history: 'new' });
    const reply = { type: 'message', role: 'assistant', model, content: [{ type: 'text', text: 'Noted.' }] };
    await session.record(anthropicMessages, {
      ...reply,
      usage: { input_tokens: pack.tokens, output_tokens: 2 },
    });
    turns.push({ sent, packId: pack.id });
  }
  return turns;
}

async function look(tierline, turns) {
  const session = await tierline.session('refit');
  const project = tierline.project('harbour');
  return {
    replays: await Promise.all(turns.map(({ packId }) => tierline.replay(packId))),
    history: await session.history(anthropicMessages),
    compactions: await session.compactions(),
    memories: await session.memories.list(),
    file: await project.readFile(FILE.path),
    hits: await session.search('jiggling shackles'),
    projectHits: await project.search('lanolin chandler'),
    costs: await tierline.costs(),
  };
}

async function play(keys?) {
  const file = newFile();
  const tierline = file.start(keys, repeatable());
  const turns = await work(tierline);
  const whileOpen = file.bytes();
  await tierline.close();
  return { file, turns, whileOpen, closed: file.bytes() };
}

test('gives the same requests, searches and replays as a plain store, after a restart and a rotation too', async () => {
  const plain = await play();
  const expected = await look(plain.file.start(undefined, repeatable()), plain.turns);
  expect(expected.compactions).not.toEqual([]);
  expect(expected.hits[0].item.text).toBe(FACT);
  expect(expected.projectHits.map(({ item }) => item.text)).toEqual(
    expect.arrayContaining([MEMORY, FILE.content]),
  );
  expect(blocksIn(plain.turns[0].sent).join()).toContain('4471');

  const { file, turns } = await play(OLD);
  expect(JSON.stringify(turns)).toBe(JSON.stringify(plain.turns));
  expect(await look(file.start(OLD, repeatable()), turns)).toEqual(expected);
  await file.open(BOTH).reencrypt();
  expect(await look(file.start(NEW, repeatable()), turns)).toEqual(expected);
});

test('leaves no word, stem, goal or system prompt in the file or its log', async () => {
  const secretsIn = (bytes) => SECRETS.filter((secret) => bytes.includes(secret));
  // The stem without the rest of its word can only have come from the index.
  const stemsIn = (bytes) => bytes.match(/quarantin(?!ing)/g) ?? [];
  const [plain, encrypted] = [await play(), await play(OLD)];
  for (const bytesOf of [(run) => run.whileOpen['chat.db-wal'], (run) => run.closed['chat.db']]) {
    expect(secretsIn(bytesOf(plain))).toEqual(SECRETS);
    expect(stemsIn(bytesOf(plain))).not.toEqual([]);
    expect(bytesOf(encrypted)).toContain('tle1.k1.');
  }
  for (const bytes of [...Object.values(encrypted.whileOpen), ...Object.values(encrypted.closed)]) {
    expect([...secretsIn(bytes), ...stemsIn(bytes)]).toEqual([]);
  }
});
