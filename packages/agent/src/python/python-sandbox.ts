import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import { check, LONGEST_TIMER_MS, port } from '../check.ts';
import { unlessAborted } from '../unless-aborted.ts';
import type { Request } from './converse.ts';
import { type Interpreter, startInterpreter } from './interpreter.ts';
import { type Launch, planLaunch } from './launch.ts';
import type { PythonSandboxOptions, Sandbox, SandboxResult, SandboxSettings } from './sandbox-types.ts';

const ignore = (): void => undefined;
const MIB = 2 ** 20;
const delay = z.int().min(1).max(LONGEST_TIMER_MS);

const optionsSchema = z.strictObject({
  timeoutMs: delay.default(30_000),
  memoryBytes: z
    .int()
    .min(64 * MIB)
    .max(4096 * MIB)
    .default(512 * MIB),
  outputBytes: z
    .int()
    .min(1)
    .max(256 * MIB)
    .default(65_536),
  scratchBytes: z
    .int()
    .min(0)
    .max(512 * MIB)
    .default(16 * MIB),
  idleMs: delay.default(600_000),
  networkNamespace: z.enum(['auto', 'require', 'off']).default('auto'),
  pyodideFolder: z.string().min(1).optional(),
});

const runSchema = z
  .strictObject({
    args: z.record(z.string(), z.unknown()).optional(),
    project: port('a project', 'files', 'readFile').optional(),
    scope: z.string().optional(),
    signal: port('an AbortSignal', 'addEventListener').optional(),
  })
  .refine(({ project, scope }) => project === undefined || scope !== undefined, {
    path: ['scope'],
    message: 'a run with a project must say whose it is',
  });

function toJson(code: string, args: unknown): string {
  try {
    return JSON.stringify({ code, args });
  } catch (cause) {
    throw new TierlineError('invalid_option', 'options.args cannot be written as JSON.', {
      fix: 'Leave out cycles and BigInts.',
      facts: { path: 'options.args' },
      cause,
    });
  }
}

/** Python in a confined child process, which starts at the first run and stays warm. Runs take turns. */
export function pythonSandbox(options: PythonSandboxOptions = {}): Sandbox {
  check(optionsSchema, options, 'options');
  const settings: SandboxSettings = optionsSchema.parse(options);
  const unfinished = new Set<AbortController>();
  let isClosed = false;
  let launch: Launch | undefined;
  let warm: { readonly interpreter: Interpreter; readonly scope: string | undefined } | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let idleTimer: NodeJS.Timeout | undefined;

  const closed = (): TierlineError =>
    new TierlineError('closed', 'The sandbox is closed.', { fix: 'Make another with pythonSandbox.' });

  async function take(
    request: Request,
    scope: string | undefined,
    signal: AbortSignal,
  ): Promise<SandboxResult> {
    signal.throwIfAborted();
    clearTimeout(idleTimer);
    if (!warm?.interpreter.isAlive() || warm.scope !== scope) {
      await warm?.interpreter.kill();
      launch ??= await planLaunch(settings);
      warm = { interpreter: await startInterpreter(launch, settings, signal), scope };
    }
    const result = await warm.interpreter.run(request, signal);
    idleTimer = setTimeout(warm.interpreter.kill, settings.idleMs).unref();
    return result;
  }

  return {
    async run(code, runOptions = {}) {
      check(z.string(), code, 'code');
      check(runSchema, runOptions, 'options');
      if (isClosed) throw closed();
      const { args = {}, project, scope, signal } = runOptions;
      const request = { json: toJson(code, args), project };
      const controller = new AbortController();
      const abort = (): void => {
        const details = { fix: 'Run it again if it is still needed.', cause: signal?.reason };
        controller.abort(new TierlineError('aborted', 'The Python run was stopped.', details));
      };
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
      unfinished.add(controller);
      const turn = queue.then(() => take(request, scope, controller.signal));
      queue = turn.then(ignore, ignore);
      try {
        return await unlessAborted(turn, controller.signal);
      } finally {
        signal?.removeEventListener('abort', abort);
        unfinished.delete(controller);
      }
    },

    async close() {
      isClosed = true;
      for (const controller of unfinished) controller.abort(closed());
      await queue;
      clearTimeout(idleTimer);
      await warm?.interpreter.kill();
    },
  };
}
