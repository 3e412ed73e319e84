import { describe, expect, it } from 'vitest';
import { countText } from '../support/reference-count.ts';
import { labelled } from '../support/script.ts';
import { ScriptedSummarizer } from '../support/summarizers.ts';
import { failure, nextRequest, say, talk, textsOf, turns, user, world } from './world.ts';

const messages = (count, words, first) =>
  Array.from({ length: count }, (_, index) => ({
    role: (first + index) % 2 === 0 ? 'user' : 'assistant',
    content: `${labelled(first + index, words)} See src/part${first + index}/index.ts.`,
  }));

describe('a flash save', () => {
  it('leaves 7,000 tokens or fewer of 100,000, with the last ten messages of 5,000 whole', async () => {
    const { tierline, events } = world();
    const session = await tierline.session('chat', { budget: 126_000, model: 'gpt-4o' });
    const last = messages(10, 450, 191);
    await session.append([...messages(191, 450, 0), ...last]);
    const lastTokens = last.reduce((sum, { content }) => sum + countText(content), 0);
    expect(lastTokens).toBeGreaterThan(4900);

    const saved = await session.flashSave('before lunch');
    expect(saved.tokensBefore).toBeGreaterThan(100_000);
    expect(saved.tokensAfter).toBeLessThanOrEqual(7000);
    expect(saved.compaction).toMatchObject({ flash: true, trigger: 'manual', method: 'rules' });
    expect(await session.checkpoints()).toEqual([saved.checkpoint]);
    expect(saved.checkpoint).toMatchObject({ label: 'before lunch', reason: 'flash-save', automatic: false });
    expect(events.flash_save_completed).toMatchObject([saved]);

    const status = await session.status();
    expect([status.tokens, status.tiers.warm.items]).toEqual([saved.tokensAfter, 0]);
    const request = await nextRequest(session);
    for (const { content } of last) expect(request).toContain(content);
    expect(request).toContain('<tierline_summary>');
    expect(await textsOf(session)).toHaveLength(201);

    await session.restore(saved.checkpoint.id);
    expect((await session.status()).tiers.cold.items).toBe(0);
  });

  it('keeps pins, and only makes the checkpoint when nothing can go', async () => {
    const { tierline, events } = world();
    const session = await tierline.session('chat');
    await session.append(user('Hello'));
    expect(await session.flashSave()).toMatchObject({ compaction: undefined, checkpoint: { items: 1 } });
    const [pinned] = await session.append({
      role: 'assistant',
      content: 'The vault code is 4417.',
      pinned: true,
    });
    await session.append(turns(200));
    await session.flashSave();
    expect((await session.pack()).items.find(({ id }) => id === pinned.id)?.form).toBe('verbatim');
    expect(events.flash_save_completed).toHaveLength(2);
    await expect(session.flashSave(7 as any)).rejects.toMatchObject(failure('invalid_option', /label/));
  });

  it('does not wait for a summarizer, and stops one that is running', async () => {
    const summarizer = new ScriptedSummarizer().hold();
    const session = await world('memory', { summarizer }).tierline.session('chat', { budget: 4000 });
    await session.append(turns(58));
    await say(session, 'Go on.');
    expect(summarizer.requests).toHaveLength(1);
    expect((await session.flashSave()).compaction).toMatchObject({ method: 'rules' });
    expect(summarizer.requests[0].signal.aborted).toBe(true);
  });

  it('happens by itself near the limit, when asked to', async () => {
    const sizeAfter = async (flashSave) => {
      const { tierline, events } = world('memory', { compaction: { flashSave } });
      const session = await tierline.session('chat', { budget: 20_000 });
      await session.append(turns(260));
      await talk(session, 20);
      const [compaction] = await session.compactions();
      expect(compaction).toMatchObject({ trigger: 'threshold', flash: flashSave });
      const checkpoint = { reason: 'flash-save', automatic: true };
      expect(events.flash_save_completed).toMatchObject(flashSave ? [{ compaction, checkpoint }] : []);
      return compaction.tokensAfter;
    };
    expect(await sizeAfter(true)).toBeLessThan(0.7 * (await sizeAfter(false)));
  });
});
