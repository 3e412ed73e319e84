import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { build } from 'esbuild';
import { SignJWT } from 'jose';
import { ROOT } from '../own-process.ts';

const SECRET = 'a secret for a throwaway cluster only';

export function tokenOf(user: string): Promise<string> {
  return new SignJWT({ sub: user })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(new TextEncoder().encode(SECRET));
}

export interface Service {
  /** A server's. */
  readonly url: string;
  residentBytes(): number;
  kill(): Promise<void>;
  readonly isRunning: boolean;
}

/** Runs the real command, built from the sources, with its logs in a file. */
export class Services {
  private readonly children: ChildProcess[] = [];

  private constructor(private readonly folder: string) {}

  static async in(folder: string): Promise<Services> {
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
    await build({
      entryPoints: [join(ROOT, 'packages/cli/src/bin.ts')],
      outdir: folder,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      splitting: true,
      packages: 'external',
      format: 'esm',
      platform: 'node',
      tsconfig: join(ROOT, 'tsconfig.json'),
    });
    return new Services(folder);
  }

  async start(args: readonly string[]): Promise<Service> {
    const logPath = join(this.folder, `${this.children.length}.log`);
    const log = openSync(logPath, 'w');
    const env = { PATH: process.env.PATH, TIERLINE_JWT_SECRET: SECRET };
    const child = spawn(process.execPath, [join(this.folder, 'bin.mjs'), ...args], {
      env,
      stdio: ['ignore', 'pipe', log],
    });
    closeSync(log);
    this.children.push(child);
    const [line] = await Promise.race([
      once(createInterface({ input: child.stdout as Readable }), 'line'),
      once(child, 'exit'),
    ]);
    if (typeof line !== 'string')
      throw new Error(`tierline ${args[0]} did not start: ${readFileSync(logPath, 'utf8')}`);
    return {
      url: /http:\S+/.exec(line)?.[0] ?? '',
      residentBytes: () =>
        Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)], { encoding: 'utf8' })) * 1024,
      kill: () => kill(child),
      get isRunning(): boolean {
        return isRunning(child);
      },
    };
  }

  async killAll(): Promise<void> {
    await Promise.all(this.children.map(kill));
  }
}

const isRunning = ({ exitCode, signalCode }: ChildProcess): boolean =>
  exitCode === null && signalCode === null;

async function kill(child: ChildProcess): Promise<void> {
  if (isRunning(child) && child.kill('SIGKILL')) await once(child, 'exit');
}
