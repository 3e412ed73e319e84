import { join } from 'node:path';
import { listen } from '@tierline/server';
import { expect, onTestFinished, test } from 'vitest';
import { hasChromium, startBrowser } from '../browser/harness.ts';
import { tokenFor, useRig } from './harness.ts';
import { scriptedModel } from './scripted-model.ts';

test.skipIf(!hasChromium)(
  'the client works in Chromium, from a page whose origin the server lists',
  async () => {
    const browser = await startBrowser(join(import.meta.dirname, 'client-page.ts'));
    onTestFinished(() => browser.close());
    const tab = await browser.newTab();
    const { mock, claude } = await scriptedModel();
    onTestFinished(mock.close);
    const converse = async (cors: string[]) => {
      const { url, close } = await listen(useRig({ cors, agent: { model: claude } }).server, {
        graceMs: 100,
      });
      onTestFinished(close);
      return tab.evaluate(`converse('${url}', '${await tokenFor('alice')}').catch(({ code }) => code)`);
    };
    expect(await converse([browser.origin])).toMatchObject({
      texts: [[JSON.stringify('a\0\ud800'), true]],
      run: ['done', 'Done.'],
      missing: 'not_found',
      sessions: [{ id: 'a/b', outcome: 'added' }],
      file: 'Zoë',
    });
    expect(await converse([])).toBe('network');
    expect(browser.uncaught).toEqual([]);
  },
);
