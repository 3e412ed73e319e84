import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { createConsumer } from './consumer.ts';

const SYSTEMS = {
  ESM: { flag: '--input-type=module', load: '(name) => import(name)' },
  CommonJS: { flag: '--no-experimental-require-module', load: 'require' },
};

async function printed(name: string, system: string, fields: string[]): Promise<string> {
  const cwd = createConsumer(['dependencies', ...fields]);
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const { flag, load } = SYSTEMS[system];
  const program = `(async (load) => (await load('${name}')).pythonSandbox().run('print(6 * 7)'))(${load})
    .then((result) => console.log(result.stdout), (error) => console.log(error.code, error.message))`;
  // pnpm's scripts point NODE_PATH at all of the repository's packages.
  const env = { ...process.env, NODE_PATH: '' };
  return (await promisify(execFile)(process.execPath, [flag, '-e', program], { cwd, env })).stdout.trim();
}

it.each([
  ['@tierline/agent', 'ESM'],
  ['@tierline/agent', 'CommonJS'],
  ['tierline/agent', 'ESM'],
  ['tierline/agent', 'CommonJS'],
])('%s runs Python in %s, with its peer', async (name, system) => {
  expect(await printed(name, system, ['peerDependencies'])).toBe('42');
});

it('says what to install without pyodide', async () => {
  expect(await printed('tierline/agent', 'ESM', [])).toMatch(/^sandbox_failed .*npm install pyodide/);
});
