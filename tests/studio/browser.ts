/**
 *   describe.skipIf(!hasChromium)('the chat', () => {
 *     const browser = useChromium();
 *     it('…', async () => {
 *       const studio = await startStudio();
 *       const page = await browser.open(studio, '#/sessions/trip', { colorScheme: 'dark', viewport: NARROW });
 *       await expectAccessible(page);
 *       browser.allowErrors(LOST_CONNECTION); // before a kill
 *     });
 *   });
 */
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { findChromium } from '../../scripts/chromium.js';
import { flags } from '../browser/harness.ts';

export { hasChromium } from '../browser/harness.ts';

export const WIDE = { width: 1440, height: 900 };
export const NARROW = { width: 390, height: 800 };
/** What Chromium itself logs while the server is away. */
export const LOST_CONNECTION =
  /net::ERR_(CONNECTION_|SOCKET_NOT_CONNECTED|INCOMPLETE_CHUNKED|EMPTY_RESPONSE|INTERNET_DISCONNECTED)|WebSocket connection to/;
const TIMEOUT_MS = 30_000;

export interface Chromium {
  /** A page in a new profile, at the Studio's URL and then `hash`. */
  open(studio: { readonly url: string }, hash?: string, options?: BrowserContextOptions): Promise<Page>;
  /** Another tab of a page's profile, by default at the same address. */
  newTab(page: Page, url?: string): Promise<Page>;
  /** Lets this test's console have these. Chromium logs each refused request: `/status of 400/`. */
  allowErrors(...patterns: RegExp[]): void;
}

/** One Chromium for a `describe`. A test's pages are closed after it, and a console or uncaught error fails it. */
export function useChromium(): Chromium {
  let browser: Browser;
  const errors: string[] = [];
  const allowed: RegExp[] = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: flags });
  });
  afterEach(async () => {
    const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
    await Promise.all(browser.contexts().map((context) => context.close()));
    errors.length = allowed.length = 0;
    expect(unexpected, 'errors in the console').toEqual([]);
  });
  afterAll(() => browser?.close());

  return {
    async open({ url }, hash = '', options = {}) {
      const context = await browser.newContext({ viewport: WIDE, reducedMotion: 'reduce', ...options });
      context.setDefaultTimeout(TIMEOUT_MS);
      context.on('weberror', (thrown) => errors.push(`Uncaught ${thrown.error().stack}`));
      context.on('console', (message) => {
        if (message.type() === 'error') errors.push(`${message.text()} at ${message.location().url}`);
      });
      const page = await context.newPage();
      await page.goto(url + (hash === '' || hash.startsWith('#') ? hash : `#${hash}`));
      return page;
    },
    async newTab(page, url = page.url()) {
      const tab = await page.context().newPage();
      await tab.goto(url);
      return tab;
    },
    allowErrors: (...patterns) => void allowed.push(...patterns),
  };
}

/** Fails on axe's serious and critical findings. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  // Preloading would fetch the stylesheets again.
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ resultTypes: ['violations'], preload: false })",
  );
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect(findings, 'accessibility').toEqual([]);
}
