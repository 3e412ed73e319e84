import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import type { Jobs } from './worker.ts';

const WORKER = resolve('node_modules/.cache/tierline/peers-worker.mjs');
/** The memory store holds a million items. */
const HEAP_MB = 8192;
const QUIET_PEERS = { MASTRA_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1', LANGSMITH_TRACING: 'false' };

/** Tierline races as it is published: bundled, without the helpers that tsx adds to each function. */
export async function buildWorker(): Promise<void> {
  await build({
    entryPoints: ['bench/src/peers/worker.ts'],
    outfile: WORKER,
    tsconfig: 'tsconfig.json',
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'es2022',
  });
}

/** The JSON on the last line that a new Node process prints. */
export async function runNode<Result>(args: readonly string[], cwd?: string): Promise<Result> {
  const env = { ...process.env, ...QUIET_PEERS };
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env });
  return JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? '');
}

/** In a process of its own, so that no contestant collects another's garbage. */
export function runJob<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  return runNode(['--expose-gc', `--max-old-space-size=${HEAP_MB}`, WORKER, name, JSON.stringify(input)]);
}
