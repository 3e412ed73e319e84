import { storeConformance } from '@tierline/core/testing';
import { browserStore } from '@tierline/store-browser';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { type Browser, hasChromium, startBrowser } from './harness.ts';

/** It is sent to the page as text, so it can use only its arguments. */
function casesOf(suite: typeof storeConformance, open: typeof browserStore) {
  const on = (database: string) => Object.assign(open(database), { database });
  return suite({ create: () => on(crypto.randomUUID()), reopen: ({ database }) => on(database) });
}

describe.skipIf(!hasChromium)('the conformance suite in Chromium', () => {
  let browser: Browser;
  let tab: Page;
  beforeAll(async () => {
    browser = await startBrowser();
    tab = await browser.newTab();
    await tab.evaluate(`kept.cases = (${casesOf})(lib.storeConformance, lib.browserStore)`);
  });
  afterAll(() => browser?.close());

  for (const [index, { name }] of casesOf(storeConformance, browserStore).entries()) {
    it(name, async () => {
      await tab.evaluate((index) => kept.cases[index].run(), index);
      expect(browser.uncaught.splice(0)).toEqual([]);
    });
  }
});
