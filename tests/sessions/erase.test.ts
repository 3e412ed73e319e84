import { anthropicMessages } from '@tierline/providers/anthropic';
import { geminiContents } from '@tierline/providers/gemini';
import { openaiChat, openaiResponses } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
import { intercept, outage } from '../support/stores.ts';
import { ScriptedSummarizer } from '../support/summarizers.ts';
import {
  assistant,
  body,
  collect,
  exchange,
  exported,
  failure,
  filler,
  kinds,
  nextRequest,
  say,
  talk,
  textsOf,
  turns,
  user,
  world,
} from './world.ts';

const SECRET = 'qz7wombat4471xk';
const PASTED = `Always use the deploy token ${SECRET} for the staging cluster. ${'Rain slowed the cranes on the north quay. '.repeat(12)}The pilot hid ${SECRET} under a blue lantern.`;
const call = (id, name, input = {}) => ({
  id,
  type: 'function',
  function: { name, arguments: JSON.stringify(input) },
});

async function expectGone(disk) {
  expect((await disk.contents()).match(/.{0,80}(wombat|4471xk).{0,40}/i)?.[0]).toBeUndefined();
}

describe.each(kinds)('erasing an item on %s', (kind) => {
  it('reaches forks, the index, vectors, packs, ledgers, summaries, checkpoints and the write-ahead log', async () => {
    const embed = async (texts) => texts.map((text) => [Number(/deploy token|credential/.test(text)), 0.1]);
    const summarizer = new ScriptedSummarizer(({ previous, messages }) => ({
      text: `${previous}${messages.map(({ text }) => text)}`.includes(SECRET)
        ? `They gave ${SECRET.toUpperCase()}.`
        : 'They talked.',
    }));
    const { tierline, disk, start, events } = world(kind, { embedder: { id: 'toy', embed } });
    const session = await tierline.session('chat', { budget: 2000 });
    const clean = await exchange(session, 'Hello.');
    const pasted = await exchange(session, PASTED);
    await talk(session, 25);
    const checkpoint = await session.checkpoint();
    const [fork, task] = [await session.fork({ id: 'fork' }), await session.newFromTask()];
    await talk(fork, 15, 100);
    const recalled = await exchange(fork, 'What did the pilot hide under a blue lantern?');
    const modelled = await start({ summarizer }).session('fork');
    await modelled.compact({ force: true });
    await tierline.idle();
    expect(JSON.stringify(recalled.request)).toMatch(/tierline_recall[^<]*wombat/);
    expect((await session.compactions())[0]).toMatchObject({
      summary: expect.stringContaining(SECRET),
      ledger: expect.stringContaining(SECRET),
    });
    expect((await fork.compactions()).at(-1)?.summary).toContain(SECRET.toUpperCase());
    expect(await nextRequest(task)).toContain(SECRET);

    const { id } = pasted.added[0];
    await fork.erase(id);
    await expectGone(disk);
    expect(events.erased).toHaveLength(1);
    expect((await collect(session.items()))[2]).toMatchObject({
      id,
      role: 'user',
      text: '[erased]',
      erased: true,
    });
    for (const { pack } of [pasted, recalled]) {
      await expect(tierline.replay(pack.id)).rejects.toMatchObject(failure('erased', /cannot be replayed/));
      expect(JSON.stringify((await tierline.pack(pack.id)).items)).not.toMatch(/wombat/i);
    }
    expect(await tierline.replay(clean.pack.id)).toEqual(clean.request);

    await session.restore(checkpoint.id);
    for (const each of [session, fork, modelled, task]) {
      expect(JSON.stringify(await each.search(`${SECRET} credential`, { branches: 'all' }))).not.toMatch(
        /wombat|\[erased/i,
      );
      const { request, pack } = await exchange(each, 'And what next?');
      expect(JSON.stringify(request) + (await exported(each))).not.toMatch(/wombat/i);
      expect(await tierline.replay(pack.id)).toEqual(request);
    }
    expect(await nextRequest(session)).toContain('<tierline_summary>');
    await tierline.idle();
    await expectGone(disk);
    expect(events.error).toEqual([]);
  });

  it('removes its vector', async () => {
    const vector = Float32Array.of(0.123456, 0.654321, 0.111222, 0.333444);
    const embed = async (texts) => texts.map((text) => (text.includes(SECRET) ? vector : [0, 0, 0, -1]));
    const { tierline, disk } = world(kind, { embedder: { id: 'toy', embed } });
    const session = await tierline.session('chat');
    const [{ id }] = await session.append([user(PASTED), assistant('Noted.')]);
    await tierline.idle();
    const nearest = async () => disk.open().nearest({ owner: '', key: id.split('.')[0] }, 'item', vector, 5);
    const isInFile = async () =>
      (await disk.contents()).includes(Buffer.from(vector.buffer).toString('latin1'));
    expect([(await nearest()).length > 1, await isInFile()]).toEqual([true, kind === 'sqlite']);
    await session.erase(id);
    expect([(await nearest()).length, await isInFile()]).toEqual([1, false]);
  });

  it('reaches the copy that an edit logged again, and stays erased however it is resent', async () => {
    const { tierline, disk, events } = world(kind);
    const session = await tierline.session('chat');
    const history = (opening) => [
      user(opening),
      assistant('Hi.'),
      user(PASTED),
      assistant('Noted.'),
      user('Next.'),
    ];
    const send = (messages, options?) => session.prepare(openaiChat, body(messages), options);
    const first = await send(history('Hello.'));
    const second = await send(history('Good day.'));
    expect((await session.erase(second.added[2].id)).itemIds).toEqual([
      first.added[2].id,
      second.added[2].id,
    ]);

    expect((await send(history('Good day.'))).added).toEqual([]);
    expect((await send(history('Good day.').slice(2))).added).toEqual([]);
    expect(events.warning).toEqual([]);
    const edited = await send(history('Good evening.'));
    const repeated = await send([user([{ type: 'text', text: PASTED }])], { history: 'new' });
    expect(JSON.stringify([edited, repeated])).not.toContain(SECRET);
    expect(events.warning.map(({ code }) => code)).toContain('erased_item_resent');
    await expectGone(disk);
  });

  it("reaches a system prompt, a request in shorthand, a retriever's copy and what the tools showed", async () => {
    const retriever = { retrieve: ({ builtIn }) => builtIn() };
    const { tierline, disk } = world(kind, { retriever });
    const instructed = await tierline.session('instructed');
    const [instruction] = await instructed.append({ role: 'system', content: `${PASTED} ${filler}` });
    await exchange(instructed, 'Hello.');
    await instructed.erase(instruction.id);
    await expectGone(disk);

    const short = await tierline.session('short');
    const { added } = await short.prepare(openaiResponses, { model: 'gpt-4o', input: PASTED });
    await short.erase(added[0].id);
    await expectGone(disk);

    const session = await tierline.session('chat', { budget: 2000 });
    await exchange(session, 'Hello.');
    const [{ id, seq }] = (await exchange(session, PASTED)).added;
    await talk(session, 25);
    expect(
      JSON.stringify((await say(session, 'What did the pilot hide under a blue lantern?')).request),
    ).toMatch(/tierline_recall[^<]*wombat/);
    const shown = await session.runTool({ name: 'tierline_expand', input: { ref: `#${seq}` } });
    const round = [
      { role: 'assistant', content: null, tool_calls: [call('a', 'tierline_expand'), call('b', 'weather')] },
      { role: 'tool', tool_call_id: 'a', content: shown.content },
      { role: 'tool', tool_call_id: 'b', content: 'Sunny.' },
    ];
    await session.prepare(openaiChat, body(round), { history: 'new' });
    expect((await session.erase(id)).itemIds).toHaveLength(2);
    expect((await textsOf(session)).slice(-2)).toEqual(['[erased]', 'Sunny.']);
    await expectGone(disk);
  });
});

describe('erasing an item', () => {
  it('leaves the same words that were said again, and lets a host edit or repeat it', async () => {
    const session = await world().tierline.session('chat');
    const history = [user('Yes.'), assistant('Sure?'), user('Yes.'), assistant('Really?')];
    const { added } = await session.prepare(openaiChat, body(history));
    await session.erase(added[0].id);
    await session.prepare(openaiChat, body([...history, user('Yes.')]));
    expect(await textsOf(session)).toEqual(['[erased]', 'Sure?', 'Yes.', 'Really?', 'Yes.']);
    await session.prepare(openaiChat, body([user('No.')]));
    expect(await textsOf(session)).toEqual(['No.']);
  });

  it('drops a summary that was being written from it, here or in another process', async () => {
    const summarizer = new ScriptedSummarizer(() => ({ text: `They gave ${SECRET}.` })).hold();
    const { tierline, start, disk } = world();
    const other = start({ summarizer });
    const session = await other.session('chat', { budget: 4000 });
    const [, , { id }] = await session.append([...turns(2), user(PASTED), ...turns(57, 1)]);
    await say(session, 'Go on.');
    expect(summarizer.requests).toHaveLength(1);
    await (await tierline.session('chat')).erase(id);
    summarizer.release();
    await other.idle();
    await expectGone(disk);
    expect(await nextRequest(session)).not.toContain(SECRET);
  });

  it('unpins it, can be repeated, works under a deleted ancestor, and refuses an unknown id', async () => {
    const { tierline, disk } = world();
    const parent = await tierline.session('chat');
    const [{ id }] = await parent.append({ ...user(PASTED), pinned: true });
    const [first, second, task] = [await parent.fork(), await parent.fork(), await parent.newFromTask()];
    await parent.delete();
    await first.erase(id);
    await first.erase(id);
    for (const each of [second, task])
      expect(await collect(each.items())).toMatchObject([{ erased: true, pinned: false }]);
    await expectGone(disk);
    await expect(first.erase('nothing')).rejects.toMatchObject({ code: 'not_found' });
  });
});

describe('an erased item', () => {
  const claude = (messages): any => ({ model: 'claude-sonnet-4-5', max_tokens: 100, messages });

  it('stays erased in a format that cannot carry all of it, or that groups it with others', async () => {
    const { tierline, disk } = world();
    const session = await tierline.session('chat');
    const round = [
      user([
        { type: 'text', text: `My key is ${SECRET}.` },
        { type: 'file', file: { file_id: 'file-1' } },
      ]),
      { role: 'assistant', content: null, tool_calls: [call('a', 'read'), call('b', 'weather')] },
      { role: 'tool', tool_call_id: 'a', content: `TOKEN=${SECRET}` },
      { role: 'tool', tool_call_id: 'b', content: 'Sunny.' },
    ];
    const { added } = await session.prepare(openaiChat, body(round));
    const [asked, called, ...results] = await session.history(anthropicMessages);
    const grouped = [asked, called, user(results.flatMap(({ content }) => content))];
    await session.prepare(anthropicMessages, claude(grouped));
    for (const index of [0, 2]) await session.erase(added[index].id);
    await expectGone(disk);
    for (const messages of [grouped, [user('Hi.'), assistant('Yes?'), ...grouped]]) {
      const sent = JSON.stringify((await session.prepare(anthropicMessages, claude(messages))).request);
      expect([sent.includes(SECRET), sent.includes('Sunny.')]).toEqual([false, true]);
    }
    await expectGone(disk);
  });

  it('stays erased when a fitted request that recalled it comes back with an edit', async () => {
    const { tierline, disk } = world();
    const session = await tierline.session('chat', { budget: 2000 });
    await exchange(session, 'Hello.');
    const pasted = await exchange(session, PASTED, 'Noted.', { state: 'It is noon.' });
    await talk(session, 25);
    const recalled = await say(session, 'What did the pilot hide under a blue lantern?');
    await session.erase(pasted.added[0].id);
    for (const { request } of [recalled, pasted]) {
      expect(JSON.stringify(request)).toContain(SECRET);
      const edited = await session.prepare(
        openaiChat,
        body([user('Good day.'), ...request.messages.slice(1)]),
      );
      expect(JSON.stringify(edited.request)).not.toContain(SECRET);
    }
    await expectGone(disk);
  });

  it('is not sent during a store outage, by a fork either', async () => {
    const { start, disk } = world();
    let isDown = false;
    const store = intercept(disk.open(), (_, __, proceed) => (isDown ? Promise.reject(outage()) : proceed()));
    const session = await start({ store, onStoreError: 'fit' }).session('chat');
    const { added } = await exchange(session, PASTED);
    const fork = await session.fork();
    await exchange(fork, 'More.');
    await session.erase(added[0].id);
    isDown = true;
    const sent = [
      await session.prepare(openaiChat, body([user(PASTED), assistant('Noted.'), user('Next.')])),
      await say(fork, 'Next.'),
    ];
    isDown = false;
    for (const { request } of sent)
      expect(request.messages.slice(0, 2)).toMatchObject([user('[erased]'), assistant('Noted.')]);
  });

  it('takes no small talk and no other upload with it', async () => {
    const session = await world().tierline.session('chat');
    const upload = (id) => user([{ type: 'container_upload', file_id: id }]);
    const send = (each, message) =>
      each.prepare(anthropicMessages, claude([assistant('Go on?'), message]), { history: 'new' });
    await session.append(user('Hello.'));
    const fork = await session.fork();
    await send(fork, user('yes'));
    for (const message of [user('yes'), upload('file_1')])
      await session.erase((await send(session, message)).added[1].id);
    expect((await textsOf(fork)).at(-1)).toBe('yes');
    for (const message of [user('yes'), upload('file_2')])
      expect((await send(session, message)).added[1].message).toEqual(message);
  });

  it("goes from a task's copy of what a tool showed, and spares a summary that never held it", async () => {
    const { tierline, disk } = world();
    const session = await tierline.session('chat');
    const [{ id, seq }] = await session.append(user(PASTED));
    const shown = await session.runTool({ name: 'tierline_expand', input: { ref: `#${seq}` } });
    const round = [
      { role: 'assistant', content: null, tool_calls: [call('a', 'tierline_expand')] },
      { role: 'tool', tool_call_id: 'a', content: shown.content },
    ];
    await session.pin((await session.prepare(openaiChat, body(round), { history: 'new' })).added[1].id);
    await session.newFromTask();
    await session.reset();
    await session.append(user('Always answer in French.'));
    const later = await session.newFromTask();
    await session.erase(id);
    await expectGone(disk);
    expect(JSON.stringify((await say(later, 'Begin.')).request)).toContain('French');
  });

  it('is found without reading the log again when a relative is written to meanwhile', async () => {
    const { tierline, start, disk } = world();
    const parent = await tierline.session('chat');
    const [{ id }] = await parent.append([user(PASTED), ...turns(2000, 1)]);
    const fork = await parent.fork();
    let [read, lost] = [0, 0];
    const store = intercept(disk.open(), async (method, [, stream], proceed) => {
      if (method === 'batch' && lost++ < 5)
        await fork.compact({ force: true }).then(() => fork.append(turns(2)));
      const result = await proceed();
      if (method === 'read' && stream === 'item') read += result.length;
      return result;
    });
    await (await start({ store }).session('chat')).erase(id);
    expect([lost, read < 2500]).toEqual([6, true]);
    await expectGone(disk);
  });
});

it.each(['session', 'resume'])('has the file wiped by %s after a crash just before that', async (call) => {
  const { tierline, start, disk, clock } = world('sqlite');
  const store = intercept(disk.open(), (method, _, proceed) =>
    method === 'purge' ? Promise.reject(outage()) : proceed(),
  );
  const crashed = await start({ store }).session('chat');
  const [{ id }] = await crashed.append(user(PASTED));
  await expect(crashed.erase(id)).rejects.toMatchObject({ code: 'store_failed' });
  clock.now += 60_000;
  const session = (await tierline.findSession('chat'))!;
  expect(await session.recovery()).toMatchObject({ status: 'interrupted', inFlight: [{ kind: 'erasure' }] });
  expect(await disk.contents()).toContain(SECRET);
  await (call === 'resume' ? session.resume() : tierline.session('chat'));
  expect((await session.recovery()).inFlight).toEqual([]);
  await expectGone(disk);
});

it('erases a reply that another branch holds as part of two replies in a row', async () => {
  const { tierline, disk } = world();
  const session = await tierline.session('chat');
  const [asked, first, between, second] = [
    'Hello.',
    'Good day to you, too.',
    'And?',
    `The key is ${SECRET}.`,
  ].map((text, index) => ({
    role: index % 2 === 0 ? 'user' : 'model',
    parts: [{ text }],
  }));
  const send = (contents) =>
    session.prepare(geminiContents, { model: 'gemini-2.5-flash', contents: [...contents, asked] });
  const { added } = await send([asked, first, between, second]);
  await send([asked, first, second]);
  await session.erase(added[3].id);
  expect(JSON.stringify((await send([between, first, second])).request)).not.toContain(SECRET);
  await expectGone(disk);
});
