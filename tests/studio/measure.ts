// Usage: npx tsx tests/studio/measure.ts [ITEMS...]
import { chromium, type Page } from 'playwright-core';
import { findChromium } from '../../scripts/chromium.js';
import { flags } from '../browser/harness.ts';
import { chatAt, conversation, numbered } from './chat-page.ts';
import { openStudio } from './rig.ts';

const OPENINGS = 7;
const BATCH = 5000;
const FRAMES = 600;
const PIXELS_A_FRAME = 60;

const given = process.argv.slice(2).map(Number);
const sizes = given.length > 0 ? given : [500, 50_000];
const at = (share: number, values: number[]) =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]!);

/** From the start of the page's load until this shows. */
const shownAt = (page: Page, selector: string, text: string) =>
  page.evaluate<number>(`(async () => {
    const shows = (element) => element.textContent.includes('${text}') && element.checkVisibility({ visibilityProperty: true });
    while (![...document.querySelectorAll('${selector}')].some(shows)) await new Promise(requestAnimationFrame);
    return performance.now();
  })()`);

const SCROLL = `async (list) => {
  const times = [];
  for (let last = await new Promise(requestAnimationFrame); times.length < ${FRAMES}; ) {
    // A move without the reader's input is put back while the list follows its end.
    list.dispatchEvent(new WheelEvent('wheel', { deltaY: -${PIXELS_A_FRAME} }));
    list.scrollBy(0, -${PIXELS_A_FRAME});
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}`;

const studio = await openStudio({
  keys: [],
  async seed(tierline) {
    for (const size of sizes) {
      const session = await tierline.session(`size-${size}`, { budget: 8000 });
      for (let from = 0; from < size; from += BATCH)
        await session.append(numbered(Math.min(BATCH, size - from), from));
      await session.compact({ fast: true });
    }
  },
});
const browser = await chromium.launch({ executablePath: findChromium(), args: flags });
try {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const figures = sizes.map((size) => ({ size, list: [] as number[], panel: [] as number[] }));
  const open = async (size: number) => {
    const page = await context.newPage();
    await page.goto(studio.url + chatAt(`size-${size}`), { waitUntil: 'commit' });
    const [list, panel] = await Promise.all([
      shownAt(page, '.chat-row', `Entry ${size}.`),
      shownAt(page, '.tl-item', 'Entry'),
    ]);
    return { page, list, panel };
  };
  // In turns, so that all sizes meet the same load. The first round fills the browser's cache.
  for (let round = 0; round <= OPENINGS; round++) {
    for (const figure of figures) {
      const { page, list, panel } = await open(figure.size);
      await page.close();
      if (round === 0) continue;
      figure.list.push(list);
      figure.panel.push(panel);
    }
  }
  for (const { size, list, panel } of figures) {
    const { page } = await open(size);
    const frames = await page.evaluate<number[]>(
      `(${SCROLL})(document.querySelector('[data-virtuoso-scroller]'))`,
    );
    const reached = /Entry (\d+)/.exec((await conversation(page).textContent())!)![1];
    console.log(`${size} items, in ms:`, {
      lastMessage: at(0.5, list),
      contextPanel: at(0.5, panel),
      frameMedian: at(0.5, frames),
      frame95: at(0.95, frames),
      frameLongest: at(1, frames),
      itemsScrolled: size - Number(reached),
    });
    await page.close();
  }
} finally {
  await browser.close();
  await studio.close();
}
