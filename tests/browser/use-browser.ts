import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { type Browser, startBrowser } from './harness.ts';

/**
 * One browser for the tests of a `describe.skipIf(!hasChromium)` block. Each test's tabs are closed after it,
 * and an error that no page caught fails it.
 */
export function useBrowser(entry?: string): Browser {
  const browser = {} as Browser;
  beforeAll(async () => void Object.assign(browser, await startBrowser(entry)));
  afterEach(async () => {
    await browser.closeTabs();
    expect(browser.uncaught.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close?.());
  return browser;
}
