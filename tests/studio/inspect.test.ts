import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { expectAccessible, hasChromium, useChromium } from './browser.ts';
import {
  ask,
  downloadOf,
  exchange,
  expectInert,
  follow,
  HOSTILE,
  inspectAt,
  press,
  shows,
} from './inspect-world.ts';
import { useStudio } from './rig.ts';

const details = (page: Page) => page.getByRole('region', { name: 'Chosen turn' });
const figure = (page: Page, label: string) =>
  page.locator('.figures > div', { has: page.getByText(label, { exact: true }) });
const isAt = (page: Page, turn: number) =>
  page.getByRole('heading', { name: `Turn ${turn}`, exact: true }).waitFor();

describe.skipIf(!hasChromium)('inspecting', () => {
  const browser = useChromium();

  describe('the sample, without a key', () => {
    const studio = useStudio({ keys: [], sample: true });
    const sample = async () => (await studio.call('/studio/sessions/tierline-sample/turns?limit=250')).json();

    it('charts every turn, and shows the pack, changes, request and reply of the one that is clicked', async () => {
      const { turns, total } = await sample();
      const compacted = turns.filter(({ compaction }: any) => compaction);
      const page = await browser.open(studio, inspectAt('tierline-sample'), {
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      await isAt(page, total);
      await shows(figure(page, 'Cached input'), /\d+%\s+simulated/);
      await shows(figure(page, 'Cost of input'), /\$[\d.]+\s+simulated$/);
      expect(await page.locator('.compaction-mark').count()).toBe(compacted.length);

      const { number, packId } = compacted[0];
      const mark = (await page.locator('.compaction-mark').first().boundingBox())!;
      await page.mouse.click(mark.x + mark.width / 2, mark.y + 80);
      await isAt(page, number);
      await shows(page.locator('.readout'), 'Compacted from');
      await page.waitForURL((url) => url.hash.includes(packId));
      await shows(details(page), /Left out\s*[1-9]/);
      await expectAccessible(page);

      await follow(page, 'Changes');
      await shows(details(page), /The cached prefix broke. A compaction[\s\S]*Removed/);
      await expectAccessible(page);

      await follow(page, 'Request');
      const sent = JSON.stringify(await studio.host().replay(packId));
      expect(await downloadOf(page, 'Download the request')).toBe(sent);
      await press(page, 'Copy the request');
      await page.getByRole('button', { name: 'Copied' }).waitFor();
      expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(sent);
      await details(page).locator('summary', { hasText: 'tierline_summary' }).click();
      // Long text is laid out only in view, so this also shows that opening it scrolled there.
      await shows(details(page).locator('details[open] .long-text'), '<tierline_summary>');
      expect(await details(page).locator('details[open]').textContent()).toContain('</tierline_summary>');
      await expectAccessible(page);

      await follow(page, 'Reply');
      await shows(page.getByRole('region', { name: 'Another model' }), 'ANTHROPIC_API_KEY');
      const { added } = await studio.host().diff(packId, turns[number].packId);
      const reply = added.find(({ role }) => role === 'assistant')!;
      await shows(page.getByRole('region', { name: 'Recorded reply' }), reply.preview.slice(0, 15));
      await expectAccessible(page);

      await page.reload();
      await isAt(page, number);
    });

    it('is worked from the keyboard, and says when the address names no request', async () => {
      const { total } = await sample();
      const page = await browser.open(
        studio,
        inspectAt('tierline-sample', { tab: 'changes', pack: 'other.p3' }),
      );
      await shows(page.getByRole('alert'), 'no request with the id');
      const slider = page.getByRole('slider', { name: 'Turn' });
      await slider.press('Home');
      await shows(details(page), 'This is the first turn');
      for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft'])
        await page.keyboard.press(key);
      expect(await slider.getAttribute('aria-valuetext')).toMatch(/^Turn 3, [\d,]+ of 32,000 tokens/);
      await shows(details(page), 'The prefix held');
      await page.keyboard.press('End');
      await isAt(page, total);
      expect(await page.getByRole('alert').count()).toBe(0);
    });

    it('saves progress, compacts and lists the compactions beside the checkpoints', async () => {
      const { id } = await studio.client.session('tierline-sample').fork();
      const page = await browser.open(studio, `#/checkpoints?session=${id}`);
      const compactions = page.getByRole('region', { name: 'Compactions', exact: true });
      await press(page, 'Flash save');
      await shows(compactions, /Saved a checkpoint. The prompt went from [\d,]+ to [\s\S]*Progress saved/);
      await shows(page.getByRole('region', { name: 'Checkpoints', exact: true }), 'Saved progress');
      await expectAccessible(page);
      await press(page, 'Compact now');
      await shows(compactions, /Compacting would not make the prompt smaller|Compacted from/);
    });
  });

  describe('a host app', () => {
    const studio = useStudio({ mock: { script: () => ({ text: `A **second** opinion. ${HOSTILE}` }) } });

    it('is followed live, from its first request, until a turn is chosen', async () => {
      const session = await studio.host().session('live/1', { agent: 'bot' });
      const page = await browser.open(studio, inspectAt('live/1', { agent: 'bot' }));
      await page.getByText('No requests yet').waitFor();
      await expectAccessible(page);
      await exchange(session, HOSTILE, 'One.');
      await shows(details(page), /Turn 1[\s\S]*75% cached[\s\S]*<img src=x/);
      await exchange(session, 'Second', 'Two.');
      await isAt(page, 2);
      await shows(figure(page, 'Cost'), /\$0\.0046\s+2 calls/);
      await expectInert(page);
      await expectAccessible(page);

      await press(page, 'Previous turn');
      await isAt(page, 1);
      await exchange(session, 'Third', 'Three.');
      await expect
        .poll(() => page.getByRole('slider').getAttribute('aria-valuemax'), { timeout: 30_000 })
        .toBe('3');
      await isAt(page, 1);
      await press(page, 'Follow latest');
      await isAt(page, 3);
    });

    it('sends a turn again to another model, and keeps the conversation as it is', async () => {
      const session = await studio.host().session('resend');
      const { pack, asked } = await exchange(session, 'Which port?', 'Port 6543.');
      await exchange(session, 'Sure?', 'Yes.');
      await session.choose(asked.id);
      const page = await browser.open(studio, inspectAt('resend', { pack: pack.id, tab: 'reply' }));
      const other = page.getByRole('region', { name: 'Another model' });
      await shows(page.getByRole('region', { name: 'Recorded reply' }), 'Port 6543.');
      await other.getByLabel('Model').selectOption('gpt-5.4-mini');
      await press(page, 'Send again');
      await shows(other, /A second opinion. <img src=x[\s\S]*tokens in/);
      expect(JSON.stringify(studio.mock.calls.at(-1)!.body)).toMatch(
        /gpt-5.4-mini.*Which port|Which port.*gpt-5.4-mini/,
      );
      expect((await session.info()).items).toBe(1);
      await expectInert(page);
      await expectAccessible(page);

      await press(page, 'Next turn');
      await shows(page.getByRole('region', { name: 'Recorded reply' }), 'Yes.');
      expect(await other.innerText()).not.toContain('opinion');
      await press(page, 'Previous turn');
      await shows(other, 'A second opinion');

      browser.allowErrors(/status of 4\d\d/);
      await session.update({ spendingLimit: 0 });
      await press(page, 'Send again');
      await shows(other.getByRole('alert'), 'limit');
    });

    it('pages through a long session, and reads only a window of it', async () => {
      const session = await studio.host().session('long', { budget: 1000 });
      for (let turn = 1; turn <= 600; turn++) await ask(session, `Question ${turn} about tides`);
      const page = await browser.open(studio, inspectAt('long'));
      const limits: number[] = [];
      page.on('request', (request) =>
        limits.push(Number(/turns\?.*limit=(\d+)/.exec(request.url())?.[1] ?? 0)),
      );
      const chart = page.getByRole('region', { name: 'Tokens per turn' });
      await shows(chart, '351–600 of 600');
      await press(page, 'Earlier turns');
      await shows(chart, '101–350 of 600');
      await isAt(page, 350);
      await expectAccessible(page);
      await press(page, 'Earlier turns');
      await shows(chart, '1–250 of 600');
      await page.getByLabel('Go to turn').fill('400');
      await page.keyboard.press('Enter');
      await shows(chart, '276–525 of 600');
      await shows(details(page), 'Question 400 ');
      await press(page, 'Later turns');
      await shows(chart, '351–600 of 600');
      expect(Math.max(...limits)).toBe(251);
    });

    it('shows a request of a megabyte whole, and explains one that was erased', async () => {
      const session = await studio.host().session('large', { budget: 900_000 });
      const text = `${'A line with "quotes", ü and 😀.\n'.repeat(30_000)}The end.`;
      const { request, added } = await ask(session, text, 'claude-sonnet-4-6');
      const page = await browser.open(studio, inspectAt('large', { tab: 'request' }));
      await press(page, 'JSON');
      expect((await page.getByLabel('The request as JSON').textContent()) === JSON.stringify(request)).toBe(
        true,
      );
      await shows(details(page), /1\.\d MB/);

      browser.allowErrors(/status of 410/);
      await session.erase(added[0]!.id);
      await shows(details(page), 'held an item that has been erased');
      await expectAccessible(page);
    });

    it('says when the turns cannot be read, and tries again', async () => {
      await exchange(await studio.host().session('failing'), 'Hello', 'Hi.');
      const page = await browser.open(studio, '#/projects');
      browser.allowErrors(/ERR_FAILED/);
      await page.route('**/turns?*', (route) => route.abort());
      await page.goto(studio.origin + inspectAt('failing'));
      await shows(page.getByRole('alert'), 'The Studio does not answer');
      await expectAccessible(page);
      await page.unrouteAll();
      await isAt(page, 1);
    });
  });
});
