import type { Session } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

export const HOSTILE = '<img src=x onerror=alert(1)> [link](javascript:alert(1))';

export const inspectAt = (session: string, more = {}) =>
  `#/inspect?${new URLSearchParams({ session, ...more })}`;

export const ask = (session: Session, content: string, model = 'claude-haiku-4-5') =>
  session.prepare(
    anthropicMessages,
    { model, max_tokens: 100, system: 'Be brief.', messages: [{ role: 'user', content }] },
    { history: 'new', recall: false },
  );

/** One turn of a host app. Three quarters of its 4,000 input tokens were cached. */
export async function exchange(session: Session, question: string, text: string, model = 'claude-haiku-4-5') {
  const { pack, added, request } = await ask(session, question, model);
  const usage = { input_tokens: 1000, cache_read_input_tokens: 3000, output_tokens: 200 };
  const reply = { role: 'assistant', model, content: [{ type: 'text', text }], usage };
  await session.record(anthropicMessages, reply as never, { pack });
  return { pack, request, asked: added[0]! };
}

export const shows = (locator: Locator, text: string | RegExp) =>
  expect.poll(() => locator.innerText(), { timeout: 30_000 }).toMatch(text);

export const press = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true }).click();

export const follow = (within: Page | Locator, name: string) =>
  within.getByRole('link', { name, exact: true }).click();

/** Nothing that a text asked for became an element. */
export async function expectInert(page: Page) {
  expect(await page.locator('main :is(img, script, iframe, a[href^="javascript"])').count()).toBe(0);
}

export async function downloadOf(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** As from a file manager, so that folders arrive as folders. Gives the function that lets go. */
export async function dragIn(page: Page, files: string[]) {
  const input = await page.context().newCDPSession(page);
  const send = (type: 'dragEnter' | 'dragOver' | 'drop' | 'dragCancel') =>
    input.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await send('dragEnter');
  await send('dragOver');
  return () => send('drop');
}
