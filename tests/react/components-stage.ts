import { join } from 'node:path';
import { listen } from '@tierline/server';
import axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { afterEach, expect, onTestFinished } from 'vitest';
import type { Browser } from '../browser/harness.ts';
import { useBrowser } from '../browser/use-browser.ts';
import { agentRig, eventually, type Settings } from '../server/agent-rig.ts';
import { tokenFor } from '../server/harness.ts';
import type { Part } from './components-parts.ts';

const STYLESHEET = join(import.meta.dirname, '../../packages/react/src/styles.css');
const HOST_STYLE = `html { color-scheme: light dark; background: var(--tl-bg) }
  body { margin: 0 } main { display: flex; flex-direction: column; gap: 12px; padding: 8px }`;

export const shows = (locator: Locator, text: string | RegExp) =>
  eventually(async () => expect(await locator.innerText({ timeout: 1000 })).toMatch(text));
export const counts = (locator: Locator, count: number) =>
  eventually(async () => expect(await locator.count()).toBe(count));
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** In light and dark: no axe finding at all, and nothing wider than the page. `TIERLINE_SCREENSHOTS` names a folder for pictures. */
export async function expectSound(tab: Page, name: string, within = 'main'): Promise<void> {
  if (await tab.evaluate('typeof axe === "undefined"')) await tab.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await tab.emulateMedia({ colorScheme });
    const folder = process.env.TIERLINE_SCREENSHOTS;
    if (folder) await tab.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
    const { violations } = await tab.evaluate<any>(`axe.run('${within}', { resultTypes: ['violations'] })`);
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
    ).toEqual([]);
  }
  expect(await tab.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}

interface StageOptions extends Settings {
  width?: number;
  isStyled?: boolean;
}

/** One Chromium for a file. An error on any tab's console fails its test. */
function useCleanBrowser(): Pick<Browser, 'origin' | 'newTab'> {
  const browser = useBrowser(join(import.meta.dirname, 'components-page.ts'));
  const complaints: string[] = [];
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  return {
    get origin() {
      return browser.origin;
    },
    async newTab() {
      return (await browser.newTab()).on('console', (message) => {
        // Chromium logs each refused request, which some tests bring about.
        if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
          complaints.push(message.text());
      });
    },
  };
}

/** The function that it gives starts a real server and a tab for one test. */
export function useStage() {
  const browser = useCleanBrowser();
  return async ({ width = 640, isStyled = true, ...settings }: StageOptions = {}) => {
    const rig = await agentRig({ ...settings, cors: [browser.origin] });
    const { url, close } = await listen(rig.rig.server, { graceMs: 100 });
    onTestFinished(close);
    const tab = await browser.newTab();
    await tab.setViewportSize({ width, height: 760 });
    await tab.evaluate("document.body.innerHTML = '<main></main>'");
    if (isStyled) {
      await tab.addStyleTag({ path: STYLESHEET });
      await tab.addStyleTag({ content: HOST_STYLE });
    }
    const call = (name: string, ...args: unknown[]) =>
      tab.evaluate(([name, args]: any) => (globalThis as any)[name](...args), [name, args]);
    const connect = async () => call('connect', { url, token: await tokenFor('ann') });
    let connected: Promise<unknown> | undefined;
    return {
      ...rig,
      tab,
      url,
      call,
      connect,
      /** Refuses the matching requests, until the function that it gives is called. */
      async refuse(pattern: RegExp) {
        await tab.route(pattern, (route) => route.abort());
        return () => tab.unroute(pattern);
      },
      async show(parts: Part[], sessionId: string | null = 'chat') {
        connected ??= connect();
        await connected;
        await call('show', parts, sessionId ?? undefined);
      },
    };
  };
}
