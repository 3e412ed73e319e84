import { describe, expect, it, vi } from 'vitest';
import { anthropic, requestOf } from '../support/dialects.ts';
import { user } from '../support/script.ts';
import { blocksIn, FACT, QUESTION, storeKinds, story, textsFound, world } from './story.ts';

const PARAPHRASE = 'Which combination unlocks our shed?';
const SENSES = [/padlock|combination/, /herring/, /tides/, /ropes/];

/** One dimension for each sense, and one for everything else. */
function toyEmbedder(id = 'toy', senses = SENSES) {
  const embedder = {
    id,
    isDown: false,
    batches: [] as string[][],
    async embed(texts, { purpose }) {
      if (embedder.isDown) throw new Error('down');
      if (purpose === 'document') embedder.batches.push(texts);
      return texts.map((text) => [...senses.map((sense) => Number(sense.test(text))), 0.1]);
    },
  };
  return embedder;
}

const ask = (session, text) =>
  session.prepare(anthropic.format, requestOf(anthropic, [user(text)]), { history: 'new' });

describe.each(storeKinds)('an embedder, on %s', (kind) => {
  it('finds by meaning what shares no word, embedding each passage once and in batches', async () => {
    const embedder = toyEmbedder();
    const { tierline, start } = world(kind, { embedder });
    const session = await tierline.session('a', { budget: 4000 });
    await session.append(story());
    await tierline.idle();
    expect([embedder.batches.length, embedder.batches.flat().length]).toEqual([3, 182]);
    expect(await textsFound(await start({ embedder: undefined }).session('a'), PARAPHRASE)).toEqual([]);
    expect((await textsFound(await start().session('a'), PARAPHRASE))[0]).toBe(FACT);
    expect(embedder.batches).toHaveLength(3);
    expect(blocksIn((await ask(session, PARAPHRASE)).request)[0]).toContain(FACT);
  });

  it('notices another model, and embeds again', async () => {
    const { tierline, start, events } = world(kind, { embedder: toyEmbedder() });
    await (await tierline.session('a')).append(story());
    await tierline.idle();
    const changed = start({ embedder: toyEmbedder('reversed', SENSES.toReversed()) });
    const session = await changed.session('a');
    await changed.idle();
    expect(events.warning.map(({ code }) => code)).toEqual(['embedder_changed']);
    expect((await textsFound(session, PARAPHRASE))[0]).toBe(FACT);
  });

  it('gives way for an hour to another that has replaced its vectors', async () => {
    let time = 0;
    const [older, newer] = [toyEmbedder(), toyEmbedder('reversed', SENSES.toReversed())];
    const { tierline, start, events } = world(kind, { embedder: older, now: () => time });
    const changed = start({ embedder: newer });
    const use = async (host) => {
      const found = await textsFound(host.project('p'), QUESTION);
      await host.idle();
      return found[0];
    };
    await tierline.project('p').addFiles([{ path: 'a.txt', content: FACT }]);
    await tierline.idle();
    for (const host of [changed, tierline, changed, tierline]) expect(await use(host)).toBe(FACT);
    expect([older.batches.length, newer.batches.length, events.warning.length]).toEqual([1, 1, 1]);
    time += 3_600_000;
    await use(tierline);
    expect(await textsFound(tierline.project('p'), PARAPHRASE)).toEqual([FACT]);
  });

  it('comes to rest when another works on the same session at once', async () => {
    const embedders = [toyEmbedder(), toyEmbedder('reversed', SENSES.toReversed())];
    const { tierline, start, events } = world(kind);
    await (await tierline.session('a')).append(story());
    // Each batch waits for the other side's, unless that side has stopped.
    let release = () => {};
    const both = embedders.map((embedder, side) =>
      start({
        embedder: {
          id: embedder.id,
          async embed(texts, options) {
            release();
            if (embedder.batches.length > 10) throw new Error('It does not end');
            const turn = new Promise<void>((resolve) => (release = resolve));
            await Promise.race([turn, opened.then(() => both[1 - side].idle())]);
            return embedder.embed(texts, options);
          },
        },
      }),
    );
    const opened = Promise.all(both.map((each) => each.session('a')));
    await opened;
    await Promise.all(both.map((each) => each.idle()));
    expect(events.error).toEqual([]);
    expect(Math.max(...embedders.map(({ batches }) => batches.length))).toBe(3);
  });

  it('carries on by keyword while it is down, says so once, and catches up', async () => {
    const embedder = Object.assign(toyEmbedder(), { isDown: true });
    let time = 0;
    const { tierline, events } = world(kind, { embedder, now: () => time });
    const session = await tierline.session('a');
    await session.append(story());
    await tierline.idle();
    expect((await textsFound(session, QUESTION))[0]).toBe(FACT);
    expect(events.error.map(({ error }) => error.code)).toEqual(['embedding_failed']);
    embedder.isDown = false;
    time += 60_000;
    await session.status();
    await tierline.idle();
    expect((await textsFound(session, PARAPHRASE))[0]).toBe(FACT);
  });

  it("covers a project's current files and memories only", async () => {
    const { tierline } = world(kind, { embedder: toyEmbedder() });
    const project = tierline.project('p');
    await project.addFiles([
      { path: 'a.txt', content: FACT },
      { path: 'b.txt', content: 'On herring.' },
      { path: 'c.txt', content: 'On tides.' },
    ]);
    const { id } = await project.memories.add('The padlock sticks.');
    await tierline.idle();
    expect((await textsFound(project, PARAPHRASE)).slice(0, 2).sort()).toEqual([FACT, 'The padlock sticks.']);
    await project.addFiles([{ path: 'a.txt', content: 'On ropes.' }]);
    await project.memories.remove(id);
    await tierline.idle();
    expect((await textsFound(project, PARAPHRASE)).join()).not.toMatch(/padlock/);
  });
});

