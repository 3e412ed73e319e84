import { createTierline } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { memoryStore } from '@tierline/store-memory';
import { describe, expect, it } from 'vitest';

async function longSession() {
  const session = await createTierline({ store: memoryStore() }).session('s', { budget: 4000 });
  const items = await session.append(
    Array.from({ length: 80 }, (_, n) => ({
      role: n % 2 ? ('assistant' as const) : ('user' as const),
      content:
        n === 6 ? 'The harbour locker opens with quillfish.' : `Note ${n}. ${'filler words '.repeat(40)}`,
    })),
  );
  return { session, items };
}

describe('explaining the next pack', () => {
  it('agrees with the preview on all that is in and out, before its compaction is stored', async () => {
    const { session, items } = await longSession();
    const draft = 'Go on.';
    const pack = await session.pack({ draft });
    expect(pack.items.map(({ form }) => form)).toContain('summary');
    for (const { id, form, score } of pack.items)
      expect(await session.explainNext(id, { draft })).toMatchObject({ included: true, form, score });
    const out = items.filter(({ id }) => !pack.items.some((item) => item.id === id));
    expect(out.length).toBeGreaterThan(0);
    for (const { id } of out)
      expect(await session.explainNext(id, { draft })).toMatchObject({ included: false, tier: 'cold' });
    expect(await session.compactions()).toEqual([]);
  });

  it('marks the draft and the pins, and knows no item of another session', async () => {
    const { session, items } = await longSession();
    await session.pin(items[6]!.id);
    const pack = await session.pack({ draft: 'Go on.' });
    expect(pack.items.filter(({ draft }) => draft).map(({ preview }) => preview)).toEqual(['Go on.']);
    expect(pack.items.filter(({ pinned }) => pinned).map(({ seq }) => seq)).toEqual([7]);
    const other = await longSession();
    await expect(session.explainNext(other.items[0]!.id)).rejects.toMatchObject({ code: 'not_found' });
  });
});

it("gives the ranges of an item's text that are tool calls and results", async () => {
  const session = await createTierline({ store: memoryStore() }).session('s');
  const call = (id: string) => ({ type: 'tool_use' as const, id, name: 'read', input: { id } });
  const { added } = await session.prepare(anthropicMessages, {
    model: 'claude-sonnet-4-5',
    max_tokens: 100,
    messages: [
      { role: 'user', content: 'Read both.' },
      { role: 'assistant', content: [{ type: 'text', text: 'Reading.' }, call('a'), call('b')] },
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: 'a', content: '' },
          { type: 'tool_result', tool_use_id: 'b', content: 'No such\nfile', is_error: true },
          { type: 'text', text: 'And then?' },
        ],
      },
    ],
  });
  const cut = added.map(({ text, spans }) =>
    spans?.map(({ type, start, end, isError }) => [type, text.slice(start, end), isError]),
  );
  expect(cut).toEqual([
    undefined,
    [
      ['call', 'read({"id":"a"})', undefined],
      ['call', 'read({"id":"b"})', undefined],
    ],
    [
      ['result', '', undefined],
      ['result', 'No such\nfile', true],
    ],
  ]);
});
