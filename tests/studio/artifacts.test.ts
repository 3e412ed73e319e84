import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { artifactsOf } from '@tierline/agent';
import { describe, expect, it } from 'vitest';
import type { Behaviour } from '../support/mock/server.ts';
import { expectAccessible, hasChromium, LOST_CONNECTION, useChromium } from './browser.ts';
import { button, chatAt, exchange, itemsOf } from './chat-page.ts';
import { startStudio } from './rig.ts';

const PRICE = 'exports.total = (price) => Math.floor(price);\n';
const TEST =
  "if (require('./price.js').total(1.6) !== 2 || require('./price.js').total(1.2) !== 1) throw 'A total is wrong';";

describe.skipIf(!hasChromium)('artifacts', () => {
  const browser = useChromium();

  it('applies a patch only when its gate passes, and leads to its request', async () => {
    const propose = (newText: string): Behaviour => ({
      calls: [
        {
          name: 'propose_patch',
          input: { name: 'rounding', edits: [{ path: 'price.js', oldText: 'floor', newText }] },
        },
      ],
    });
    const answers = [propose('ceil'), { text: 'Try this.' }, propose('round'), { text: 'Then this.' }];
    const studio = await startStudio({
      files: { 'work/price.js': PRICE, 'work/test.js': TEST },
      args: ['--workspace', 'work', '--test', `"${process.execPath}" test.js`],
      mock: { script: () => answers.shift() },
    });
    const onDisk = () => readFileSync(join(studio.folder, 'work/price.js'), 'utf8');
    const session = await studio.client.createSession({ project: 'shop' });
    const page = await browser.open(studio, chatAt(session.id));
    await exchange(page, 'Fix the rounding.', 'Try this.');
    await exchange(page, 'Once more.', 'Then this.');

    browser.allowErrors(/status of 4\d\d.*\/apply/);
    await page.getByRole('link', { name: /rounding.*version 1/ }).click();
    expect(await page.locator('.diff-code-insert').textContent()).toContain('Math.ceil');
    await button(page, 'Apply').click();
    await page.getByText('Test failed').waitFor();
    await page.getByLabel('Test output').getByText('A total is wrong').waitFor();
    expect(onDisk()).toBe(PRICE);
    await expectAccessible(page);

    await page.getByLabel('Version', { exact: true }).selectOption({ index: 1 });
    await page.locator('.diff-code-insert', { hasText: 'Math.round' }).waitFor();
    await button(page, 'Apply').click();
    await page.getByText('Test passed').waitFor();
    await page.getByRole('link', { name: /v2, applied/ }).waitFor();
    expect(onDisk()).toBe(PRICE.replace('floor', 'round'));

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
    expect(download.suggestedFilename()).toBe('rounding.patch');
    expect(readFileSync(await download.path(), 'utf8')).toContain(
      '+exports.total = (price) => Math.round(price);',
    );
    await button(page, 'See what the model saw').click();
    const { packId } = (await itemsOf(session)).findLast(({ text }) => text.startsWith('propose_patch'))!;
    await page.waitForURL(({ hash }) => hash.startsWith('#/inspect') && hash.includes(`pack=${packId}`));
  });

  it('says what is missing, and shows names and contents as text', async () => {
    const name = '<img src=x onerror=alert(1)> é.html';
    const studio = await startStudio({
      keys: [],
      async seed(tierline) {
        await tierline.session('loose');
        await tierline.session('filed', { project: 'shop' });
        const artifacts = artifactsOf(tierline.project('shop'));
        await artifacts.save({ name: 'logo.png', content: new Uint8Array([0, 255, 1]) });
        await artifacts.save({ name, content: '<script>alert(1)</script>\n++ b/other\n@@ -1 +1 @@' });
      },
    });
    const page = await browser.open(studio, chatAt('loose', 'artifacts'));
    await page.getByText('This session is in no project').waitFor();
    await page.goto(`${studio.origin}/${chatAt('filed', 'artifacts')}`);
    await page.getByText('No artifacts in this session').waitFor();
    await button(page, 'Whole project').click();
    await page.getByText('There is no workspace').waitFor();
    await page.getByRole('link', { name }).click();
    await page.locator('.diff').waitFor();
    expect(await page.locator('.diff-code-insert').allTextContents()).toEqual([
      '<script>alert(1)</script>',
      '++ b/other',
      '@@ -1 +1 @@',
    ]);
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
    await expectAccessible(page);
    await page.getByRole('link', { name: 'logo.png' }).click();
    await page.getByText(/Binary files/).waitFor();

    await studio.restart(['--workspace', '.']);
    browser.allowErrors(LOST_CONNECTION);
    await page.reload();
    await page.getByText('There is no test gate').waitFor();
  });
});
