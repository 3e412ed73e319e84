import { TierlineError } from '@tierline/core';
import type { SandboxSettings } from './sandbox-types.ts';

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly pyodideFolder: string;
}

const WASM_PAGE_BYTES = 65_536;
const JS_HEAP_MIB = 192;

/** Each runs the command that follows it in a network namespace with no way out. */
const WRAPPERS = [
  ['unshare', '-rn'],
  ['bwrap', '--unshare-net', '--die-with-parent', '--ro-bind', '/', '/', '--dev', '/dev'],
];

/** The system's reasons to start no process now, which say nothing of what it could start later. */
const SHORTAGES = new Set<unknown>(['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM']);

export function cannotSpawn(cause: NodeJS.ErrnoException): TierlineError {
  return new TierlineError('sandbox_failed', `Python's process did not start (${cause.code}).`, {
    fix: 'Check the limits on open files, processes and memory, and try again.',
    cause,
  });
}

function assertNode(): void {
  const { getBuiltinModule, versions } = globalThis.process ?? {};
  if (typeof getBuiltinModule === 'function' && !(versions.bun ?? versions.deno ?? versions.electron)) return;
  throw new TierlineError('sandbox_failed', 'pythonSandbox needs Node 20.19 or later.', {
    fix: 'Run it on a server, or give pythonTools a Sandbox of your own.',
  });
}

function findPyodide(folder: string | undefined): string {
  const { dirname, join } = process.getBuiltinModule('node:path');
  const { createRequire } = process.getBuiltinModule('node:module');
  try {
    const entry =
      folder === undefined ? createRequire(import.meta.url).resolve('pyodide') : join(folder, 'pyodide.js');
    return dirname(process.getBuiltinModule('node:fs').realpathSync(entry));
  } catch (cause) {
    const where = folder === undefined ? 'installed' : `in ${JSON.stringify(folder)}`;
    throw new TierlineError('sandbox_failed', `Python needs the pyodide package, which is not ${where}.`, {
      fix: 'Run npm install pyodide. If your program is bundled, give its folder as pyodideFolder.',
      facts: { package: 'pyodide' },
      cause,
    });
  }
}

async function findWrapper(mode: SandboxSettings['networkNamespace']): Promise<readonly string[]> {
  const { execFile } = process.getBuiltinModule('node:child_process');
  for (const wrapper of mode !== 'off' && process.platform === 'linux' ? WRAPPERS : []) {
    const [command = '', ...args] = [...wrapper, process.execPath, '--version'];
    const failure = await new Promise<unknown>((resolve) =>
      execFile(command, args, { env: {}, timeout: 20_000 }, resolve),
    ).catch((thrown: unknown) => thrown);
    if (!failure) return wrapper;
    // The verdict is kept, so a passing shortage must not cost every later run its namespace.
    if (SHORTAGES.has((failure as NodeJS.ErrnoException).code)) throw cannotSpawn(failure as Error);
  }
  if (mode !== 'require') return [];
  throw new TierlineError('sandbox_failed', 'Neither unshare nor bwrap can make a network namespace here.', {
    fix: "Allow unprivileged user namespaces or install bubblewrap, on Linux, or set networkNamespace to 'auto'.",
  });
}

/** The command of a confined Node that reads its program from standard input. */
export async function planLaunch(settings: SandboxSettings): Promise<Launch> {
  assertNode();
  const pyodideFolder = findPyodide(settings.pyodideFolder);
  const [command = '', ...args] = [
    ...(await findWrapper(settings.networkNamespace)),
    process.execPath,
    process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
    `--allow-fs-read=${pyodideFolder}`,
    '--disallow-code-generation-from-strings',
    `--wasm-max-mem-pages=${Math.floor(settings.memoryBytes / WASM_PAGE_BYTES)}`,
    `--max-old-space-size=${JS_HEAP_MIB}`,
    '--no-warnings',
    '-',
  ];
  return { command, args, pyodideFolder };
}
