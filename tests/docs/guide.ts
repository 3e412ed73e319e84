import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { entryPoints, umbrellaEntryPoints } from '../../scripts/entry-points.ts';
import { readPage, root, tokensOf } from './pages.ts';

export const sources = [...entryPoints, ...umbrellaEntryPoints].map(
  ({ specifier, source }) => [specifier, join(root, source)] as const,
);

/** Stands in for the installed commands, with the sources. */
const NPX = `npx() {
  if [ "$1" = tierline ]; then set -- tsx "$ROOT/packages/cli/src/bin.ts" "\${@:2}"; fi
  "$NODE" --import "$TSX" "\${@:2}"
}`;

export async function freePort(): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null) return;
  process.kill(-child.pid!, 'SIGKILL');
  await once(child, 'close');
}

/** Saves the files of a guide's first section in a new folder, and gives its commands after the install. */
export function setUpGuide(page: string, variables: Record<string, string>, edit = (text: string) => text) {
  const section = edit(readPage(page).split('\n## ')[1]!);
  const blocks = tokensOf(section).flatMap((token) => (token.type === 'code' ? [token] : []));
  const texts = (lang: string): string[] =>
    blocks.filter((block) => block.lang === lang).map(({ text }) => text);

  const cwd = mkdtempSync(join(tmpdir(), 'tierline-guide-'));
  const children: ChildProcess[] = [];
  onTestFinished(async () => {
    await Promise.all(children.map(stop));
    rmSync(cwd, { recursive: true });
  });
  for (const { text } of blocks) {
    const name = /^(?:\/\/|<!--) (\w+\.\w+)/.exec(text)?.[1];
    if (name) writeFileSync(join(cwd, name), text);
  }
  symlinkSync(join(root, 'tests/node_modules'), join(cwd, 'node_modules'));
  const paths = Object.fromEntries(sources.map(([specifier, source]) => [specifier, [source]]));
  writeFileSync(join(cwd, 'sources.json'), JSON.stringify({ compilerOptions: { paths } }));
  const env = {
    ...variables,
    PATH: process.env.PATH,
    ROOT: root,
    NODE: process.execPath,
    TSX: join(root, 'node_modules/tsx/dist/loader.mjs'),
    TSX_TSCONFIG_PATH: join(cwd, 'sources.json'),
  };
  const bash = (commands: string): string[] => ['-ec', `${NPX}\n${commands}`];

  return {
    cwd,
    commands: texts('sh').slice(1),
    output: `${texts('text')[0]}\n`,
    run: async (commands: string) => (await promisify(execFile)('bash', bash(commands), { cwd, env })).stdout,
    /** Leaves it running, and gives what it prints first. */
    start(commands: string): Promise<string> {
      const child = spawn('bash', bash(commands), { cwd, env, detached: true });
      children.push(child);
      let errors = '';
      child.stderr.on('data', (chunk) => (errors += chunk));
      return new Promise((resolve, reject) => {
        child.stdout.on('data', (chunk) => resolve(String(chunk)));
        child.on('close', () => reject(new Error(errors)));
      });
    },
  };
}
