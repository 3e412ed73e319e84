import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { crashTab, hasChromium } from './harness.ts';
import { useBrowser } from './use-browser.ts';

const soon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });

describe.skipIf(!hasChromium)('tabs that share a database', () => {
  const browser = useBrowser();

  /** A tab with `kept.store` open, and what it hears in `kept.heard`. */
  async function tabOn(database: string): Promise<Page> {
    const tab = await browser.newTab();
    await tab.evaluate(async (database) => {
      kept.store = lib.browserStore(database);
      kept.heard = [];
      kept.stop = kept.store.watch((ref) => kept.heard.push(ref ?? 'any'));
      await kept.store.owners();
    }, database);
    return tab;
  }
  const heardBy = (tab: Page) => soon(() => tab.evaluate(() => kept.heard));
  const seed = (tab: Page, key: string) =>
    tab.evaluate((key) => lib.fixtures.seed(kept.store, [], { key, name: key }), key);
  const touch = (tab: Page, at = 5) => tab.evaluate((at) => kept.store.touchWriter('writer', at), at);
  const writerSeenBy = (tab: Page) => tab.evaluate(() => kept.store.getWriter('writer'));

  it("hear of each other's commits and deletions, and not of another database's", async () => {
    const [writer, watcher, stranger] = [await tabOn('news'), await tabOn('news'), await tabOn('other news')];
    await seed(stranger, 'elsewhere');
    await seed(writer, 'one');
    await writer.evaluate(() => kept.store.deleteSession({ owner: 'owner', key: 'one' }));
    const both = Array(2).fill({ owner: 'owner', key: 'one' });
    await heardBy(watcher).toEqual(both);
    await heardBy(writer).toEqual(both);
  });

  it('hear of a commit that was in flight when its store closed', async () => {
    const [writer, watcher] = [await tabOn('last words'), await tabOn('last words')];
    await writer.evaluate(async () => {
      const session = await kept.store.openSession(lib.fixtures.newSession());
      await Promise.all([kept.store.commit(session, lib.fixtures.commitOf(0, [])), kept.store.close()]);
    });
    await heardBy(watcher).toEqual([{ owner: 'owner', key: 'key' }]);
  });

  it.each([
    ['is closed', (tab: Page) => tab.close()],
    ['is reloaded', (tab: Page) => tab.reload()],
    ['goes to another page', (tab: Page) => tab.goto(`${browser.origin}/elsewhere`)],
    ['crashes', crashTab],
  ])('know that a writer is dead once its tab %s', async (database, end) => {
    const [writer, other] = [await tabOn(database), await tabOn(database)];
    await touch(writer);
    expect(await writerSeenBy(other)).toEqual({ seenAt: 5, isAlive: true });
    await end(writer);
    await soon(() => writerSeenBy(other)).toEqual({ seenAt: 5, isAlive: false });
    // Those who ask at the same time must not take each other for the writer.
    const answers = await other.evaluate(
      (database) => Promise.all(lib.fixtures.times(8, () => lib.browserStore(database).getWriter('writer'))),
      database,
    );
    expect(answers).toEqual(Array(8).fill({ seenAt: 5, isAlive: false }));
  });

  it('know that a writer is alive while its tab runs no code', async () => {
    const [writer, other] = [await tabOn('paused'), await tabOn('paused')];
    await touch(writer);
    const devtools = await writer.context().newCDPSession(writer);
    await devtools.send('Debugger.enable');
    const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
    await writer.evaluate('setTimeout(() => { debugger; }, 100)');
    await paused;
    expect(await writerSeenBy(other)).toEqual({ seenAt: 5, isAlive: true });
    await devtools.detach();
  });

  it('judge a writer by the tab that touched it last, and release its lock when it is removed', async () => {
    const [first, second] = [await tabOn('moved'), await tabOn('moved')];
    const locksHeld = () => first.evaluate(async () => (await navigator.locks.query()).held?.length);
    await touch(first, 1);
    await touch(second, 2);
    await second.close();
    await soon(() => writerSeenBy(first)).toEqual({ seenAt: 2, isAlive: false });
    await touch(first, 3);
    expect(await writerSeenBy(first)).toEqual({ seenAt: 3, isAlive: true });
    expect(await locksHeld()).toBe(1);
    await first.evaluate(() => kept.store.removeWriter('writer'));
    await soon(locksHeld).toBe(0);
  });

  it('do not guess whether a writer lives when either has no Web Locks', async () => {
    const [withLocks, without] = [await tabOn('lockless'), await tabOn('lockless')];
    await without.evaluate('delete Navigator.prototype.locks');
    await touch(without);
    expect(await writerSeenBy(withLocks)).toEqual({ seenAt: 5 });
    await touch(withLocks);
    expect(await writerSeenBy(without)).toEqual({ seenAt: 5 });
  });

  it.each([
    ['deleted', (tab: Page) => tab.evaluate(() => lib.resultOf(indexedDB.deleteDatabase('deleted')))],
    [
      'cleared',
      async (tab: Page) => {
        const devtools = await tab.context().newCDPSession(tab);
        await devtools.send('Storage.clearDataForOrigin', {
          origin: browser.origin,
          storageTypes: 'indexeddb',
        });
      },
    ],
  ])('go on with an empty database when theirs is %s', async (database, remove) => {
    const tab = await tabOn(database);
    const session = await seed(tab, 'one');
    await remove(await browser.newTab());
    await heardBy(tab).toContain('any');
    await tab.evaluate((session) => lib.fixtures.assertNamesNothing(kept.store, session), session);
    expect(await seed(tab, 'one')).toEqual(session);
  });

  it('let a newer version upgrade the database, and then refuse it', async () => {
    const [older, newer] = [await tabOn('upgraded'), await browser.newTab()];
    await seed(older, 'one');
    await newer.evaluate(async () => (await lib.openRaw('upgraded', 2)).close());
    expect(await older.evaluate(() => lib.failureOf(kept.store.owners()))).toEqual({
      code: 'store_too_new',
      message: expect.stringContaining('it has version 2, and this Tierline reads 1. Reload the page'),
    });
  });

  it('give up opening while another connection blocks a deletion, and open once it has gone', async () => {
    const [blocker, tab] = [await browser.newTab(), await browser.newTab()];
    await blocker.evaluate(async () => {
      kept.database = await lib.openRaw('blocked');
      await lib.failureOf(lib.resultOf(indexedDB.deleteDatabase('blocked')));
    });
    const failure = await tab.evaluate(() => {
      kept.store = lib.browserStore('blocked', { openTimeoutMs: 200 });
      return lib.failureOf(kept.store.owners());
    });
    expect(failure).toEqual({ code: 'store_failed', message: expect.stringMatching(/200 ms.* other tabs/) });
    await blocker.close();
    await soon(() => tab.evaluate(() => lib.failureOf(kept.store.owners()))).toBeUndefined();
    // The connection that came too late must not be left open, or it would block this.
    await tab.evaluate(() => lib.resultOf(indexedDB.deleteDatabase('blocked')));
  });
});
