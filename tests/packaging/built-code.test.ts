import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { entryPoints, umbrellaEntryPoints } from '../../scripts/entry-points.ts';
import { createConsumer } from './consumer.ts';

let project: string;
beforeAll(() => {
  // No peers but React: the vendors' SDKs are optional.
  project = createConsumer(['dependencies'], ['react', 'react-dom']);
  return () => rmSync(project, { recursive: true });
});

const node = (args: string[], input?: string) =>
  JSON.parse(execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8', input }));

describe.each([
  { system: 'ESM', flags: ['--input-type=module'], load: '(name) => import(name)' },
  { system: 'CommonJS', flags: ['--no-experimental-require-module'], load: 'require' },
])('in $system', ({ system, flags, load }) => {
  const run = (body: string) =>
    node([
      ...flags,
      '-e',
      `(async (load) => { ${body} })(${load}).then((it) => console.log(JSON.stringify(it)))`,
    ]);

  it('every module exports what its source does', async () => {
    const expected = {};
    for (const { specifier, source } of [...entryPoints, ...umbrellaEntryPoints]) {
      expected[specifier] = Object.keys(await import(join(import.meta.dirname, '../..', source))).sort();
    }
    const built = run(`
      const names = {};
      for (const name of ${JSON.stringify(Object.keys(expected))}) names[name] = Object.keys(await load(name)).sort();
      return names;`);
    expect(built).toEqual(expected);
  });

  it.each(['tierline', '@tierline'])('%s/react is a client module, and renders on a server', (prefix) => {
    const html = run(`
      const { createElement } = await load('react');
      const { renderToString } = await load('react-dom/server');
      const { createClient } = await load('${prefix}/client');
      const { remoteSource, TierlineProvider, useChat } = await load('${prefix}/react');
      const source = remoteSource(createClient({ url: 'http://127.0.0.1' }));
      const chat = createElement(() => String(useChat().isLoading));
      return renderToString(createElement(TierlineProvider, { source, sessionId: 'chat' }, chat));`);
    expect(html).toBe('true');
    const folder = prefix === 'tierline' ? 'tierline/dist/react' : '@tierline/react/dist';
    const file = join(project, 'node_modules', folder, system === 'ESM' ? 'index.js' : 'index.cjs');
    expect(readFileSync(file, 'utf8')).toMatch(/^'use client';\n/);
  });

  it('tierline says what to install for PostgreSQL', () => {
    const message = run(`
      const { postgresStore } = await load('tierline/store-postgres');
      return postgresStore('postgres://127.0.0.1/unused').owners().catch((error) => error.message);`);
    expect(message).toContain('npm install pg pg-boss');
  });

  it.each([
    ['tierline', 'tierline'],
    ['@tierline/core', '@tierline'],
  ])('%s keeps a turn in SQLite, and its subpaths share one error class', (core, prefix) => {
    const result = run(`
      const { createTierline, TierlineError } = await load('${core}');
      const { sqliteStore } = await load('${prefix}/store-sqlite');
      const { openaiChat } = await load('${prefix}/providers/openai');
      const open = () => createTierline({ store: sqliteStore('${system}-${prefix}.db') });
      const first = open();
      const session = await first.session('chat');
      const { pack } = await session.prepare(openaiChat, { model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] });
      const error = await session.prepare(openaiChat, { messages: [7] }).catch((error) => error);
      await first.close();
      return { replayed: await open().replay(pack.id), shared: error instanceof TierlineError };`);
    expect(result).toEqual({
      replayed: { model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] },
      shared: true,
    });
  });
});

it.each(['tierline', '@tierline/cli'])('%s carries the command', (name) => {
  const folder = join(project, 'node_modules', name);
  const command = join(folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin.tierline);
  const messages = [{ role: 'user', content: 'Hi' }];
  expect(readFileSync(command, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
  expect(node([command, 'fit', '-', '--budget', '1000'], JSON.stringify(messages))).toEqual({ messages });
});
