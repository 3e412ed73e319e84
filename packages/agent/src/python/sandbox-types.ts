/** Files that Python may read. A `Project` is one. */
export interface SandboxProject {
  files(): Promise<readonly { readonly path: string; readonly bytes: number }[]>;
  readFile(path: string): Promise<string | Uint8Array>;
}

export interface SandboxRunOptions {
  /** A JSON object, which the code finds in the global `args`. Default `{}`. */
  readonly args?: Readonly<Record<string, unknown>> | undefined;
  /** Read-only, under `/project`. It needs a `scope`. */
  readonly project?: SandboxProject | undefined;
  /** Whose run this is. A run sees nothing that a run of another scope has left. */
  readonly scope?: string | undefined;
  /** Ends the run, or its wait for a turn, with `aborted`. */
  readonly signal?: AbortSignal | undefined;
}

export interface SandboxFile {
  /** Relative to `/scratch`, with `/` between folders. */
  readonly path: string;
  readonly content: Uint8Array;
}

export interface SandboxResult {
  /** The code ran to its end, or exited with 0. */
  readonly ok: boolean;
  readonly stdout: string;
  /** Ends with the traceback, or with why the run was stopped. */
  readonly stderr: string;
  /** What the code left in `/scratch`, its working directory, sorted by path. */
  readonly files?: readonly SandboxFile[] | undefined;
  /** Some of `stdout` or `stderr` was dropped. */
  readonly truncated?: boolean | undefined;
  /** The cap that ended the run, or `crash` if the interpreter died. */
  readonly stopped?: 'time' | 'memory' | 'files' | 'crash' | undefined;
}

/** Runs Python that nobody has vouched for. Implement it to use a container in place of `pythonSandbox`. */
export interface Sandbox {
  /** A failure of the code is a result. It rejects only when it is aborted or the sandbox itself fails. */
  run(code: string, options?: SandboxRunOptions): Promise<SandboxResult>;
  close(): Promise<void>;
}

export interface PythonSandboxOptions {
  /** For one run, without start-up or the wait for its turn. Default 30,000. */
  readonly timeoutMs?: number | undefined;
  /** Python's heap, from 64 MiB to 4 GiB. Default 512 MiB. */
  readonly memoryBytes?: number | undefined;
  /** What is kept of each of `stdout` and `stderr`. Default 64 KiB. */
  readonly outputBytes?: number | undefined;
  /** `/scratch` and `/tmp` together. Default 16 MiB. */
  readonly scratchBytes?: number | undefined;
  /** The interpreter is let go after this long without a run. Default 600,000. */
  readonly idleMs?: number | undefined;
  /** `auto`, the default, uses one where the system allows it. `require` refuses to run without. */
  readonly networkNamespace?: 'auto' | 'require' | 'off' | undefined;
  /** The folder of the pyodide package, for a bundled host in which it cannot be resolved. */
  readonly pyodideFolder?: string | undefined;
}

export type SandboxSettings = {
  readonly [Name in Exclude<keyof PythonSandboxOptions, 'pyodideFolder'>]-?: NonNullable<
    PythonSandboxOptions[Name]
  >;
} & Pick<PythonSandboxOptions, 'pyodideFolder'>;
