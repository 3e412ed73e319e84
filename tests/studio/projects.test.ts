import { join } from 'node:path';
import { artifactsOf, savedToolsOf } from '@tierline/agent';
import { describe, expect, it } from 'vitest';
import { expectAccessible, hasChromium, useChromium } from './browser.ts';
import { eventually } from './chat-page.ts';
import { downloadOf, dragIn, exchange, expectInert, follow, HOSTILE, press, shows } from './inspect-world.ts';
import { useStudio } from './rig.ts';

const ODD_NAME = '<img src=x onerror=alert(1)> & 100%.md';
const filler = (word: string) =>
  Array.from({ length: 400 }, (_, at) => `Line ${at} is about ${word}.\n`).join('');

describe.skipIf(!hasChromium)('the screens without a session', () => {
  const browser = useChromium();
  const studio = useStudio({
    keys: [],
    args: ['--session-limit', '2', '--project-limit', '0.005'],
    files: {
      'repo/.gitignore': 'dist',
      'repo/.env': 'KEY=1',
      'repo/dist/out.js': 'built',
      'repo/logo.png': 'picture',
      'repo/src/cart.ts': 'export const total = 1;\n',
      [`repo/${ODD_NAME}`]: HOSTILE,
    },
    async seed(tierline) {
      const shop = tierline.project('shop');
      await shop.addFiles([
        {
          path: 'notes.md',
          content: `${filler('tea')}\n# Lighthouse\nThe lighthouse is red.\n\n${filler('rope')}`,
        },
      ]);
      await shop.memories.add('The lighthouse keeper rests on Mondays.');
      await artifactsOf(shop).save({ name: 'plan.txt', content: 'First line.\nPaint the lighthouse.\n' });
      for (const code of ['print("first")', 'print("lighthouse")'])
        await savedToolsOf(shop).save({ name: 'beam', description: HOSTILE, code });
      const review = await tierline.session('review', { project: 'shop', agent: 'coder' });
      await exchange(review, `Who lights the lighthouses? ${HOSTILE}`, 'The keeper.');
      await exchange(review, 'And when?', 'At dusk.');
      const loose = await tierline.session('loose');
      await loose.rename('Lighthouse trip');
      await exchange(
        loose,
        `${filler('maps')}\nThe ferry to the lighthouse leaves at nine.`,
        'Noted.',
        'mystery-1',
      );
    },
  });

  it('creates a project, adds a dropped folder less what must stay out, and shows and removes a file', async () => {
    const page = await browser.open(studio, '#/projects');
    await page.getByRole('link', { name: 'shop' }).waitFor();
    await expectAccessible(page);
    await press(page, 'New project');
    await page.getByLabel('Name').fill('a/b <i>');
    await page.keyboard.press('Enter');
    await page.getByText('No files yet').waitFor();
    await expectAccessible(page);

    await (await dragIn(page, [join(studio.folder, 'repo')]))();
    const files = page.getByRole('region', { name: 'Files', exact: true });
    await shows(
      files,
      /3 added, 2 skipped, 1 ignored[\s\S]*repo\/.env: .*credentials[\s\S]*logo.png: it is binary/,
    );
    await expectAccessible(page);
    await press(page, `repo/${ODD_NAME}`);
    await shows(page.getByRole('dialog'), HOSTILE);
    await expectInert(page);
    await page.keyboard.press('Escape');
    await press(page, `Remove repo/${ODD_NAME}`);
    await press(page, 'Remove');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const paths = (await studio.client.project('a/b <i>').files()).map(({ path }) => path);
    expect(paths).toEqual(['repo/.gitignore', 'repo/src/cart.ts']);

    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Add a folder')]);
    await chooser.setFiles(join(studio.folder, 'repo'));
    await shows(files, '1 added, 2 unchanged, 2 skipped, 1 ignored');
  });

  it('searches everything, marks the matches and opens each hit in full', async () => {
    const before = await studio.client.sessions();
    const page = await browser.open(studio, '#/search');
    await page.getByLabel('Search everything').waitFor();
    await expectAccessible(page);
    await page.keyboard.type('lighthouse');
    const group = (name: string) => page.getByRole('region', { name, exact: true }).last();
    for (const name of ['Sessions', 'Messages', 'Files', 'Memories', 'Artifacts', 'Saved tools'])
      await shows(group(name).locator('mark').first(), /^lighthouses?$/i);
    await shows(group('Messages'), /Who lights the lighthouses\? <img src=x[\s\S]*Why: matches "lighthouse"/);
    await shows(group('Messages'), 'The ferry to the lighthouse');
    await expectInert(page);
    await expectAccessible(page);

    for (const [name, hit, whole] of [
      ['Messages', 'ferry', 'Line 0 is about maps'],
      ['Messages', 'Who lights', HOSTILE],
      ['Memories', 'Mondays', 'rests on Mondays'],
      ['Artifacts', 'Paint', 'First line'],
      ['Saved tools', 'beam', 'print("lighthouse")'],
      ['Files', 'is red', 'Line 399 is about rope'],
    ] as const) {
      await group(name).getByRole('listitem').filter({ hasText: hit }).getByRole('button').first().click();
      expect(await page.getByLabel('In full').textContent()).toContain(whole);
      if (name === 'Files') {
        await shows(page.locator('.passage'), 'The lighthouse is red');
        await expectAccessible(page);
      }
      await page.keyboard.press('Escape');
      await page.locator('dialog').waitFor({ state: 'detached' });
    }

    await page.getByLabel('Search everything').fill('zeppelin (.*');
    await page.getByText('Nothing found').waitFor();
    expect(await studio.client.sessions()).toEqual(before);
  });

  it('shows costs and how near each limit is, and sets the limits of a session', async () => {
    const page = await browser.open(studio, '#/costs');
    const row = (table: string, name: string) =>
      page
        .getByRole('table', { name: `Costs by ${table}` })
        .getByRole('row')
        .filter({ hasText: name });
    await shows(row('model', 'claude-haiku-4-5'), /2\s+8,000\s+75%\s+400\s+\$0.0046/);
    await shows(row('model', 'mystery-1'), 'No price');
    await shows(row('purpose', 'Replies'), '1 unpriced call');
    await shows(row('project', 'shop'), /9[12]% of \$0.0050/);
    await shows(row('session', 'review'), '0% of $2.00');
    await press(page, 'Set the limits of review');
    await page.getByLabel('Spending limit').fill('0.004');
    await page.getByLabel('Budget').fill('9000');
    await press(page, 'Save');
    await shows(row('session', 'review'), /\$0.0040, reached\s+9K/);
    await expectAccessible(page);
    const info = await studio.client.session('review', { agent: 'coder' }).info();
    expect(info).toMatchObject({ budget: 9000, spendingLimit: 0.004 });
  });

  it("keeps a project's memories, saved tools and retention, exports it and opens its sessions", async () => {
    const shop = studio.client.project('shop');
    const page = await browser.open(studio, '#/project?project=shop&tab=memories');
    const memories = page.getByRole('list', { name: 'Memories' });
    await press(page, 'Add a memory');
    await page.getByLabel('Text').fill('Ship on Fridays.');
    await press(page, 'Save');
    await press(memories.getByRole('listitem').filter({ hasText: 'Fridays' }), 'Edit this memory');
    await page.getByLabel('Text').fill(HOSTILE);
    await press(page, 'Save');
    await shows(memories, HOSTILE);
    await expectAccessible(page);
    await press(memories.getByRole('listitem').filter({ hasText: 'Mondays' }), 'Remove this memory');
    await press(page, 'Remove');
    await eventually(async () => (await shop.memories.list()).map(({ text }) => text)).toEqual([HOSTILE]);

    await follow(page, 'Files');
    const files = page.getByRole('table', { name: 'Files' });
    await shows(files, 'notes.md');
    expect(await files.innerText()).not.toContain('.tierline');

    await follow(page, 'Saved tools');
    await shows(page.getByRole('list', { name: 'Saved tools' }), /Version 2\s*0 uses\s*0 failures/);
    await expectInert(page);
    await press(page, 'beam');
    await page.getByLabel('Version').selectOption('1');
    await shows(page.getByRole('region', { name: 'Code' }), 'print("first")');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await press(page, 'Remove beam');
    await press(page, 'Remove');
    await page.getByText('No saved tools yet').waitFor();

    await follow(page, 'Settings');
    await press(page, 'Change retention');
    await page.getByLabel('Days to keep').fill('30');
    await press(page, 'Save');
    await page.getByText('30 days after its last change').waitFor();
    expect((await shop.info()).retention).toEqual({ maxAgeMs: 30 * 86_400_000 });
    expect(await downloadOf(page, 'Export as Markdown')).toContain('At dusk.');
    await expectAccessible(page);

    await follow(page.getByRole('main'), 'Sessions');
    const session = page.getByRole('main').getByRole('button', { name: /^review/ });
    await session.waitFor();
    await expectAccessible(page);
    await session.click();
    await page.getByRole('heading', { name: 'Turn 2' }).waitFor();

    browser.allowErrors(/status of 404/);
    await page.goto(`${studio.origin}/#/project?project=none`);
    await page.getByText('No such project').waitFor();
  });

  it('finds a message in an old session, and says what it did not search', async () => {
    const host = studio.host();
    for (let at = 0; at < 200; at++) await host.session(`empty-${at}`);
    const page = await browser.open(studio, '#/search?query=ferry');
    await shows(page.getByRole('main'), /Beyond the latest 200 sessions[\s\S]*The ferry to the lighthouse/);
    expect((await studio.call('/studio/search', { query: 'x'.repeat(1001) })).status).toBe(400);
  });
});
