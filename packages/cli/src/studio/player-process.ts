import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { extname } from 'node:path';
import { PassThrough } from 'node:stream';
import { type ErrorCode, TierlineError } from '@tierline/core';
import type { Playing } from './playing.ts';

/** The player's one message. After `warnings`, the export follows. */
export type Verdict =
  | { readonly warnings: readonly string[] }
  | { readonly failure: { readonly code: ErrorCode; readonly problem: string; readonly fix: string } };

/** It lies beside this module in the sources, and beside its chunk in a build. */
const PLAYER = new URL(`./player${extname(import.meta.url)}`, import.meta.url);

/** The command's advice names its own options. */
function toError({ code, problem, fix }: Extract<Verdict, { failure: unknown }>['failure']): TierlineError {
  if (code === 'budget_too_small') return new TierlineError(code, problem, { fix: 'Give a larger budget.' });
  return new TierlineError(code, problem, {
    fix: fix.includes('--') ? 'Name its format in a "format" key.' : fix,
  });
}

/** V8 aborts when its heap is full, and the system kills for memory. Any other end is not the file's size. */
function endedEarly({ signalCode }: ChildProcess): TierlineError {
  const fix = 'Run tierline replay on the file to see the cause.';
  return signalCode === 'SIGABRT' || signalCode === 'SIGKILL'
    ? new TierlineError('limit_exceeded', 'The playback ended early, perhaps for lack of memory.', { fix })
    : new TierlineError('background_failed', 'The playback ended early.', { fix });
}

/**
 * Plays a file in a process of its own, where it can neither hold up the Studio nor exhaust its memory.
 * `take` gets the export. Gives the warnings.
 */
export async function playApart(
  bytes: Uint8Array,
  playing: Playing,
  signal: AbortSignal,
  take: (pieces: AsyncIterable<Uint8Array>) => Promise<unknown>,
): Promise<readonly string[]> {
  const { TSX_TSCONFIG_PATH, SystemRoot } = process.env;
  const child = fork(PLAYER, [JSON.stringify(playing)], {
    // No keys.
    env: { TSX_TSCONFIG_PATH, SystemRoot },
    execArgv: process.execArgv.filter((flag) => !flag.startsWith('--inspect')),
    stdio: ['pipe', 'pipe', 'ignore', 'ipc'],
    killSignal: 'SIGKILL',
    signal,
  });
  if (child.pid === undefined) {
    const [cause]: NodeJS.ErrnoException[] = await once(child, 'error');
    throw new TierlineError('background_failed', `The playback's process did not start (${cause?.code}).`, {
      fix: 'Check the limits on open files, processes and memory, and try again.',
      cause,
    });
  }
  const ended = new Promise<[]>((resolve) =>
    child.on('close', () => resolve([])).on('error', () => resolve([])),
  );
  // Node drops the output of an ended child that nobody has begun to read.
  const output = child.stdout?.pipe(new PassThrough()) as PassThrough;
  child.stdin?.on('error', () => undefined).end(bytes);
  try {
    const [verdict]: Verdict[] = await Promise.race([once(child, 'message').catch(() => []), ended]);
    if (signal.aborted)
      throw new TierlineError('aborted', 'The playback was stopped.', { fix: 'Add the file again.' });
    if (!verdict) throw endedEarly(child);
    if ('failure' in verdict) throw toError(verdict.failure);
    await take(output);
    return verdict.warnings;
  } finally {
    child.kill('SIGKILL');
    output.destroy();
  }
}
