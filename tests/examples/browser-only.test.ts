import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { entryPoints } from '../../scripts/entry-points.ts';
import { button, counts, expectSound, shows } from '../react/components-stage.ts';
import { hasChromium, useChromium } from '../studio/browser.ts';
import { type Mock, startMock } from '../support/mock/server.ts';

const repository = join(import.meta.dirname, '../..');
const root = join(repository, 'examples/browser-only');
const apiKey = 'key-from-the-form';

describe.skipIf(!hasChromium)('examples/browser-only', () => {
  const browser = useChromium();
  const outDir = mkdtempSync(join(tmpdir(), 'tierline-example-'));
  let mock: Mock;
  let server;
  let url: string;
  const config = { root, logLevel: 'error', build: { outDir } };

  beforeAll(async () => {
    mock = await startMock({ apiKey, script: () => ({ text: 'It is <b>4172</b>.' }) });
    const vite = await import(createRequire(join(root, 'package.json')).resolve('vite'));
    const alias = entryPoints.map(({ specifier, source }) => ({
      find: new RegExp(`^${specifier}$`),
      replacement: join(repository, source),
    }));
    vi.stubEnv('NODE_ENV', 'production');
    await vite.build({ ...config, resolve: { alias } }).finally(() => vi.unstubAllEnvs());
    // The mock sends no CORS headers, so it is reached through the page's own origin.
    server = await vite.preview({
      ...config,
      preview: { host: '127.0.0.1', port: 0, proxy: { '/v1': mock.url } },
    });
    url = `http://127.0.0.1:${server.httpServer.address().port}`;
  });
  afterAll(async () => {
    await Promise.all([mock?.close(), server?.close()]);
    rmSync(outDir, { recursive: true });
  });

  it('keeps notes, pins, compactions and checkpoints without a key, across tabs and a reload', async () => {
    const tab = await browser.open({ url });
    const context = tab.getByRole('region', { name: 'Context' });
    const draft = tab.getByLabel('Note or question');
    await button(tab, 'Load the sample').click();
    await shows(context, '120 entries in full');
    await button(tab, 'Pin #30').click();
    await button(tab, 'Pinned #30').waitFor();
    await button(tab, 'Condense now').click();
    await shows(context, /[1-9]\d* in the summary/);
    await shows(tab.locator('.tl-compaction'), 'Context condensed');
    await draft.fill('How long did the leeks take on a dry and windy day?');
    await shows(tab.getByRole('list', { name: 'Recalled' }), 'leeks');
    expect(await button(tab, 'Ask the model').isDisabled()).toBe(true);
    await expectSound(tab, 'example', 'body');

    await button(tab, 'Save a checkpoint').click();
    const checkpoints = tab.getByRole('region', { name: 'Checkpoints' }).getByRole('listitem');
    await counts(checkpoints, 2);
    const second = await browser.newTab(tab);
    await second.getByLabel('Note or question').fill('<img src=x> Slugs again.');
    await button(second, 'Add note').click();
    await shows(tab.locator('article').last(), '<img src=x> Slugs again.');
    await shows(tab.locator('.tl-elsewhere'), 'Updated elsewhere');
    await button(checkpoints.first(), 'Restore').click();
    await shows(second.locator('article').last(), 'Day 120.');

    await tab.reload();
    await button(tab, 'Pinned #30').waitFor();
    await counts(tab.locator('[data-role=assistant]'), 0);
    expect(mock.calls).toEqual([]);
  });

  it.each([
    ['anthropic', ''],
    ['openai', '/v1'],
  ])("chats with the user's own %s key, and shows a refusal", async (vendor, path) => {
    browser.allowErrors(/status of 401/);
    const tab = await browser.open({ url });
    const submit = async (text: string, name: string) => {
      await tab.getByLabel('Note or question').fill(text);
      await button(tab, name).click();
    };
    async function enter(key: string) {
      await tab.getByLabel('Vendor').selectOption(vendor);
      await tab.getByLabel('API key').fill(key);
      await tab.getByLabel('Base URL').fill(url + path);
      await button(tab, 'Use this key').click();
      await button(tab, 'Forget the key').waitFor();
    }
    await submit('The padlock code is 4172.', 'Add note');
    await enter('a-wrong-key');
    await submit('What is the code?', 'Ask the model');
    await shows(tab.locator('.composer [role=status]'), /key/i);
    await counts(tab.locator('[data-role=assistant]'), 0);

    await button(tab, 'Forget the key').click();
    await enter(apiKey);
    await submit('And now?', 'Ask the model');
    await shows(tab.locator('[data-role=assistant]:not([aria-busy])'), 'It is <b>4172</b>.');
    expect(mock.calls.at(-1)).toMatchObject({ vendor, key: apiKey });
    expect(JSON.stringify(mock.calls.at(-1)!.body)).toContain('The padlock code is 4172.');
    await tab.setViewportSize({ width: 380, height: 760 });
    await expectSound(tab, 'example-narrow', 'body');
  });
});
