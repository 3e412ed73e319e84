import type { ChildProcess, SpawnOptions } from 'node:child_process';
import type { Socket } from 'node:net';
import { readFrame, toFrame } from './frames.ts';
import { cannotSpawn, type Launch } from './launch.ts';
import type { FRAME, Frame } from './protocol.ts';

/** The host's end of one child. Nothing in it keeps the host's process alive. */
export interface Child {
  send(kind: keyof typeof FRAME, payload: string | Uint8Array): Promise<void>;
  /** Undefined once the child has gone, or when it announces a frame above `maxBytes`. */
  receive(maxBytes: number): Promise<Frame | undefined>;
  isAlive(): boolean;
  /** Resolves, once it has ended, to the start of what Node wrote to standard error. */
  kill(): Promise<string>;
}

const MAX_COMPLAINT_LENGTH = 4000;

/** A child that is in a loop cannot notice that the host has died, so a second process does. */
const WARDEN = `process.stdin.on('close', () => process.kill(Number(process.argv[1]), 'SIGKILL')).resume()`;

function spawnQuietly(command: string, args: readonly string[], options: SpawnOptions): ChildProcess {
  // In a group of its own, a Ctrl-C that the host handles does not reach it.
  const detached = process.platform !== 'win32';
  const child = process
    .getBuiltinModule('node:child_process')
    .spawn(command, args, { ...options, env: {}, detached });
  child.unref();
  // A broken pipe means that the child has gone, which its reader finds out.
  for (const pipe of child.stdio ?? []) (pipe as Socket | null)?.on('error', () => undefined).unref();
  return child;
}

/** Throws `sandbox_failed` when the system starts no process. */
export async function spawnChild({ command, args, pyodideFolder }: Launch, script: string): Promise<Child> {
  const child = spawnQuietly(command, args, {
    cwd: pyodideFolder,
    stdio: ['pipe', 'ignore', 'pipe', 'pipe'],
  });
  if (child.pid === undefined) throw cannotSpawn(await new Promise((resolve) => child.on('error', resolve)));
  let complaint = '';
  const complain = (text: unknown): void => {
    complaint = `${complaint}${text}`.slice(0, MAX_COMPLAINT_LENGTH);
  };
  const closed = new Promise((resolve) => child.on('error', complain).on('close', resolve));
  const line = child.stdio[3] as Socket;
  child.stderr?.on('data', complain);
  child.stdin?.end(script);

  const kill = async (): Promise<string> => {
    child.ref();
    (child.stderr as Socket).ref();
    child.kill('SIGKILL');
    line.destroy();
    await closed;
    return complaint;
  };

  const warden = spawnQuietly(process.execPath, ['-e', WARDEN, String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  warden.on('error', complain).on('error', kill);
  warden.on('exit', () => child.kill('SIGKILL'));
  child.on('exit', () => warden.kill('SIGKILL'));

  return {
    kill,
    isAlive: () => !child.killed && child.exitCode === null && child.signalCode === null,
    send: (kind, payload) => new Promise((resolve) => line.write(toFrame(kind, payload), () => resolve())),
    receive: (maxBytes) => readFrame(line, maxBytes),
  };
}
