import { describe, expect, it } from 'vitest';
import { exportSample, fillSample, readSample } from '../sessions/sample.ts';
import { kinds, world } from '../sessions/world.ts';
import { hasChromium } from './harness.ts';
import { useBrowser } from './use-browser.ts';

/** Fills a database with the sample, or imports an export twice, and reads it back. */
async function inPage({ database, now, text, isEncrypted }: any) {
  const plain = lib.browserStore(database);
  const keys = { keys: { first: new Uint8Array(32).fill(1) }, indexKey: new Uint8Array(32).fill(2) };
  const tierline = lib.createTierline({
    store: isEncrypted ? lib.encryptedStore(plain, keys) : plain,
    now: () => now,
  });
  if (text === undefined) await lib.fillSample(tierline);
  else
    for (const source of [new File([text], 'export.json'), new Response(text).body!])
      await tierline.import(source);
  const found = { read: await lib.readSample(tierline), text: await lib.exportSample(tierline) };
  await tierline.close();
  return { ...found, raw: await lib.dumpDatabase(database) };
}

describe.skipIf(!hasChromium)('export and import with IndexedDB', () => {
  const browser = useBrowser();

  it.each(kinds)('from %s, with the same items and replayed bytes', async (kind) => {
    const { tierline, clock } = world(kind);
    await fillSample(tierline);
    const text = await exportSample(tierline);
    const found = await (await browser.newTab()).evaluate(inPage, {
      database: `from ${kind}`,
      now: clock.now,
      text,
    });
    expect(found.read).toEqual(await readSample(tierline));
    expect(found.text).toBe(text);
  });

  it('to each other store, and to an encrypted database that shows none of it', async () => {
    const tab = await browser.newTab();
    const { now } = world().clock;
    const { text, read, raw } = await tab.evaluate(inPage, { database: 'source', now });
    for (const kind of kinds) {
      const { tierline } = world(kind);
      await tierline.import(text);
      expect(await readSample(tierline)).toEqual(read);
    }
    const encrypted = await tab.evaluate(inPage, { database: 'encrypted', now, text, isEncrypted: true });
    expect(encrypted.read).toEqual(read);
    for (const word of ['padlock', 'marlinspik', 'Run the harbour']) {
      expect([word, raw.includes(word), encrypted.raw.includes(word)]).toEqual([word, true, false]);
    }
  });
});
