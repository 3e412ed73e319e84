import { describe, expect, it } from 'vitest';
import { hasChromium } from './harness.ts';
import { useBrowser } from './use-browser.ts';

describe.skipIf(!hasChromium)('a full quota', () => {
  // A browser of its own, because Chromium remembers for a while how much room an origin had.
  const browser = useBrowser();

  it('gives store_full and writes nothing, and the store works again once there is room', async () => {
    const tab = await browser.newTab();
    const devtools = await tab.context().newCDPSession(tab);
    const setQuota = (quotaSize: number) =>
      devtools.send('Storage.overrideQuotaForOrigin', { origin: browser.origin, quotaSize });
    await setQuota(2_000_000);

    const full = await tab.evaluate(async () => {
      const tierline = lib.createTierline({ store: lib.browserStore('full') });
      kept.spare = await tierline.session('spare');
      await kept.spare.append({ role: 'user', content: 'Delete me.' });
      kept.session = await tierline.session('chat');
      // Random, because Chromium compresses what it stores.
      const noise = () => lib.fixtures.times(3000, () => crypto.randomUUID()).join(' ');
      kept.append = (word: string) => kept.session.append({ role: 'user', content: `${word} ${noise()}` });
      for (let written = 0; written < 100; written++) {
        const before = await lib.dumpDatabase('full');
        const failure = await lib.failureOf(kept.append(`message${written}`));
        if (failure) return { written, failure, isUnchanged: before === (await lib.dumpDatabase('full')) };
      }
    });
    expect(full).toEqual({
      written: expect.toSatisfy((written) => written > 0),
      failure: {
        code: 'store_full',
        message: expect.stringContaining('storage quota is full, so nothing was'),
      },
      isUnchanged: true,
    });

    await setQuota(1);
    const countItems = () => tab.evaluate(async () => (await lib.collect(kept.session.items())).length);
    expect(await countItems()).toBe(full!.written);
    expect(await tab.evaluate(() => lib.failureOf(kept.spare.delete()))).toBeUndefined();
    expect(await tab.evaluate(() => lib.dumpDatabase('full'))).not.toContain('Delete me.');

    await setQuota(100_000_000);
    await tab.evaluate(() => kept.append('afterwards'));
    expect(await countItems()).toBe(full!.written + 1);
  });
});

describe.skipIf(!hasChromium)('opening a database', () => {
  const browser = useBrowser();

  it.each([
    ['store_foreign', 1, ['notes'], 'it belongs to another application'],
    ['store_foreign', 7, ['notes'], 'it belongs to another application'],
    ['store_too_new', 2, ['tierline_future'], 'it has version 2'],
    ['store_damaged', 1, ['tierline_sessions'], 'it has no object store tierline_tallies'],
  ])('gives %s for version %i with %j, and leaves it alone', async (code, version, tables, reason) => {
    const tab = await browser.newTab();
    const outcome = await tab.evaluate(
      async ({ version, tables }) => {
        const name = crypto.randomUUID();
        const create = (database: IDBDatabase) => tables.map((table) => database.createObjectStore(table));
        (await lib.openRaw(name, version, create)).close();
        const store = lib.browserStore(name);
        const failure = await lib.failureOf(store.openSession(lib.fixtures.newSession()));
        const database = await lib.openRaw(name);
        database.close();
        await lib.resultOf(indexedDB.deleteDatabase(name));
        const retry = await lib.failureOf(store.owners());
        return { failure, version: database.version, tables: [...database.objectStoreNames], retry };
      },
      { version, tables },
    );
    const failure = { code, message: expect.stringContaining(reason) };
    expect(outcome).toEqual({ failure, version, tables, retry: undefined });
  });

  it('says so when the browser denies the page storage', async () => {
    const tab = await browser.newTab();
    await tab.setContent(`<iframe sandbox="allow-scripts" src="${browser.origin}"></iframe>`);
    const failure = await tab.frames()[1]!.evaluate(() => lib.failureOf(lib.browserStore('denied').owners()));
    expect(failure).toEqual({ code: 'store_failed', message: expect.stringContaining('denies this page') });
  });

  it.each([
    [undefined, 'relaxed'],
    ['power', 'strict'],
  ] as const)('with durability %s asks IndexedDB for %s writes', async (durability, expected) => {
    const tab = await browser.newTab();
    const asked = await tab.evaluate(async (durability) => {
      const seen = new Set<string>();
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...args) {
        const tx = transaction.apply(this, args);
        if (tx.mode === 'readwrite') seen.add(tx.durability);
        return tx;
      };
      await lib.fixtures.seed(lib.browserStore(crypto.randomUUID(), { durability }), []);
      return [...seen];
    }, durability);
    expect(asked).toEqual([expected]);
  });
});
