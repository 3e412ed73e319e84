import { beforeEach, describe, expect, it } from 'vitest';
import type { Behaviour, Call } from '../support/mock/server.ts';
import { expectAccessible, hasChromium, LOST_CONNECTION, NARROW, useChromium } from './browser.ts';
import {
  button,
  chatAt,
  conversation,
  distanceToEnd,
  eventually,
  exchange,
  field,
  gate,
  itemsOf,
  message,
  numbered,
  send,
} from './chat-page.ts';
import { startStudio, useStudio } from './rig.ts';

describe.skipIf(!hasChromium)('the chat', () => {
  const browser = useChromium();
  const studio = useStudio({ args: ['--steps', '3'] });
  const script = (answer: (call: Call) => Behaviour | Promise<Behaviour>) => {
    studio.mock.options.script = answer;
  };
  const inTurn = (...answers: Behaviour[]) => script(() => answers.shift() ?? {});
  async function openChat(items: ReturnType<typeof numbered> = [], options = {}) {
    const session = await studio.client.createSession(options);
    if (items.length > 0) await session.append(items);
    const page = await browser.open(studio, chatAt(session.id));
    await field(page).waitFor();
    return { session, page };
  }
  beforeEach(() => {
    studio.mock.calls.length = 0;
    script(() => ({}));
  });

  it('fills the bar, compacts, keeps a protected message, and explains what is in and out', async () => {
    const filler = (turn: number) =>
      Array.from({ length: 40 }, (_, at) => `Stop ${at} of day ${turn} was pleasant.`).join(' ');
    let answers = 0;
    script(({ body }) => ({
      text: body.tools ? `Noted ${++answers}.` : 'They went through the days of a trip.',
    }));
    const { page, session } = await openChat([], { budget: 6000 });
    await exchange(page, 'Let us go through the trip.', 'Noted 1.');
    await exchange(page, `${filler(0)} The locker is by the blue door.`, 'Noted 2.');
    await exchange(page, `${filler(1)} The ferry was late.`, 'Noted 3.');
    await button(message(page, 'blue door'), 'Protect').click();
    await message(page, 'blue door').getByText('Protected').waitFor();

    const levels = new Set<string | null>();
    while ((await session.compactions()).length === 0 && answers < 30) {
      await exchange(page, filler(answers), `Noted ${answers + 1}.`);
      levels.add(await page.locator('.session-meter').getAttribute('data-level'));
    }
    expect([...levels].slice(0, 2)).toEqual(['green', 'yellow']);
    await exchange(page, 'Thanks.', `Noted ${answers + 1}.`);
    const request = JSON.stringify(studio.mock.calls.findLast(({ body }) => body.tools)!.body.messages);
    expect(request).toContain(`${filler(0)} The locker is by the blue door.`);
    expect(request).not.toContain(filler(1));

    const reveal = (target: ReturnType<typeof message>) =>
      eventually(async () => {
        if (await target.count()) return true;
        return conversation(page).evaluate((list) => list.scrollBy(0, -400));
      }).toBe(true);
    const divider = conversation(page).locator('.tl-compaction[data-state="done"]').last();
    await reveal(divider);
    await divider.getByText('Context condensed').click();
    await divider.getByText(/through #\d+/).waitFor();
    await expectAccessible(page);

    await reveal(message(page, 'blue door'));
    await button(message(page, 'blue door'), 'Explain').click();
    await page.getByRole('dialog').getByText('In the next request', { exact: true }).waitFor();
    expect(await page.locator('.explanation').textContent()).toMatch(/pinned|protected/i);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await button(message(page, 'ferry was late'), 'Explain').click();
    const [, , , , ferry] = await itemsOf(session);
    await page
      .getByRole('dialog')
      .getByText((await session.explainNext(ferry!.id)).sentence)
      .waitFor();
    expect(await page.getByText(/another tab|elsewhere/i).count()).toBe(0);
  });

  it('saves a checkpoint from the command menu, and shows the branch that restoring it gives', async () => {
    const { page } = await openChat(numbered(2));
    await field(page).pressSequentially('/');
    await page.keyboard.press('ArrowDown');
    await page.getByRole('option', { name: /save-progress/, selected: true }).waitFor();
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await page.keyboard.type('before the detour\n');
    await page.getByText('Saved "before the detour" at 2 messages.').waitFor();
    await exchange(page, 'A detour.', 'Reply');

    await page.getByRole('link', { name: 'Checkpoints' }).click();
    const saved = page.getByRole('listitem').filter({ hasText: 'before the detour' });
    await saved.getByRole('button', { name: /^Restore/ }).click();
    await page
      .getByText(/Restored/)
      .first()
      .waitFor();
    await page.getByRole('link', { name: 'Chat', exact: true }).click();
    await message(page, 'Entry 2.').waitFor();
    expect(await message(page, 'A detour.').count()).toBe(0);

    await send(page, '/compact --quick');
    await page.getByRole('alert').getByText('/compact does not take "--quick"').waitFor();
    expect(await field(page).inputValue()).toBe('/compact --quick');
    expect(studio.mock.calls).toHaveLength(1);
  });

  it('sends on Enter with the chosen model, but not on Shift+Enter or while composing', async () => {
    const { page } = await openChat();
    await page.getByLabel('Model', { exact: true }).selectOption('gpt-5.4-mini');
    await field(page).fill('一行');
    await field(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await field(page).dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    await field(page).press('Shift+Enter');
    await page.keyboard.type('two\n');
    await message(page, 'Reply').waitFor();
    expect(studio.mock.calls.map(({ model }) => model)).toEqual(['gpt-5.4-mini']);
    expect(JSON.stringify(studio.mock.calls[0]!.body)).toContain('一行\\ntwo');
    expect(await field(page).inputValue()).toBe('');
  });

  it('stops a reply, regenerates it, and moves between the answers with what followed each', async () => {
    inTurn(
      { text: 'The first half, and the rest.', cut: { after: 3, how: 'stall' } },
      { text: 'Second try.' },
      { text: 'Gladly.' },
    );
    const { page } = await openChat();
    await send(page, 'Tell me.');
    await conversation(page).getByText('The first half').waitFor();
    await button(page, 'Stop').click();
    await message(page, 'The first half').getByText('Partial').waitFor();
    await button(message(page, 'The first half'), 'Regenerate').click();
    await message(page, 'Second try.').getByText('2 of 2').waitFor();
    await exchange(page, 'Go further.', 'Gladly.');

    await button(page, 'Previous answer').click();
    await message(page, 'The first half').getByText('1 of 2').waitFor();
    expect(await message(page, 'Gladly.').count()).toBe(0);
    await button(page, 'Next answer').click();
    await message(page, 'Gladly.').waitFor();
    expect(await page.getByText(/another tab|elsewhere/i).count()).toBe(0);
  });

  it('gives the cause of a failed run and resumes it, and goes on after a limit', async () => {
    script(() => ({ fault: 'wrong-key' }));
    const { page } = await openChat();
    await page.getByLabel('Model', { exact: true }).selectOption('claude-haiku-4-5');
    await send(page, 'Look it up.');
    await page
      .getByRole('alert')
      .getByText(/The run failed.*key/)
      .waitFor();
    await expectAccessible(page);
    script(() => ({ calls: [{ name: 'no_such_tool', input: { query: 'ferries' } }] }));
    await button(page, 'Resume').click();
    await page
      .getByRole('alert')
      .getByText(/reached its limit after 3 steps/)
      .waitFor();
    await conversation(page)
      .getByRole('button', { name: /^no_such_tool/ })
      .first()
      .click();
    expect(await page.locator('.tool-block pre').textContent()).toBe('{"query":"ferries"}');
    script(() => ({ text: 'There is no such tool.' }));
    await button(page, 'Go on in a new run').click();
    await message(page, 'There is no such tool.').waitFor();
    expect(await conversation(page).getByRole('alert').count()).toBe(0);
  });

  it('waits for a plan to be approved, across a reload', async () => {
    inTurn({ text: '1. Read the **totals**.\n2. Round them.' }, { text: 'The totals are rounded.' });
    const { page } = await openChat();
    await button(page, 'Task').click();
    await send(page, 'Fix the rounding.');
    const approval = page.getByRole('region', { name: 'Approve this plan?' });
    await approval.waitFor();
    await page.reload();
    expect(await approval.getByRole('listitem').first().textContent()).toBe('Read the totals.');
    expect(await page.getByText('Round them.', { exact: true }).count()).toBe(1);
    await expectAccessible(page);
    expect(studio.mock.calls).toHaveLength(1);
    await button(approval, 'Approve').click();
    await message(page, 'The totals are rounded.').waitFor();
    expect(JSON.stringify(studio.mock.calls[1]!.body)).toContain('I approve the plan');
  });

  it("shows a second tab's change, and an erasure", async () => {
    const { page, session } = await openChat(numbered(2));
    const tab = await browser.newTab(page);
    await message(page, 'Entry 2.').waitFor();
    await exchange(tab, 'From the other tab.', 'Reply');
    await message(page, 'From the other tab.').waitFor();
    await page
      .locator('.session-notices')
      .getByText(/another tab|elsewhere/i)
      .waitFor();
    await button(message(tab, 'Entry 2.'), 'Protect').click();
    await message(page, 'Entry 2.').getByText('Protected').waitFor();
    const [first] = await itemsOf(session);
    await session.erase(first!.id);
    await conversation(page).getByText('Erased', { exact: true }).waitFor();
    expect(await message(page, 'Entry 1.').count()).toBe(0);
  });

  it('shows hostile text as text, loads nothing, and outlasts what would stall a parser', async () => {
    const image = `${studio.mock.url}/pixel.png`;
    const html = `<script>window.ran = 1</script> <img src="${image}" onerror="window.ran = 1">`;
    const links = `[click](javascript:window.ran=1) [data](data:text/html,x) [near](/v1/sessions) ![chart](${image}) [fine](${studio.mock.url})`;
    inTurn(
      {
        text: `${html}\n\n${links}\n\n\`\`\`js\nconst tag = '<b>';\n\`\`\``,
        calls: [{ name: 'x', input: { html } }],
      },
      { text: 'That is all.' },
    );
    const stalling = [
      '>'.repeat(5000),
      `${'|a'.repeat(700)}\n${'|-'.repeat(700)}\n${'a\n'.repeat(1500)}`,
      '*_'.repeat(500_000),
    ];
    const { page } = await openChat(stalling.map((content) => ({ role: 'assistant', content })));
    const requested: string[] = [];
    page.on('request', (request) => requested.push(request.url()));
    await message(page, '*_*_').getByText('12,000 of 1,000,000 characters').waitFor();
    await exchange(page, html, 'That is all.');

    const answer = message(page, 'const tag');
    expect(await answer.textContent()).toContain(html);
    expect(await answer.textContent()).toContain(
      '[click](javascript:window.ran=1) [data](data:text/html,x) [near](/v1/sessions)',
    );
    expect(
      await answer.getByRole('link').evaluateAll((all) => all.map((link) => link.getAttribute('href'))),
    ).toEqual([image, image, studio.mock.url]);
    expect(await page.locator('main :is(img, script, iframe)').count()).toBe(0);
    expect(await page.evaluate('window.ran')).toBeUndefined();
    expect(requested.filter((url) => !url.startsWith(studio.origin))).toEqual([]);
    expect(await answer.locator('.hljs-keyword').textContent()).toBe('const');
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await button(answer, 'Copy code').click();
    await eventually(() => page.evaluate('navigator.clipboard.readText()')).toBe("const tag = '<b>';");
  });

  it('opens at the end, pages older messages in without a jump, and returns to the latest', async () => {
    const { page } = await openChat(numbered(260));
    await message(page, 'Entry 260.').waitFor();
    await eventually(() => distanceToEnd(page)).toBe(0);
    expect(await page.locator('.chat-row').count()).toBeLessThan(40);

    const held = gate();
    await page.route(/\/items\?.*before=/, (route) => held.opened.then(() => route.continue()));
    const top = async () => Math.round((await message(page, 'Entry 162.').boundingBox())!.y);
    await eventually(async () => {
      await conversation(page).evaluate((list) => list.scrollTo(0, 0));
      return message(page, 'Entry 161.').isVisible();
    }).toBe(true);
    await eventually(() => conversation(page).evaluate((list) => list.scrollTop)).toBe(0);
    const before = await top();
    held.open();
    await message(page, 'Entry 160.').waitFor();
    await eventually(async () => Math.abs((await top()) - before)).toBeLessThanOrEqual(2);

    await button(page, 'Jump to latest').click();
    await message(page, 'Entry 260.').waitFor();
    await eventually(() => distanceToEnd(page)).toBe(0);
  });

  it('stays at the end when the content shrinks and grows within a frame, but not when a search moves it', async () => {
    const { page } = await openChat(numbered(40));
    await message(page, 'Entry 40.').waitFor();
    await eventually(() => distanceToEnd(page)).toBe(0);
    // As when a stored message replaces the reply that was being written. The browser scrolls up for it.
    const rise = await conversation(page).evaluate((list) => {
      const row = [...list.querySelectorAll<HTMLElement>('.chat-row')].at(-1)!;
      const top = list.scrollTop;
      row.style.display = 'none';
      const lowered = list.scrollTop;
      row.style.display = '';
      return top - lowered;
    });
    expect(rise).toBeGreaterThan(20);
    await eventually(() => distanceToEnd(page)).toBe(0);

    await eventually(async () => {
      await conversation(page).evaluate((list) => list.scrollBy(0, -300));
      return button(page, 'Jump to latest').isVisible();
    }).toBe(true);
  });

  it('opens at a message that a link names, and shows one of another branch apart', async () => {
    const session = await studio.client.createSession();
    const items = await session.append(numbered(320));
    await session.choose(items[317]!.id);
    const page = await browser.open(studio, `${chatAt(session.id)}&item=${items[59]!.id}`);
    const linked = page.locator('[data-linked]', { hasText: 'Entry 60.' });
    await eventually(async () => Math.abs((await linked.boundingBox())!.y - 400)).toBeLessThan(200);
    await page.goto(`${studio.origin}/${chatAt(session.id)}&item=${items[319]!.id}`);
    await page.getByRole('dialog').getByText('Entry 320.').waitFor();
    await page.getByRole('dialog').getByText('Not in the next request').waitFor();
  });

  it('renders no row again for a token or a keystroke, and follows the reply until the reader scrolls up', async () => {
    const native = Array.from({ length: 80 }, (_, at) => ({ type: 'text', text: `Line ${at}.\n\n` }));
    inTurn({ native, text: 'Never ending.', eventDelayMs: 20, cut: { after: -3, how: 'stall' } });
    const { page } = await openChat(numbered(40));
    await send(page, 'Count.');
    await conversation(page).getByText('Line 10.').waitFor();
    // React leaves its latest props on each element, and a render makes new ones.
    await page.evaluate(`{
      const propsOf = (element) => element[Object.keys(element).find((key) => key.startsWith('__reactProps'))];
      const seen = new Map();
      window.renders = { list: 0, reply: 0 };
      const look = () => {
        for (const element of document.querySelectorAll('.message-list, .chat-row, .message')) {
          if (seen.has(element) && seen.get(element) !== propsOf(element)) renders[element.ariaBusy ? 'reply' : 'list']++;
          seen.set(element, propsOf(element));
        }
      };
      look();
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
    }`);
    await field(page).pressSequentially('Meanwhile I type.');
    await conversation(page).getByText('Line 40.').waitFor();
    const renders = await page.evaluate<{ list: number; reply: number }>('renders');
    expect(renders.list).toBe(0);
    expect(renders.reply).toBeGreaterThan(1);
    await eventually(() => distanceToEnd(page)).toBe(0);

    await conversation(page).hover();
    await page.mouse.wheel(0, -300);
    await button(page, 'Jump to latest').waitFor();
    await conversation(page).getByText('Never ending.').waitFor();
    expect(await distanceToEnd(page)).toBeGreaterThanOrEqual(300);
    await button(page, 'Stop').click();
    await button(page, 'Send').waitFor();
  });

  it('survives a server that is killed in mid-reply, with the draft', async () => {
    browser.allowErrors(LOST_CONNECTION);
    inTurn(
      { text: 'Half of an answer, then silence.', cut: { after: 3, how: 'stall' } },
      { text: 'The whole answer.' },
    );
    const other = await studio.client.createSession();
    const { page, session } = await openChat();
    await send(page, 'Tell me all.');
    await conversation(page).getByText('Half of an').waitFor();
    await field(page).fill('/save-progress my draft');
    await studio.kill();
    await page
      .locator('.session-notices')
      .getByText(/connection/i)
      .waitFor();
    await conversation(page).getByText('Waiting for the Studio…').waitFor();
    await field(page).press('Enter');
    await page.locator('.composer').getByRole('alert').waitFor();
    expect(await field(page).inputValue()).toBe('/save-progress my draft');
    await expectAccessible(page);

    await studio.restart();
    await button(page.getByRole('region', { name: 'Recovery' }), 'Resume').click();
    await message(page, 'The whole answer.').waitFor();
    expect(await message(page, 'Tell me all.').count()).toBe(1);
    await page.goto(`${studio.origin}/${chatAt(other.id)}`);
    await page.getByText('No messages yet', { exact: true }).waitFor();
    expect(await field(page).inputValue()).toBe('');
    await page.goto(`${studio.origin}/${chatAt(session.id)}`);
    await page.reload();
    expect(await field(page).inputValue()).toBe('/save-progress my draft');
  });

  it('shows the sample without a key, names the variables, and fakes no answer', async () => {
    const keyless = await startStudio({ keys: [], sample: true });
    const page = await browser.open(keyless, chatAt('tierline-sample'), {
      viewport: NARROW,
      colorScheme: 'dark',
    });
    await page.getByText(/To chat, set .*ANTHROPIC_API_KEY.* in \.env/).waitFor();
    await page.locator('.tool-block').last().waitFor();
    await expectAccessible(page);
    const { items } = await keyless.client.session('tierline-sample').info();
    await field(page).fill('What did we do about archiveInvoice?');
    await field(page).press('Enter');
    await page.getByRole('alert').getByText('no model has a key').waitFor();
    expect(await field(page).inputValue()).toBe('What did we do about archiveInvoice?');
    await button(page, 'Context panel').click();
    await page
      .getByRole('dialog')
      .getByText(/Your draft would recall \d+/)
      .waitFor();
    await page.keyboard.press('Escape');
    await send(page, '/save-progress');
    await page.getByText(`Saved a checkpoint at ${items} messages.`).waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(NARROW.width);
    expect(keyless.mock.calls).toEqual([]);
  });
});
