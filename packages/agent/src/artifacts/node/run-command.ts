import type { ChildProcess } from 'node:child_process';
import { aborted } from '../errors.ts';
import { capOutput } from '../output.ts';
import type { GateResult } from '../ports.ts';
import { nodeModules } from './modules.ts';

/** A process that left the group may keep the pipes open for ever. */
const DRAIN_MS = 500;
const WATCHDOG =
  'read group; read _; [ -n "$group" ] && kill -s KILL -- "-$group"; chmod -R u+rwX "$1"; rm -rf -- "$1"';

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly timeoutMs: number;
  readonly maxOutputLength: number;
  readonly signal: AbortSignal | undefined;
  readonly onStart: (pid: number) => void;
}

/**
 * If this process dies, the watchdog's input ends, and it ends the group whose id it was sent and removes the scratch
 * folder. Where there is no `/bin/sh`, it does nothing.
 */
export function startWatchdog(scratch: string): ChildProcess {
  const watchdog = nodeModules().childProcess.spawn('/bin/sh', ['-c', WATCHDOG, 'sh', scratch], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A process that could not start for lack of file descriptors has no pipes.
  watchdog.stdin?.on('error', () => undefined);
  return watchdog.on('error', () => undefined);
}

function endGroup(child: ChildProcess): void {
  try {
    if (child.pid === undefined) return;
    if (process.platform === 'win32') child.kill('SIGKILL');
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // Nobody is left in it.
  }
}

/** Runs a program, without a shell, in a process group of its own that ends with it. */
export function runCommand({ command, args, cwd, env, signal, ...rest }: Command): Promise<GateResult> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw aborted(signal);
    const child = nodeModules().childProcess.spawn(command, args, {
      cwd,
      env,
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    child.on('error', reject);
    if (child.pid === undefined) return;
    rest.onStart(child.pid);
    const pipes = [child.stdout, child.stderr];
    let output = '';
    let timedOut = false;
    for (const pipe of pipes) {
      pipe.setEncoding('utf8').on('data', (text: string) => {
        output = capOutput(output + text, rest.maxOutputLength);
      });
    }
    const end = (): void => endGroup(child);
    let timer = setTimeout(() => {
      timedOut = true;
      end();
    }, rest.timeoutMs);
    signal?.addEventListener('abort', end);
    child.on('exit', () => {
      end();
      clearTimeout(timer);
      timer = setTimeout(() => {
        for (const pipe of pipes) pipe.destroy();
      }, DRAIN_MS);
    });
    child.on('close', (exitCode) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      if (signal?.aborted) reject(aborted(signal));
      else resolve({ ok: exitCode === 0 && !timedOut, output, exitCode: exitCode ?? undefined, timedOut });
    });
  });
}
