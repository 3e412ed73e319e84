import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { expectAccessible, hasChromium, NARROW, useChromium } from './browser.ts';
import { useStudio } from './rig.ts';

const title = (page: Page, name: string) =>
  page.getByRole('heading', { level: 1, name, exact: true }).waitFor();

async function act(page: Page, name: string) {
  await page.getByRole('button', { name: 'Session actions' }).click();
  await page.getByRole('menuitem', { name, exact: true }).click();
}

describe.skipIf(!hasChromium)("the Studio's shell", () => {
  const browser = useChromium();
  const studio = useStudio({ keys: [] });

  it('starts empty, and creates, changes, archives and deletes a session', async () => {
    const page = await browser.open(studio);
    const main = page.getByRole('main');
    await main.getByText('No sessions yet').waitFor();
    expect(page.url()).not.toContain(studio.token);
    await expectAccessible(page);

    await main.getByRole('button', { name: 'New session' }).click();
    await page.getByLabel('Name').fill('<b>Ferry</b>');
    await page.getByLabel('Goal').fill('Book it');
    await page.getByLabel('Budget').fill('9000');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await title(page, '<b>Ferry</b>');
    const [made] = (await studio.client.sessions()).sessions;
    expect(made).toMatchObject({ goal: 'Book it', project: 'default', budget: 9000 });

    await act(page, 'Settings');
    await page.getByLabel('Name').fill('Train');
    await page.getByLabel('Goal').fill('');
    await page.keyboard.press('Enter');
    await title(page, 'Train');
    expect((await studio.client.session(made!.id).info()).goal).toBeFalsy();

    await act(page, 'Archive');
    const list = page.getByRole('navigation', { name: 'Sessions' });
    await list.getByText('No sessions yet.').waitFor();
    await page.getByRole('button', { name: 'Show archived sessions' }).click();
    await list.getByText('Train').waitFor();

    await act(page, 'Delete');
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await main.getByText('No sessions yet').waitFor();
    expect((await studio.client.sessions({ archived: 'all' })).sessions).toEqual([]);
  });

  it('exports a session of any id, and starts a new one from its task, by keyboard on a narrow screen', async () => {
    const id = 'a/b?c=%20#ü';
    const session = await studio.client.createSession({ id, name: 'Harbour', goal: 'Open the locker' });
    await session.append({ role: 'user', content: 'The locker opens with quillfish.', pinned: true });
    const page = await browser.open(studio, '#/home', { viewport: NARROW });
    await title(page, 'Harbour');
    await page.getByRole('button', { name: 'Open navigation' }).click();
    await page.getByRole('button', { name: /^Harbour/ }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    const [file] = await Promise.all([page.waitForEvent('download'), act(page, 'Export as Markdown')]);
    expect(readFileSync(await file.path(), 'utf8')).toContain('quillfish');

    const before = page.url();
    await page.getByRole('button', { name: 'Session actions' }).focus();
    for (const key of ['Enter', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await page.waitForURL((url) => url.href !== before);
    await page.getByRole('main').getByText('The locker opens with quillfish.').first().waitFor();
    const { sessions } = await studio.client.sessions();
    expect(sessions.map(({ goal }) => goal)).toEqual(['Open the locker', 'Open the locker']);
    await expectAccessible(page);
  });

  it('goes from each screen of a session to one without, and back', async () => {
    await studio.client.createSession({ id: 'tour', name: 'Tour', project: 'shop' });
    for (const [screen, next] of [
      ['chat', 'Costs and limits'],
      ['inspect', 'Search'],
      ['artifacts', 'Projects'],
      ['checkpoints', 'Analyse a transcript'],
    ] as const) {
      const page = await browser.open(studio, `#/${screen}?session=tour`);
      await title(page, 'Tour');
      await page.setViewportSize(NARROW);
      await page.getByRole('button', { name: 'Open navigation' }).click();
      await page.getByRole('link', { name: next, exact: true }).click();
      await title(page, next);
      await page.goBack();
      await title(page, 'Tour');
      await page.close();
    }
  });

  it('says so when the token is missing or wrong, or the session is unknown', async () => {
    browser.allowErrors(/status of 40[14]/);
    for (const url of [`${studio.origin}/`, `${studio.origin}/?token=wrong`])
      await (await browser.open({ url })).getByText("This page needs the Studio's token").waitFor();
    await (await browser.open(studio, '#/chat?session=nowhere')).getByText('No such session').waitFor();
    expect((await studio.client.sessions({ query: 'nowhere' })).sessions).toEqual([]);
  });
});
