import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasChromium, startBrowser } from '../browser/harness.ts';
import { FINISHED } from './sample.ts';

test.skipIf(!hasChromium)('a task that one tab of Chromium began is finished in another', async () => {
  const browser = await startBrowser(join(import.meta.dirname, 'page.ts'));
  onTestFinished(() => browser.close());
  const first = await browser.newTab();
  await first.evaluate('fill()');
  await first.close();
  expect(await (await browser.newTab()).evaluate('finish()')).toEqual(FINISHED);
  expect(browser.uncaught).toEqual([]);
});
