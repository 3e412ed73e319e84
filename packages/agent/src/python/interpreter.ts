import { TierlineError } from '@tierline/core';
import { unlessAborted } from '../unless-aborted.ts';
import { childScript } from './child/script.ts';
import { type Child, spawnChild } from './child-process.ts';
import { converse, type Request } from './converse.ts';
import type { Launch } from './launch.ts';
import { FRAME } from './protocol.ts';
import { MAX_PATH_BYTES, RunOutput, type Stop } from './run-output.ts';
import type { SandboxResult, SandboxSettings } from './sandbox-types.ts';

/** One Python process, for one run at a time. */
export interface Interpreter extends Pick<Child, 'isAlive' | 'kill'> {
  /** Kills the process unless the run leaves it fit for another. */
  run(request: Request, signal: AbortSignal): Promise<SandboxResult>;
}

const START_TIMEOUT_MS = 120_000;
const MEMORY_CHECK_MS = 50;
/** What Node, pyodide and the JavaScript heap may take beside Python's heap and the scratch files. */
const RUNTIME_BYTES = 384 * 2 ** 20;

/** 0 where the system does not tell. */
function residentBytes(pid: number): number {
  try {
    const status = process.getBuiltinModule('node:fs').readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0) * 1024;
  } catch {
    return 0;
  }
}

/** Resolves to the id of the process that holds Python, which under bwrap is not the child itself. */
async function whenReady(child: Child, signal: AbortSignal): Promise<number> {
  const timer = setTimeout(child.kill, START_TIMEOUT_MS);
  const frame = await unlessAborted(child.receive(16), signal).catch(() => undefined);
  clearTimeout(timer);
  if (frame?.kind === FRAME.ready) return Number(String(frame.payload));
  const stderr = await child.kill();
  signal.throwIfAborted();
  const reason = /^\w*Error\b.{0,300}/m.exec(stderr)?.[0] ?? stderr.trim().slice(0, 300);
  throw new TierlineError('sandbox_failed', `Python did not start: ${reason || 'it gave no reason'}.`, {
    fix: 'Check that pyodide is installed whole, in the version that this package asks for.',
    facts: { stderr },
  });
}

export async function startInterpreter(
  launch: Launch,
  settings: SandboxSettings,
  startSignal: AbortSignal,
): Promise<Interpreter> {
  const { timeoutMs, memoryBytes, outputBytes, scratchBytes } = settings;
  const child = await spawnChild(launch, childScript(settings, launch.pyodideFolder));
  const pid = await whenReady(child, startSignal);
  // A scratch file is copied as it grows, and as it is sent.
  const maxResidentBytes = memoryBytes + 3 * scratchBytes + RUNTIME_BYTES;
  const maxFrameBytes = Math.max(outputBytes, scratchBytes) + MAX_PATH_BYTES;

  async function run(request: Request, signal: AbortSignal): Promise<SandboxResult> {
    const output = new RunOutput(settings);
    const timers: NodeJS.Timeout[] = [];
    const capped = new Promise<{ status: Stop; reusable: false }>((resolve) => {
      const stop = (status: Stop): void => resolve({ status, reusable: false });
      // Buffers on the JavaScript side are under neither of V8's caps.
      const checkMemory = (): void => {
        if (residentBytes(pid) > maxResidentBytes) stop('memory');
      };
      timers.push(setTimeout(stop, timeoutMs, 'time'), setInterval(checkMemory, MEMORY_CHECK_MS));
    });
    try {
      const ending = Promise.race([converse(child, request, output, maxFrameBytes), capped]);
      const { status, reusable } = await unlessAborted(ending, signal);
      const complaint = reusable ? '' : await child.kill();
      return output.result(status === 'crash' && complaint.includes('out of memory') ? 'memory' : status);
    } catch (error) {
      await child.kill();
      throw error;
    } finally {
      for (const timer of timers) clearTimeout(timer);
    }
  }

  return { run, isAlive: child.isAlive, kill: child.kill };
}
