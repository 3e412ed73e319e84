import { describe, expect, it } from 'vitest';
import { crashTab, hasChromium } from './harness.ts';
import { useBrowser } from './use-browser.ts';

/** A chat that outgrows its budget. Gives each request as it was sent. */
async function chat(database: string) {
  const tierline = lib.createTierline({ store: lib.browserStore(database) });
  const session = await tierline.session('chat', { budget: 2000 });
  const messages: any[] = [];
  const sent: { packId: string; tokens: number; request: string }[] = [];
  for (let turn = 0; turn < 30; turn++) {
    const fact = turn === 2 ? 'The boiler in Utrecht takes a zirconium gasket.' : `This is question ${turn}.`;
    messages.push({ role: 'user', content: `${fact} ${'Tell me more about the weather. '.repeat(12)}` });
    const { request, pack } = await session.prepare(lib.anthropicMessages, {
      model: 'claude-sonnet-4-5',
      max_tokens: 100,
      messages,
    });
    const content = [{ type: 'text', text: `Answer ${turn}.` }];
    const usage = { input_tokens: pack.tokens, output_tokens: 3 };
    const reply = {
      id: `msg_${turn}`,
      type: 'message',
      role: 'assistant',
      content,
      stop_reason: 'end_turn',
      usage,
    };
    await session.record(lib.anthropicMessages, reply as any);
    messages.push({ role: 'assistant', content });
    sent.push({ packId: pack.id, tokens: pack.tokens, request: JSON.stringify(request) });
  }
  return { sent, messages };
}

async function lookBack({ database, packIds }: { database: string; packIds: string[] }) {
  const tierline = lib.createTierline({ store: lib.browserStore(database) });
  const session = await tierline.session('chat');
  const [hit] = await session.search('zirconium gasket');
  const replayed = await Promise.all(packIds.map(async (id) => JSON.stringify(await tierline.replay(id))));
  const history = await session.history(lib.anthropicMessages);
  await tierline.close();
  return { found: hit?.item.text, replayed, history };
}

