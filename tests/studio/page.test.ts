import { describe, expect, it } from 'vitest';
import { expectAccessible, hasChromium, useChromium } from './browser.ts';
import { startStudio } from './rig.ts';

describe.skipIf(!hasChromium)('the page', () => {
  const browser = useChromium();

  it('loads under its policy, which stops inline scripts and images of other origins', async () => {
    const studio = await startStudio({ keys: [] });
    const page = await browser.open(studio);
    await page.locator('#root > *').first().waitFor();
    await expectAccessible(page);

    browser.allowErrors(/Content Security Policy/);
    const ran = await page.evaluate(async (src) => {
      document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
      await new Promise((onerror) => Object.assign(new Image(), { onerror, src }));
      return 'ran' in window;
    }, `${studio.mock.url}/v1/messages`);
    expect(ran).toBe(false);
    expect(studio.mock.calls).toEqual([]);
  });
});
