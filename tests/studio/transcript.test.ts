import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectAccessible, hasChromium, useChromium } from './browser.ts';
import { gate } from './chat-page.ts';
import { dragIn, expectInert, HOSTILE, press, shows } from './inspect-world.ts';
import { useStudio } from './rig.ts';

const messages = Array.from({ length: 40 }, (_, at) => ({
  role: at % 2 ? 'assistant' : 'user',
  content: `Message ${at} ${HOSTILE} ${'and so the talk went on '.repeat(20)}`,
}));
const NAME = '<img src=x onerror=alert(1)>.json';

describe.skipIf(!hasChromium)('a transcript', () => {
  const browser = useChromium();
  const studio = useStudio({
    keys: [],
    files: {
      [`in/${NAME}`]: JSON.stringify({ model: 'gpt-5.4', messages }),
      'in/unknown.json': JSON.stringify({ model: 'mystery-1', messages: messages.slice(0, 4) }),
      'in/cut.json': '{"messages": [{"role": "user", ',
      'in/photo.png': Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'),
    },
  });
  const path = (name = '') => join(studio.folder, 'in', name);

  it('is chosen from the keyboard, played within the budget and inspected', async () => {
    const page = await browser.open(studio, '#/transcript');
    await page.getByLabel('Budget').fill('2000');
    await expectAccessible(page);
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Choose a file' }).press('Enter'),
    ]);
    const held = gate();
    await page.route('**/transcripts?*', (route) => held.opened.then(() => route.continue()));
    await chooser.setFiles(path(NAME));
    await page.getByRole('progressbar', { name: 'Analysis' }).waitFor();
    held.open();
    await shows(
      page.getByRole('region', { name: 'Chosen turn' }),
      /Turn 20[\s\S]*of 2,000 tokens[\s\S]*Message 38 <img/,
    );
    await shows(page.getByRole('heading', { level: 1 }), NAME);
    await page.locator('.compaction-mark').first().waitFor();
    await expectInert(page);
  });

  it('is dropped on any screen, and its warnings are shown first', async () => {
    const page = await browser.open(studio, '#/costs');
    await page.getByText('Limits in force').waitFor();
    const drop = await dragIn(page, [path('unknown.json')]);
    await page.getByText('Drop a transcript to analyse it').waitFor();
    await expectAccessible(page);
    await drop();
    await shows(page.getByRole('main'), /Played 2 turns of unknown.json[\s\S]*mystery-1/);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Turn 2' }).waitFor();
  });

  it('is refused with the cause when it is not one, and the sample still opens', async () => {
    const before = await studio.client.sessions();
    const page = await browser.open(studio, '#/transcript');
    browser.allowErrors(/status of 4\d\d/);
    await page.getByLabel('Budget').waitFor();
    for (const [files, cause] of [
      [[path()], /in is a folder/],
      [[path('cut.json'), path('photo.png')], /2 files were dropped/],
      [[path('photo.png')], /photo.png.*(binary|text|UTF)/],
      [[path('cut.json')], /cut.json.*JSON/],
    ] as const) {
      await (await dragIn(page, [...files]))();
      await shows(page.getByRole('alert'), cause);
    }
    await expectAccessible(page);
    expect(await studio.client.sessions()).toEqual(before);
    await press(page, 'Open the sample');
    await shows(page.getByRole('heading', { level: 1 }), 'Sample');
    await page.getByRole('slider').waitFor();
  });
});
