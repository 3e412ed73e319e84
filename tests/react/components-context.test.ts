import { describe, expect, test } from 'vitest';
import { hasChromium } from '../browser/harness.ts';
import { eventually, toEnd } from '../server/agent-rig.ts';
import { button, counts, expectSound, shows, useStage } from './components-stage.ts';

const MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>';

// The summary keeps the user's words, and recall skips what it holds. So only the reply can be recalled.
const NOTABLE: Record<number, string> = {
  5: `The padlock on the shed opens with the combination on the calendar. ${'It sticks a little, '.repeat(30)}so push.`,
  20: 'The wheelbarrow has a slow puncture, and its tyre wants pumping weekly.',
};

const talk = (count: number, from = 1) =>
  Array.from({ length: count }, (_, index) => ({
    role: index % 2 ? ('assistant' as const) : ('user' as const),
    content:
      NOTABLE[from + index] ??
      `Entry ${from + index}. We went over the planting of the north beds again, and agreed to water them each evening until it rains.`,
  }));

describe.skipIf(!hasChromium)('the context components', () => {
  const stage = useStage();

  /** A stored request of 121 items, then a compaction, then another request. */
  async function compacted(options?) {
    const scene = await stage(options);
    const { ann, chat } = scene;
    await ann.createSession({ id: 'chat', project: 'team', budget: 8000 });
    await chat.append(talk(120));
    const ask = async (prompt: string) =>
      (await chat.item((await chat.runs.start(prompt, toEnd)).answerId!)).packId!;
    const before = await ask('What is next?');
    const { compaction } = (await chat.compact()) as any;
    return { ...scene, ask, before, compaction, after: await ask(MARKUP) };
  }

  test('the bar turns, and its breakdown opens on hover and focus and closes on Escape', async () => {
    const { tab, ann, chat, show } = await stage({ width: 340 });
    await ann.createSession({ id: 'chat', project: 'team', budget: 2000 });
    await show([['ContextProgressBar', { className: 'mine' }], ['ContextTierChart']]);
    const bar = tab.locator('.tl-progress.mine');
    for (const [level, words] of [
      ['green', 'Plenty of room'],
      ['yellow', 'Filling up'],
      ['red', 'Nearly full'],
    ]) {
      while ((await chat.status()).level !== level) await chat.append(talk(4));
      await eventually(async () => expect(await bar.getAttribute('data-level')).toBe(level));
      expect(await tab.getByRole('meter').getAttribute('aria-valuetext')).toContain(words);
      await expectSound(tab, `bar-${level}`);
    }
    const { buckets, tiers } = await chat.status();
    await shows(tab.locator('tr[data-tier=hot]'), new RegExp(`\\s${tiers.hot.items}\\s`));
    const tooltip = tab.getByRole('tooltip');
    for (const open of [() => bar.hover(), () => tab.keyboard.press('Tab')]) {
      await counts(tooltip, 0);
      await open();
      await shows(tooltip, new RegExp(`Immediate\\s+${buckets.immediate.toLocaleString('en-US')}`));
      await expectSound(tab, 'bar-open');
      await tab.keyboard.press('Escape');
    }
    await counts(tooltip, 0);
  });

  test('the panel lists the next pack in order, explains what is in and out, and protects an item', async () => {
    const { tab, chat, show } = await compacted({ width: 340 });
    await show([['ContextPanel']]);
    const { items, coldItems } = await chat.pack();
    const rows = tab.locator('.tl-item');
    await counts(rows, Math.min(50, items.length));
    const ids = await rows.evaluateAll((all) => all.map((row) => row.dataset.itemId));
    expect(ids).toEqual(items.slice(0, 50).map(({ id }) => id));
    await shows(
      rows.first(),
      `Hot · in full · ${items[0]!.tokens} tokens · score ${items[0]!.score.toFixed(2)}`,
    );
    await button(tab, 'Explain why: #1').click();
    await shows(rows.first(), /is in the request in full.*opening message.*Weight of its role/s);
    await expectSound(tab, 'panel');

    await button(tab, `Left out ${coldItems}`).click();
    await counts(rows, 50);
    for (const page of [2, 3]) {
      await button(tab, 'Older').click();
      await shows(tab.locator('.tl-pager'), `Page ${page}`);
    }
    await button(tab, 'Explain why: #5').click();
    const row = rows.filter({ hasText: 'padlock' });
    await shows(row, /is not in the request.*the summary covers it/s);
    await row.getByText('The message as logged').click();
    await shows(row, 'so push.');
    await expectSound(tab, 'panel-out');
    await button(tab, 'Protect #5').click();
    await counts(row, 0);
    await button(tab, /^Included/).click();
    await shows(row, 'Protected');
    expect((await chat.pack()).items.find(({ seq }) => seq === 5)).toMatchObject({
      pinned: true,
      form: 'verbatim',
    });
    await button(tab, 'Protect #5').click();
    await counts(tab.locator('[data-pinned]'), 0);
  });

  test('a draft highlights what it would recall, and logs nothing', async () => {
    const { tab, chat, show } = await compacted({ width: 900 });
    const { items } = await chat.info();
    await show([['ContextPanel', { draft: 'What is wrong with the wheelbarrow tyre?' }]]);
    await shows(tab.locator('.tl-recall'), /Your draft would recall \d items\s+The wheelbarrow/);
    await expectSound(tab, 'panel-wide');
    await button(tab, /^Recalled \d/).click();
    await button(tab, 'Explain why: #20').click();
    await shows(
      tab.locator('[data-recalled]', { hasText: 'wheelbarrow' }),
      /Recalled by draft.*is recalled into the request/s,
    );
    await expectSound(tab, 'panel-recalled');
    await show([['ContextPanel', { draft: '' }]]);
    await counts(tab.locator('.tl-recall, [data-recalled], [data-draft]'), 0);
    await shows(tab.locator('.tl-item').first(), 'Entry 1.');
    expect((await chat.info()).items).toBe(items);
  });

  test('for a stored pack, what is out is what was out then', async () => {
    const { tab, chat, show, before, after } = await compacted();
    await chat.append(talk(60, 200));
    await chat.compact({ force: true });
    await show([['ContextItemList', { packId: before }]]);
    await button(tab, 'Left out 0').click();
    await shows(tab.locator('.tl-empty'), 'Nothing is left out');

    const pack = await chat.getPack(after);
    await show([['ContextItemList', { packId: after }]]);
    await button(tab, `Left out ${pack.coldItems}`).click();
    const all = Array.from({ length: 123 }, (_, index) => 123 - index);
    const out = all.filter((seq) => !pack.items.some((item) => item.seq === seq));
    expect(out).toHaveLength(pack.coldItems);
    for (let from = 0; from < out.length; from += 50) {
      await eventually(async () =>
        expect(await tab.locator('.tl-item-head .tl-facts').allInnerTexts()).toEqual(
          out.slice(from, from + 50).map((seq) => `#${seq}`),
        ),
      );
      await button(tab, 'Older').click({ force: true });
    }
  });

  test('a pack of 3,000 items renders a page at a time, and any item can be reached', async () => {
    const { tab, ann, chat, show } = await stage({ width: 340 });
    await ann.createSession({ id: 'chat', project: 'team', budget: 190_000 });
    for (const from of [1, 1001, 2001]) await chat.append(talk(1000, from));
    await show([['ContextItemList']]);
    const rows = tab.locator('.tl-item');
    await button(tab, 'Last page').click();
    await shows(rows.last(), 'Entry 3000.');
    await counts(rows, 50);
    await expectSound(tab, 'list-long');
    await tab.getByRole('searchbox').fill('#1234');
    await shows(rows, 'Entry 1234.');
  });

  test('a failed read can be tried again, and a failed lock says why in its row', async () => {
    const { tab, chat, show, refuse } = await stage({ width: 340 });
    await chat.append([{ role: 'user', content: MARKUP }]);
    await show([['ContextPanel', { packId: 'nothing' }]]);
    await shows(tab.getByRole('alert'), 'nothing');
    await expectSound(tab, 'panel-error');
    await show([['ContextPanel']]);
    await shows(tab.locator('.tl-item'), MARKUP);
    const allow = await refuse(/pin|explain/);
    await button(tab, 'Protect #1').click();
    await counts(tab.locator('.tl-item > [role=alert]'), 1);
    await button(tab, 'Explain why: #1').click();
    await button(tab, 'Try again').waitFor();
    await allow();
    await button(tab, 'Try again').click();
    await shows(tab.locator('.tl-why'), 'is in the request in full');
    await counts(tab.locator('main img, main script'), 0);
  });

  test('the divider gives the figures and the summary, and the diff what left', async () => {
    const { tab, chat, show, compaction, before, after } = await compacted();
    await show([
      ['CompactionDivider', { compaction }],
      ['PackDiff', { before, after }],
    ]);
    const figures = [compaction.tokensBefore, compaction.tokensAfter].map((n) => n.toLocaleString('en-US'));
    await shows(tab.locator('.tl-compaction'), `${figures.join(' → ')} tokens`);
    const summary = tab.getByRole('group', { name: 'Summary', exact: true });
    expect(await summary.isVisible()).toBe(false);
    await tab.keyboard.press('Tab');
    await tab.keyboard.press('Enter');
    expect(await summary.textContent()).toBe(compaction.summary);
    const { removed } = await chat.diff(before, after);
    await shows(tab.locator('[data-change=removed] > summary'), `Removed ${removed.length}`);
    await shows(tab.locator('[data-change=added]'), MARKUP);
    await expectSound(tab, 'diff');
    await show([['PackDiff', { before: after, after }]]);
    await shows(tab.locator('.tl-empty'), 'the same items');
  });

  test('the divider shows a running compaction, and then nothing', async () => {
    let finish = () => {};
    const held = new Promise<void>((resolve) => {
      finish = resolve;
    });
    const summarize = async () => {
      await held;
      return { text: 'They planted the north beds.' };
    };
    const { tab, chat, show } = await stage({ engine: { summarizer: { summarize } } });
    await chat.append(talk(120));
    await show([['ContextProgressBar'], ['CompactionDivider']]);
    await tab.getByRole('meter').waitFor();
    const compacting = chat.compact();
    await tab
      .getByRole('progressbar', { name: 'Compaction' })
      .waitFor()
      .then(() => expectSound(tab, 'compacting'))
      .finally(finish);
    await compacting;
    await counts(tab.locator('.tl-compaction'), 0);
  });

  test('it all works without the stylesheet', async () => {
    const { tab, show, compaction } = await compacted({ isStyled: false });
    await show([['ContextProgressBar'], ['CompactionDivider', { compaction }], ['ContextPanel']]);
    await button(tab, 'Protect #1').click();
    await shows(tab.locator('.tl-item').first(), /User #1 Protected/);
    await counts(tab.getByRole('tooltip'), 0);
    await expectSound(tab, 'unstyled');
  });
});
