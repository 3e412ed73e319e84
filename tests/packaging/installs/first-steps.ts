// What a stranger tries first, in a project that has Tierline installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { binOf } from '../../../scripts/process.js';
import { caller } from '../../commands/processes.ts';
import { readPage, tokensOf } from '../../docs/pages.ts';
import { mockEnvironment, startMock } from '../../support/mock/server.ts';
import type { Project } from './project.ts';

const REPLY = 'It left the warehouse today.';

/** The README's first example as ESM and as CommonJS, followed by a look at its types and at what it stored. */
function exampleFiles(isUmbrella: boolean): Record<string, string> {
  const written: string = (tokensOf(readPage('README.md')) as any[]).find(({ lang }) => lang === 'ts').text;
  const renamed = written.replace(/(?<=from ')@?tierline(?:\/core)?(\/[^']+)?/g, (_, subpath) =>
    isUmbrella ? `tierline${subpath ?? ''}` : `@tierline${subpath ?? '/core'}`,
  );
  const IMPORT = /^import .*\n/gm;
  const imports = renamed.match(IMPORT)!.join('');
  const body = `${renamed.replace(IMPORT, '')}
    // @ts-expect-error: it is no \`any\`
    request.max_tokens satisfies string;
    const history = await session.history(anthropicMessages);
    console.log(JSON.stringify(history.at(-1)));`;
  return { 'example.mts': imports + body, 'example.cts': `${imports}(async () => {${body}})();` };
}

export async function runExample(project: Project, isUmbrella: boolean): Promise<void> {
  const files = exampleFiles(isUmbrella);
  for (const [name, code] of Object.entries(files)) project.write(name, code);
  const flags = '--strict --module nodenext --target es2022 --skipLibCheck'.split(' ');
  await project.run([process.execPath, binOf('typescript', 'tsc'), ...flags, ...Object.keys(files)]);

  for (const program of [['example.mjs'], ['--no-experimental-require-module', 'example.cjs']]) {
    const mock = await startMock({ script: () => ({ text: `${REPLY} ${program}` }) });
    onTestFinished(mock.close);
    const printed = await project.run([process.execPath, ...program], mockEnvironment(mock.url));
    expect(mock.calls.map(({ rejected }) => rejected)).toEqual([undefined]);
    expect(JSON.parse(printed.trim().split('\n').at(-1)!)).toMatchObject({
      role: 'assistant',
      content: [{ text: `${REPLY} ${program}` }],
    });
  }
}

export async function runReplay(project: Project): Promise<void> {
  const messages = Array.from({ length: 120 }, (_, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    content: `Message ${at}. ${'The talk goes on. '.repeat(20)}`,
  }));
  project.write('chat.json', JSON.stringify({ messages }));
  const printed = await project.run([
    project.bin('tierline'),
    'replay',
    'chat.json',
    '--budget',
    '4000',
    '--json',
  ]);
  const { turns, compactions } = JSON.parse(printed);
  expect(turns).toHaveLength(60);
  expect(compactions).not.toEqual([]);
}

/** Opens the database that the example wrote. */
export async function runStudio(project: Project): Promise<void> {
  const child = spawn(project.bin('tierline'), ['studio', '--port', '0', '--db', 'chat.db'], {
    cwd: project.folder,
    env: { PATH: project.env.PATH, HOME: project.folder },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  expect(String(line), errors).toContain('http:');
  const url = new URL(/http:\S+/.exec(String(line))![0]);
  const call = caller(url.origin, url.searchParams.get('token')!);
  const [script] = /\/assets\/[\w-]+\.js/.exec((await call('/')).text)!;
  expect((await call(script)).headers.get('content-type')).toContain('javascript');
  const [{ id }] = (await call('/v1/sessions')).json().sessions;
  expect((await call(`/v1/sessions/${id}/items`)).text).toContain(REPLY);
}
