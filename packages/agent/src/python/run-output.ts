import type { SandboxFile, SandboxResult, SandboxSettings } from './sandbox-types.ts';

const MAX_FILES = 100;
export const MAX_PATH_BYTES = 4096;

type Stream = 'stdout' | 'stderr';
export type Stop = NonNullable<SandboxResult['stopped']>;

function explain(stop: Stop, { timeoutMs, memoryBytes }: SandboxSettings): string {
  return {
    time: `Stopped: the run took more than ${timeoutMs} ms (timeoutMs).`,
    memory: `Stopped: the run needed more than ${memoryBytes} bytes of memory (memoryBytes).`,
    files: `Stopped: /scratch may hold up to ${MAX_FILES} files, with no backslash or control character in a name.`,
    crash: 'Stopped: the interpreter exited or crashed.',
  }[stop];
}

const isPlainPath = (path: string): boolean =>
  !/[\p{Cc}\\]/u.test(path) && path.split('/').every((name) => !['', '.', '..'].includes(name));

/** Gathers what a child sends in one run. The caps are applied again here, since the child is not trusted. */
export class RunOutput {
  readonly #settings: SandboxSettings;
  readonly #pieces: Record<Stream, Buffer[]> = { stdout: [], stderr: [] };
  readonly #bytes = { stdout: 0, stderr: 0, files: 0 };
  readonly #files = new Map<string, SandboxFile>();

  constructor(settings: SandboxSettings) {
    this.#settings = settings;
  }

  print(stream: Stream, bytes: Buffer): void {
    const room = this.#settings.outputBytes - this.#bytes[stream];
    if (room > 0 && bytes.length > 0) this.#pieces[stream].push(Buffer.from(bytes.subarray(0, room)));
    this.#bytes[stream] += bytes.length;
  }

  /** Whether the file is acceptable. */
  addFile(payload: Buffer): boolean {
    const end = payload.subarray(0, MAX_PATH_BYTES).indexOf(0);
    const path = payload.toString('utf8', 0, Math.max(end, 0));
    const content = new Uint8Array(payload.subarray(end + 1));
    this.#bytes.files += content.length;
    this.#files.set(path, { path, content });
    return (
      isPlainPath(path) && this.#files.size <= MAX_FILES && this.#bytes.files <= this.#settings.scratchBytes
    );
  }

  result(ending: 'ok' | 'error' | Stop): SandboxResult {
    // As a stream, a character that the cap has cut in two is left out.
    const text = (stream: Stream): string =>
      new TextDecoder().decode(Buffer.concat(this.#pieces[stream]), { stream: true });
    const result = {
      ok: ending === 'ok',
      stdout: text('stdout'),
      stderr: text('stderr'),
      truncated: Math.max(this.#bytes.stdout, this.#bytes.stderr) > this.#settings.outputBytes,
    };
    if (ending === 'ok' || ending === 'error') {
      return { ...result, files: [...this.#files.values()].sort((a, b) => (a.path < b.path ? -1 : 1)) };
    }
    const stderr = `${result.stderr.trimEnd()}\n${explain(ending, this.#settings)}\n`.trimStart();
    return { ...result, stderr, files: [], stopped: ending };
  }
}
