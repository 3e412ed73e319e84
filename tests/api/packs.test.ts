import { describe, expect, it } from 'vitest';
import { assistant, collect, failure, open, turns, user } from './chat.ts';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe('a pack', () => {
  it('accounts for every token and every item', async () => {
    const { send } = await open();
    const { pack } = await send(turns(61));
    expect(sum(Object.values(pack.buckets))).toBe(pack.tokens);
    expect(sum(pack.items.map(({ tokens }) => tokens)) + pack.buckets.instructions).toBe(pack.tokens);
    expect(pack.items.filter(({ form }) => form !== 'summary').length + pack.coldItems).toBe(61);
    expect(pack.items.every(({ reasons, score }) => reasons.length > 0 && score >= 0 && score <= 1)).toBe(
      true,
    );
  });

  it('reads the same from the store as when it was made, and as JSON', async () => {
    const { send, tierline, session } = await open({ limits: { cacheBytes: 0 } });
    const { pack } = await send(turns(61));
    const json = JSON.stringify(pack);
    await send(turns(141));
    await tierline.session('evicts the first');
    expect(JSON.stringify(await tierline.pack(pack.id))).toBe(json);
    expect(JSON.parse(json).items.length).toBe(pack.items.length);
    expect((await collect(session.packs())).map(({ id }) => id)).toEqual([
      pack.id,
      pack.id.replace(/1$/, '2'),
    ]);
  });

  it('explains what is in, what is out, and what is on another branch', async () => {
    const { send, tierline } = await open();
    const abandoned = (await send([user('Abandoned')])).added[0]!;
    const { pack, added } = await send(turns(61), { history: 'replace' });
    const explain = (item) => tierline.explain(pack.id, item.id);

    expect(await explain(added[0])).toMatchObject({
      included: true,
      tier: 'hot',
      sentence: expect.stringContaining('opening message'),
    });
    expect(await explain(added[1])).toMatchObject({
      included: false,
      tier: 'cold',
      sentence: expect.stringContaining('summary covers it'),
    });
    expect(await explain(abandoned)).toMatchObject({ included: false, tier: undefined });
    for (const item of pack.items)
      expect(await explain(item)).toMatchObject({ included: true, score: item.score, reasons: item.reasons });

    const { score, factors: f } = await explain(added[30]);
    expect(score).toBeCloseTo(1 - (1 - f.weight * f.decay * f.boost) * (1 - f.relevance) * (1 - f.affinity));
  });

  it('is compared with another', async () => {
    const { send, tierline } = await open();
    const first = await send(turns(21));
    const second = await send(turns(23));
    const third = await send(turns(41));
    expect(await tierline.diff(first.pack.id, second.pack.id)).toMatchObject({
      added: second.added.map(({ id }) => ({ id })),
      removed: [],
      changed: [],
      sharedMessages: 21,
      instructionsChanged: false,
    });
    const across = await tierline.diff(second.pack.id, third.pack.id);
    expect(across.sharedMessages).toBe(1);
    expect(across.removed.length).toBeGreaterThan(10);
    expect(across.added[0]?.form).toBe('summary');
    expect([second.pack.prefixBreak, third.pack.prefixBreak]).toEqual([undefined, 'compaction']);
  });

  it('is previewed without a change, and the preview comes true', async () => {
    const { send, session, events } = await open();
    await send(turns(23));
    await session.append(
      turns(7, 23).map(({ content }, index) => (index % 2 ? user : assistant)(content)) as any,
    );
    const preview = await session.pack({ draft: 'And now?' });
    expect(await session.compactions()).toEqual([]);
    expect(events.items).toHaveLength(2);
    const { pack } = await send([user('And now?')], { history: 'new' });
    expect(pack.compaction).toBeDefined();
    const unmarked = preview.items.map(({ draft: _, ...item }) => item);
    expect([preview.tokens, unmarked]).toEqual([pack.tokens, pack.items]);
  });

  it('is not found by a wrong id or another owner', async () => {
    const { send, tierline } = await open({}, { owner: 'first' });
    const { pack, added } = await send([user('Hello')]);
    await expect(tierline.replay(pack.id, { owner: 'first' })).resolves.toMatchObject({ model: 'gpt-4o' });
    await expect(tierline.replay(pack.id, { owner: 'second' })).rejects.toMatchObject(failure('not_found'));
    for (const id of ['', 'nonsense', `${pack.id}0`, added[0]!.id, undefined as any]) {
      await expect(tierline.replay(id)).rejects.toMatchObject(failure('not_found'));
    }
    await expect(tierline.explain(pack.id, `${added[0]!.id}0`)).rejects.toMatchObject(failure('not_found'));
  });
});

describe('scores', () => {
  const scoreOf = async (options, sessionOptions, messages, index) => {
    const { send, tierline } = await open(options, { budget: 100_000, ...sessionOptions });
    const { pack, added } = await send(messages);
    return tierline.explain(pack.id, added[index]!.id);
  };
  const talk = [
    user('Hi'),
    assistant('The invoice exporter writes quarterly ledgers.'),
    ...turns(32),
    user('Bye'),
  ];

  it('halve with the half-life in turns, from the weight of the role', async () => {
    expect((await scoreOf({}, {}, talk, 1)).score).toBeCloseTo(0.85 / 2);
    const scoring = { weights: { assistant: 0.4 }, halfLifeTurns: 8 };
    expect((await scoreOf({ scoring }, {}, talk, 1)).score).toBeCloseTo(0.4 / 4);
  });

  it('rise with relevance to the request and affinity to the goal', async () => {
    const asked = await scoreOf({}, {}, talk.with(-1, user('What does the invoice exporter write?')), 1);
    const aimed = await scoreOf({}, { goal: 'Fix the quarterly invoice exporter' }, talk, 1);
    expect(asked.factors.relevance).toBeGreaterThan(0.3);
    expect(aimed.factors.affinity).toBeGreaterThan(0.2);
    expect(Math.min(asked.score, aimed.score)).toBeGreaterThan(0.55);
  });

  it('cool by the clock only when asked to', async () => {
    for (const [scoring, decay] of [
      [{}, 1],
      [{ halfLifeMs: 1000 }, 0.25],
    ] as const) {
      const { session, send, tierline } = await open({ scoring, now: () => 5000 });
      const [item] = await session.append({ role: 'user', content: 'Old', createdAt: new Date(3000) });
      const { pack } = await send([user('New')], { history: 'new' });
      expect((await tierline.explain(pack.id, item!.id)).factors.decay).toBe(decay);
    }
  });

  it('rise when later messages use an item, and not when a request is retried', async () => {
    const messages = turns(41)
      .with(29, assistant('It is in src/billing/exporter.ts'))
      .with(39, assistant('I opened src/billing/exporter.ts'));
    const { send, tierline } = await open();
    const { added } = await send(messages);
    const { pack } = await send(messages);
    expect((await tierline.explain(pack.id, added[29]!.id)).factors).toMatchObject({ uses: 1, boost: 1.15 });
  });
});
