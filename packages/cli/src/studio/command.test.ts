import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { tierline } from '../program.fixture.ts';
import { connectModels } from './accounts.ts';

const folder = mkdtempSync(join(tmpdir(), 'tierline-studio-'));
const at = (...names: string[]) => join(folder, ...names);
const started = process.cwd();
beforeAll(() => {
  mkdirSync(at('app'));
  writeFileSync(at('app', 'index.html'), '');
  // An existing file gets no sample.
  writeFileSync(at('tierline.db'), '');
  process.chdir(folder);
});
afterAll(() => {
  process.chdir(started);
  rmSync(folder, { recursive: true });
});

const studio = (args: string[] = [], env = {}) =>
  tierline(['studio', '--port', '0', ...args], {
    env: { HOME: at('home'), TIERLINE_STUDIO_APP: at('app'), ...env },
  });
const tokenOf = async (...args: Parameters<typeof studio>) =>
  /^Tierline Studio is at http:\/\/127\.0\.0\.1:\d+\/\?token=([\w-]+)\n$/.exec(
    (await studio(...args)).stdout,
  )?.[1];

it('keeps its token where only the user can read it, and renews it when asked or exposed', async () => {
  const file = at('home', '.local/state/tierline/studio-token');
  const [first, together] = await Promise.all([tokenOf(), tokenOf()]);
  expect(first).toHaveLength(43);
  expect([together, await tokenOf(), readFileSync(file, 'utf8').trim()]).toEqual([first, first, first]);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const renewed = await tokenOf(['--new-token']);
  expect(await tokenOf()).toBe(renewed);
  chmodSync(file, 0o644);
  const afterExposure = await tokenOf();
  const elsewhere = await tokenOf([], { XDG_STATE_HOME: at('state') });
  expect(new Set([first, renewed, afterExposure, elsewhere, undefined]).size).toBe(5);
  expect(await tokenOf([], { TIERLINE_STUDIO_TOKEN: 'my-own-token-123456' })).toBe('my-own-token-123456');
});

it('starts with a passing token when it cannot save one', async () => {
  const { status, stderr } = await studio([], { HOME: at('app', 'index.html') });
  expect([status, stderr]).toEqual([0, expect.stringContaining('the token cannot be saved')]);
});

it.each([
  [['--workspace', 'none'], {}, 'The workspace "none" is not a folder'],
  [['--test', 'npm test'], {}, 'Add --workspace'],
  [['--session-limit', '1,50'], {}, 'Give US dollars'],
  [['--model', 'claude-opus-4-6'], {}, 'Set ANTHROPIC_API_KEY'],
  [['--model', 'a,,b'], {}, 'must not be empty'],
  [['--host', '0.0.0.0'], {}, 'unknown option'],
  [[], { TIERLINE_STUDIO_TOKEN: 'short' }, '16 to 256'],
  [[], { TIERLINE_STUDIO_APP: 'none' }, 'has no index.html'],
])('refuses %j %j, and creates no database', async (args, env, words) => {
  const { status, stdout, stderr } = await studio(['--db', 'new.db', ...args], env);
  expect({ stdout, stderr }).toEqual({ stdout: '', stderr: expect.stringContaining(words) });
  expect([status > 0, existsSync(at('new.db'))]).toEqual([true, false]);
});

it.each([
  [{ OPENAI_API_KEY: 'sk-mine' }, { OPENAI_BASE_URL: 'http://127.0.0.1/theirs' }, 'is not sent to'],
  [
    { OPENAI_API_KEY: 'sk-mine' },
    { OPENAI_API_KEY: 'x', OPENAI_BASE_URL: 'http://127.0.0.1/theirs' },
    'is not sent to',
  ],
  [{}, { OPENAI_API_KEY: '“sk-mine”' }, 'Copy it again'],
  [{}, { OPENAI_API_KEY: 'sk-mine', OPENAI_BASE_URL: 'localhost:11434' }, 'not an HTTP URL'],
])('does not use the key of %j and %j', async (env, file, words) => {
  const { models, warnings } = await connectModels(undefined, { env, file });
  expect({ models, warnings }).toEqual({ models: [], warnings: [expect.stringContaining(words)] });
  expect(warnings[0]).not.toContain('sk-mine');
});

it("offers the models asked for in their order, each on its vendor's client", async () => {
  const file = { OPENAI_API_KEY: 'a', GEMINI_API_KEY: 'b', ANTHROPIC_API_KEY: 'c' };
  const { models } = await connectModels(['gemini-3.5-flash', 'llama3:8b', 'claude-opus-4-6'], {
    env: {},
    file,
  });
  expect(models.map(({ id, format }) => `${id} ${format.name.split('-')[0]}`)).toEqual([
    'gemini-3.5-flash gemini',
    'llama3:8b openai',
    'claude-opus-4-6 anthropic',
  ]);
});
