import { type ChildProcessByStdio, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { onTestFinished } from 'vitest';

interface Started {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  readonly exited: Promise<unknown[]>;
  nextLine(): Promise<string>;
}

/** Runs `body` in a process of its own. What it logs comes back line by line. */
export function start(body: string, launcher: readonly string[] = []): Started {
  const script = `
    import { backupSqlite, sqliteStore } from '${new URL('index.ts', import.meta.url)}';
    import { append, payloadsIn } from '${new URL('test-support.ts', import.meta.url)}';
    const report = (error) => console.log(error.code, error.message.replaceAll('\\n', ' '));
    ${body}`;
  const [command, ...args] = [
    ...launcher,
    process.execPath,
    '--import=tsx',
    '--input-type=module',
    '-e',
    script,
  ];
  const child = spawn(command as string, args, {
    cwd: new URL('../../..', import.meta.url),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, exited: once(child, 'close'), nextLine: async () => (await lines.next()).value };
}

/** Whether this machine lets a process start in this way. */
export function canLaunch([command, ...args]: readonly string[]): boolean {
  return spawnSync(command as string, [...args, 'true']).status === 0;
}