describe.skipIf(!hasChromium)('the engine in Chromium', () => {
  const browser = useBrowser();

  it.each(['tab', 'worker'])(
    'fits a chat in a %s, and after a reload finds and replays it',
    async (database) => {
      const tab = await browser.newTab();
      const { sent, messages } = await (database === 'tab'
        ? tab.evaluate(chat, database)
        : (await browser.newWorker(tab)).evaluate(chat, database));
      expect(Math.max(...sent.map(({ tokens }) => tokens))).toBeLessThanOrEqual(2000);
      expect(JSON.parse(sent.at(-1)!.request).messages.length).toBeLessThan(30);

      await tab.reload();
      expect(await tab.evaluate(lookBack, { database, packIds: sent.map(({ packId }) => packId) })).toEqual({
        found: expect.stringContaining('The boiler in Utrecht'),
        replayed: sent.map(({ request }) => request),
        history: messages,
      });
    },
  );

  it('finds by meaning with an embedder', async () => {
    const tab = await browser.newTab();
    const found = await tab.evaluate(async () => {
      const embed = async (texts: readonly string[]) =>
        texts.map((text) => (/cat|feline/.test(text) ? [1, 0] : [0, 1]));
      const tierline = lib.createTierline({
        store: lib.browserStore('meaning'),
        embedder: { id: 'pets', embed },
      });
      const session = await tierline.session('chat');
      const texts = ['The train was late.', 'My cat sleeps all day.', 'Taxes are due in April.'];
      await session.append(texts.map((content) => ({ role: 'user', content })));
      await tierline.idle();
      return (await session.search('feline'))[0]?.item.text;
    });
    expect(found).toBe('My cat sleeps all day.');
  });

  it('keeps every append of two tabs and a worker to one session, each in its order', async () => {
    const [first, second] = [await browser.newTab(), await browser.newTab()];
    const worker = await browser.newWorker(second);
    const write = async (name: string) => {
      const tierline = lib.createTierline({ store: lib.browserStore('shared') });
      const session = await tierline.session('chat');
      const append = (content: string) => session.append({ role: 'user', content });
      await append(`${name} 0`);
      // Wait for the others, so that the rest of the appends compete.
      while ((await lib.collect(session.items())).length < 3);
      for (let count = 1; count < 40; count++) await append(`${name} ${count}`);
      await tierline.close();
    };
    await Promise.all([first.evaluate(write, 'a'), second.evaluate(write, 'b'), worker.evaluate(write, 'c')]);

    const texts = await first.evaluate(async () => {
      const session = await lib.createTierline({ store: lib.browserStore('shared') }).session('chat');
      return (await lib.collect(session.items())).map(({ text }) => text);
    });
    expect(texts).toHaveLength(120);
    for (const name of 'abc') {
      const own = texts.filter((text) => text.startsWith(name));
      expect(own).toEqual(Array.from({ length: 40 }, (_, count) => `${name} ${count}`));
    }
  });

  it("tells of another tab's append, and tells that tab at work from that tab crashed", async () => {
    const [writer, other] = [await browser.newTab(), await browser.newTab()];
    await other.evaluate(async () => {
      const tierline = lib.createTierline({ store: lib.browserStore('recovered') });
      tierline.on('updated_elsewhere', ({ changed }) => Object.assign(kept, { changed }));
      kept.session = await tierline.session('chat');
      await kept.session.status();
    });
    await writer.evaluate(async () => {
      const session = await lib.createTierline({ store: lib.browserStore('recovered') }).session('chat');
      await session.append({ role: 'user', content: 'Hello?' });
    });
    await expect.poll(() => other.evaluate(() => kept.changed), { timeout: 30_000 }).toContain('items');
    const status = () => other.evaluate(async () => (await kept.session.recovery()).status);
    expect(await status()).toBe('in-use');
    await crashTab(writer);
    await expect.poll(status, { timeout: 10_000 }).toBe('interrupted');
  });

  it('leaves nothing of an erased item readable through IndexedDB', async () => {
    const tab = await browser.newTab();
    const [before, after] = await tab.evaluate(async () => {
      const session = await lib.createTierline({ store: lib.browserStore('erased') }).session('chat');
      const messages = [{ role: 'user' as const, content: 'My password is xqzzyk.' }];
      const { added } = await session.prepare(lib.openaiChat, { model: 'gpt-4o', messages });
      const before = await lib.dumpDatabase('erased');
      await session.erase(added[0].id);
      return [before, await lib.dumpDatabase('erased')];
    });
    expect(before).toContain('"xqzzyk"');
    expect(after).not.toContain('xqzzyk');
  });

  it('keeps what it acknowledged when the browser is killed among appends', async () => {
    const tab = await browser.newTab();
    await tab.evaluate(async () => {
      const session = await lib.createTierline({ store: lib.browserStore('killed') }).session('chat');
      kept.count = 0;
      void (async () => {
        for (; ; kept.count++) await session.append({ role: 'user', content: `item${kept.count}` });
      })();
    });
    await expect.poll(() => tab.evaluate(() => kept.count), { timeout: 60_000 }).toBeGreaterThan(50);
    const acknowledged = await tab.evaluate(() => kept.count);
    await browser.killAndRestart();
    // The appends may see the storage go before their own process does.
    browser.uncaught.length = 0;

    const { texts, found } = await (await browser.newTab()).evaluate(async () => {
      const session = await lib.createTierline({ store: lib.browserStore('killed') }).session('chat');
      const texts = (await lib.collect(session.items())).map(({ text }) => text);
      return { texts, found: (await session.search(texts.at(-1)!))[0]?.item.text };
    });
    expect(texts.length).toBeGreaterThanOrEqual(acknowledged);
    expect(texts).toEqual(texts.map((_, count) => `item${count}`));
    expect(found).toBe(texts.at(-1));
  });
});