it.each([
  ['hangs', () => new Promise(() => {})],
  ['gives too few vectors', async () => []],
  ['gives no numbers', async (texts) => texts.map(() => [Number.NaN])],
])('searches by keyword when the embedder %s', async (_, embed) => {
  const { tierline, events } = world('memory', { embedder: { id: 'bad', embed }, lookupTimeoutMs: 10 });
  const session = await tierline.session('a');
  await session.append(story());
  expect((await textsFound(session, QUESTION))[0]).toBe(FACT);
  expect(events.error[0].error.code).toBe('embedding_failed');
});

describe('a retriever', () => {
  it('serves search, recall and the search tool, can build on the built-in search, and is replayed without it', async () => {
    const retriever = {
      retrieve: async ({ builtIn }) => [
        { item: { id: 'wiki/1', text: 'Spare key under the mat.' } },
        ...(await builtIn('padlock')),
      ],
    };
    const { tierline, start } = world('sqlite', { retriever });
    const session = await tierline.session('a', { budget: 4000 });
    await session.append(story());
    expect(await textsFound(session, 'anything', { limit: 2 })).toEqual(['Spare key under the mat.', FACT]);
    expect((await session.runTool({ name: 'tierline_search', input: { query: 'x' } }))?.content).toContain(
      'Spare key',
    );
    const { request, pack } = await ask(session, 'How do I get in?');
    expect(blocksIn(request)[0]).toMatch(/Spare key.*4471/s);
    const plain = start({ retriever: undefined });
    expect(await plain.replay(pack.id)).toEqual(request);
    expect((await plain.explain(pack.id, 'wiki/1')).included).toBe(true);
  });

  it.each([
    ['throws', () => Promise.reject(new Error('down')), /down/],
    ['gives nonsense', async () => [{ item: { id: 1 } }], /0.item.id/],
    ['hangs', () => new Promise(() => {}), /longer than 10 ms/],
  ])('that %s fails a search, while recall goes on without it', async (_, retrieve, words) => {
    const { tierline, events } = world('memory', { retriever: { retrieve }, lookupTimeoutMs: 10 });
    const session = await tierline.session('a', { budget: 4000 });
    await session.append(story());
    await expect(session.search('x')).rejects.toMatchObject({
      code: 'retrieval_failed',
      message: expect.stringMatching(words),
    });
    expect(blocksIn((await ask(session, QUESTION)).request)[0]).toContain(FACT);
    expect(events.error.map(({ error }) => error.code)).toEqual(['retrieval_failed']);
  });
});

it('embeds around a text that the embedder refuses, and rests for no one', async () => {
  const toy = toyEmbedder();
  const embed = async (texts, options) => {
    if (texts.some((text) => text.includes('Remark 7 ')))
      throw Object.assign(new Error('Bad input'), { status: 400 });
    return toy.embed(texts, options);
  };
  const { tierline, events } = world('memory', { embedder: { id: 'picky', embed } });
  const session = await tierline.session('a');
  await session.append(story());
  await tierline.idle();
  await session.search('Remark 7 again');
  expect((await textsFound(session, PARAPHRASE))[0]).toBe(FACT);
  expect(events.error.map(({ error }) => error.fix)).toEqual([
    expect.stringMatching(/passage/),
    expect.stringMatching(/query/),
  ]);
});

it('asks no retriever about small talk or a blank query', async () => {
  const retrieve = vi.fn(async () => [{ item: { id: 'x', text: 'Noise.' } }]);
  const session = await world('memory', { retriever: { retrieve } }).tierline.session('a');
  expect([await session.search(' '), blocksIn((await ask(session, 'ok, thanks')).request)]).toEqual([[], []]);
  expect(retrieve).not.toHaveBeenCalled();
});
