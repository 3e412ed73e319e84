import type { RemoteSession } from '@tierline/client';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

export const chatAt = (session: string, screen = 'chat') =>
  `#/${screen}?session=${encodeURIComponent(session)}`;
export const field = (page: Page) => page.getByRole('textbox', { name: 'Message', exact: true });
export const conversation = (page: Page) => page.getByRole('region', { name: 'Conversation' });
export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });
/** A stored message, and not the reply that is being written. */
export const message = (page: Page, hasText: string | RegExp) =>
  page.locator('.chat-row article', { hasText });
export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000 });

export async function send(page: Page, text: string) {
  await button(page, 'Send').waitFor();
  await field(page).fill(text);
  await field(page).press('Enter');
}

/** Sends, and waits for this stored answer and the end of its run. */
export async function exchange(page: Page, text: string, answer: string) {
  await send(page, text);
  await message(page, answer).waitFor();
  await button(page, 'Send').waitFor();
}

/** How many pixels of the conversation lie below what shows. */
export const distanceToEnd = (page: Page) =>
  conversation(page).evaluate((list) => Math.round(list.scrollHeight - list.scrollTop - list.clientHeight));

export const numbered = (count: number, from = 0) =>
  Array.from({ length: count }, (_, at) => {
    const number = from + at + 1;
    const detail = `- The **ledger** of week ${number} is in \`books/${number}.csv\`\n`.repeat(number % 5);
    return {
      role: number % 2 ? ('user' as const) : ('assistant' as const),
      content: `Entry ${number}.\n\n${detail}`,
    };
  });

export async function itemsOf(session: RemoteSession) {
  const items = [];
  for await (const item of session.items()) items.push(item);
  return items;
}

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
