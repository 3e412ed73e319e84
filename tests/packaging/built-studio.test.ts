import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { caller } from '../commands/processes.ts';
import { createConsumer } from './consumer.ts';

let project: string;
beforeAll(() => {
  project = createConsumer(['dependencies']);
  return () => rmSync(project, { recursive: true });
});

it.each(['tierline', '@tierline/cli'])('%s serves the whole Studio without React or an SDK', async (name) => {
  const args = [
    join(project, 'node_modules', name, 'dist/bin.js'),
    'studio',
    '--port',
    '0',
    '--db',
    `${name.length}.db`,
  ];
  const child = spawn(process.execPath, args, {
    cwd: project,
    env: { HOME: project, OPENAI_API_KEY: 'sk-test' },
  });
  const ended = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  const url = new URL(/http:\S+/.exec(String(line))![0]);
  const call = caller(url.origin, url.searchParams.get('token')!);

  // Everything that the page leads to: scripts, their lazy chunks, styles and fonts.
  const paths = new Set(['/']);
  for (const path of paths) {
    const { status, text } = await call(path);
    expect([path, status]).toEqual([path, 200]);
    for (const [found] of text.matchAll(/\/(?:assets\/[\w.-]+\.\w+|favicon\.svg)/g)) paths.add(found);
  }
  const count = (extension: string) => [...paths].filter((path) => path.endsWith(extension)).length;
  expect([count('.js') > 1, count('.css'), count('.woff2') > 0, count('.svg')]).toEqual([true, 1, true, 1]);
  expect((await call('/third-party.txt')).text).toMatch(
    /Open Font License[\s\S]*\nreact-dom \d[\s\S]*Permission is hereby/,
  );

  expect((await call('/studio/setup')).json()).toMatchObject({
    models: [],
    warnings: [expect.stringContaining('npm install openai')],
  });
  expect((await call('/studio/sessions/tierline-sample/turns')).json().total).toBeGreaterThan(50);
  expect((await call('/studio/transcripts', [{ role: 'user', content: 'Hi' }])).json()).toMatchObject({
    turns: 1,
  });
});
