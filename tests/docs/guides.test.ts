import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasChromium, useChromium } from '../studio/browser.ts';
import { mockEnvironment, startMock } from '../support/mock/server.ts';
import { freePort, setUpGuide, sources } from './guide.ts';
import { pages, readPage, root } from './pages.ts';

/** It knows the name only if the request holds it, and takes only the key that the guides export. */
async function startModel() {
  const mock = await startMock({
    apiKey: 'your-key',
    script({ body }) {
      const prompt = JSON.stringify(body);
      if (!prompt.includes('My name is Ada.')) return { text: 'I do not know.' };
      return { text: prompt.includes('What is my name?') ? 'Your name is Ada.' : 'Hello, Ada.' };
    },
  });
  onTestFinished(mock.close);
  return mockEnvironment(mock.url, 'not-exported');
}

it('names the tarballs of this version', () => {
  const named = pages.flatMap((page) => readPage(page).match(/[\d.]+\.tgz/g) ?? []);
  expect(new Set(named)).toEqual(new Set([`${JSON.parse(readPage('package.json')).version}.tgz`]));
});

const anyCount = (output: string) => output.replace(/tokens: \d+/g, 'tokens: N');

it.each(['anthropic', 'openai', 'gemini', 'ai-sdk'])('the guide %s.md prints what it says', async (name) => {
  const variables = await startModel();
  if (name === 'ai-sdk') variables.ANTHROPIC_BASE_URL += '/v1';
  const { commands, output, run } = setUpGuide(`docs/${name}.md`, variables);
  expect(anyCount(await run(commands.join('\n')))).toBe(anyCount(output));
});

it('the guide server.md prints what it says', async () => {
  const port = await freePort();
  const { commands, output, run, start } = setUpGuide('docs/server.md', await startModel(), (text) =>
    text.replaceAll('8787', port),
  );
  const [serve, curls, turn] = commands;
  expect(await start(`${serve} --port ${port}`)).toBe(`Listening on http://127.0.0.1:${port}\n`);
  await run(curls!);
  expect(await run(turn!)).toBe(output);
});

describe.skipIf(!hasChromium)('the guide react.md', () => {
  const browser = useChromium();

  it('gives a chat that is still there after a reload', async () => {
    const [serverPort, pagePort] = [await freePort(), await freePort()];
    const { cwd, commands, start } = setUpGuide('docs/react.md', await startModel(), (text) =>
      text.replaceAll('8787', serverPort).replaceAll('5173', pagePort),
    );
    await start(commands[0]!);
    const vite = await import(
      createRequire(join(root, 'examples/browser-only/package.json')).resolve('vite')
    );
    const alias = [
      ...sources,
      ['tierline/react/styles.css', join(root, 'packages/react/src/styles.css')],
    ].map(([specifier, replacement]) => ({ find: new RegExp(`^${specifier}$`), replacement }));
    const config = { root: cwd, logLevel: 'error', resolve: { alias }, preview: { port: Number(pagePort) } };
    await vite.build(config);
    const preview = await vite.preview(config);
    onTestFinished(() => preview.close());

    const page = await browser.open({ url: `http://localhost:${pagePort}` });
    await page.getByLabel('Message', { exact: true }).fill('My name is Ada.');
    await page.keyboard.press('Enter');
    await page.getByText('assistant: Hello, Ada.').waitFor();
    await page.reload();
    await page.getByRole('region', { name: 'Next request' }).getByText('Hello, Ada.').waitFor();
    expect(await page.locator('main > p').first().textContent()).toBe('user: My name is Ada.');
  });
});
