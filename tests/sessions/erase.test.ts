import { openaiChat, openaiResponses } from '@tierline/providers/openai';
import { describe, expect, it } from 'vitest';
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
