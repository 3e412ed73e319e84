import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { hasChromium, startBrowser } from '../browser/harness.ts';
import { createConsumer } from './consumer.ts';

const body = { model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] };

const turn = (core: string, prefix: string) => `async () => {
  const { createTierline } = await import('${core}');
  const { openaiChat } = await import('${prefix}/providers/openai');
  const { browserStore } = await import('${prefix}/store-browser');
  const tierline = createTierline({ store: browserStore('${prefix}') });
  const { pack } = await (await tierline.session('chat')).prepare(openaiChat, ${JSON.stringify(body)});
  return tierline.replay(pack.id);
}`;

it.skipIf(!hasChromium)('the built packages keep a turn in a browser, with no polyfill', async () => {
  const project = createConsumer(['dependencies']);
  onTestFinished(() => rmSync(project, { recursive: true }));
  const contents = `globalThis.turns = [${turn('tierline', 'tierline')}, ${turn('@tierline/core', '@tierline')}]`;
  // Bundled here first, since the harness would lead the names back to the sources.
  const outfile = join(project, 'bundle.js');
  await build({ stdin: { contents, resolveDir: project }, bundle: true, platform: 'browser', outfile });
  const browser = await startBrowser(outfile);
  onTestFinished(() => browser.close());
  const tab = await browser.newTab();
  expect(await tab.evaluate('Promise.all(turns.map((turn) => turn()))')).toEqual([body, body]);
  expect(browser.uncaught).toEqual([]);
});
