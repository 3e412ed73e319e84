export interface WorkspaceFile {
  readonly content: Uint8Array;
  /** Permission bits, such as `0o755`, where the workspace has them. */
  readonly mode?: number | undefined;
}

export interface WorkspaceEntry {
  readonly name: string;
  /** `other` is a link or a device, which is never read. */
  readonly type: 'file' | 'folder' | 'other';
}

/**
 * The files that artifacts are applied to. Paths are relative, with `/`, and never hold `..`. A workspace that has
 * links must itself refuse to follow them.
 */
export interface Workspace {
  /** The folder on disk, if it is one. `commandGate` copies it. */
  readonly root?: string | undefined;
  /** Undefined if there is nothing at the path. */
  read(path: string): Promise<WorkspaceFile | undefined>;
  /** `''` is the root. Undefined if there is no such folder. */
  list(folder: string): Promise<WorkspaceEntry[] | undefined>;
  /** Replaces a file in one step, or creates it with its folders. */
  write(path: string, file: WorkspaceFile): Promise<void>;
  /** Removes a file or an empty folder, if it is there. */
  remove(path: string): Promise<void>;
  /** Runs `work` while nobody else does, in any process. A holder that dies must lose the lock. */
  lock<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}

export interface GateInput {
  /** As it is without the changes. The gate must not write to it. */
  readonly workspace: Workspace;
  /** Without `file`, the path is removed. */
  readonly changes: readonly { readonly path: string; readonly file: WorkspaceFile | undefined }[];
  readonly signal?: AbortSignal | undefined;
}

export interface GateResult {
  readonly ok: boolean;
  readonly output: string;
  readonly exitCode?: number | undefined;
  readonly timedOut?: boolean | undefined;
}

/** Tests a copy of the workspace that has the changes. */
export interface Gate {
  run(input: GateInput): Promise<GateResult>;
}
