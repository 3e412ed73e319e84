import { describe, expect, it } from 'vitest';
import { expectAccessible, hasChromium, useChromium } from './browser.ts';
import { button, chatAt, eventually, exchange, field, gate, itemsOf, message, send } from './chat-page.ts';
import { useStudio } from './rig.ts';

const [CLAUDE, GPT, GEMINI] = ['claude-sonnet-4-6', 'gpt-5.4', 'gemini-2.5-flash'];

describe.skipIf(!hasChromium)('comparing models', () => {
  const browser = useChromium();
  const studio = useStudio();
  async function openComparing() {
    const session = await studio.client.createSession();
    const page = await browser.open(studio, chatAt(session.id));
    await button(page, 'Compare').click();
    const card = (name: string) =>
      page.getByRole('region', { name: 'Comparison' }).getByRole('article', { name, exact: true });
    return { session, page, card };
  }

  it('streams side by side, keeps the answers over a reload, and goes on from the pick', async () => {
    const slow = gate();
    studio.mock.options.script = async ({ model }) => {
      if (model === GPT) await slow.opened;
      return model === GEMINI
        ? { fault: 'unknown-model' }
        : { text: model === GPT ? 'Call it Birch.' : 'Call it Alder.' };
    };
    const { page, card } = await openComparing();
    await button(page, GEMINI).click();
    await send(page, 'Name the release.');
    await card(CLAUDE).getByText('Call it Alder.').waitFor();
    await card(GEMINI).getByText('Failed', { exact: true }).waitFor();
    await card(GPT).getByText('Waiting for the model').waitFor();
    await expectAccessible(page);

    await page.reload();
    slow.open();
    await card(GPT).getByText('Call it Birch.').waitFor();
    expect(await card(CLAUDE).locator('footer').textContent()).toMatch(/\$0\.\d+ · [\d.]+ m?s · \d+\stokens/);
    expect(await field(page).inputValue()).toBe('');
    await expectAccessible(page);
    await button(card(GPT), 'Pick').click();
    await message(page, 'Call it Birch.').getByText('2 of 2').waitFor();

    studio.mock.options.script = () => ({ text: 'It is short.' });
    await button(page, 'Chat').click();
    await exchange(page, 'Why?', 'It is short.');
    const request = JSON.stringify(studio.mock.calls.at(-1)!.body);
    expect(request).toContain('Birch');
    expect(request).not.toContain('Alder');
  });

  it('stops, keeps what had come, and then asks for a consensus', async () => {
    studio.mock.options.script = ({ model }) =>
      model === GPT
        ? { fault: 'hang' }
        : { text: 'It may deadlock, I would think.', cut: { after: 3, how: 'stall' } };
    const { page, card, session } = await openComparing();
    await button(page, GEMINI).click();
    studio.mock.calls.length = 0;
    await send(page, 'Can it deadlock?');
    await card(CLAUDE).getByText('It may dead').waitFor();
    await eventually(() => studio.mock.calls.length).toBe(3);
    await button(page, 'Stop').click();
    await card(CLAUDE).getByText('Partial').waitFor();
    await eventually(() => studio.mock.calls.findLast(({ model }) => model === GPT)!.aborted).toBe(true);

    studio.mock.options.script = () => ({ text: 'Yes.' });
    await button(page, 'Ask for a consensus').click();
    await page.getByText('3 of 3 answers say the same.').waitFor();
    await button(page.locator('[data-winner]'), 'Pick').click();
    await message(page, 'Yes.').waitFor();
    expect((await itemsOf(session)).map(({ text }) => text)).toEqual(['Can it deadlock?', 'Yes.']);
    expect(await page.getByText(/another tab|elsewhere/i).count()).toBe(0);
  });

  it('keeps the draft when too few are chosen, and the question when all fail', async () => {
    browser.allowErrors(/status of 50\d/);
    studio.mock.options.script = () => ({ fault: 'bad-request' });
    const { page } = await openComparing();
    await button(page, GPT).click();
    await send(page, 'Anybody?');
    await page.getByRole('alert').getByText('at least two models').waitFor();
    await button(page, GPT).click();
    await field(page).press('Enter');
    await page.getByRole('region', { name: 'Comparison' }).getByRole('alert').waitFor();
    expect(await field(page).inputValue()).toBe('');
    studio.mock.options.script = () => ({ text: 'Here.' });
    await button(page, 'Ask again').click();
    await eventually(() => button(page, 'Pick').count()).toBe(2);
    expect(await message(page, 'Anybody?').count()).toBe(1);
  });
});
