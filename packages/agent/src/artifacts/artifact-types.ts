import type { Gate, GateResult, Workspace } from './ports.ts';

/** Where something came from. `tierline.replay(packId, { owner })` gives the exact request. */
export interface Provenance {
  readonly sessionId: string;
  readonly agent: string;
  /** The run or task, within that session. */
  readonly runId: string;
  readonly packId: string;
  /** The answer that made the call. */
  readonly itemId: string;
  readonly model: string;
}

export type ArtifactStatus = 'proposed' | 'applied' | 'rejected' | 'undone';

export interface TestResult extends GateResult {
  readonly testedAt: Date;
}

/** One version of a file or a patch. */
export interface Artifact {
  readonly id: string;
  readonly name: string;
  /** From 1, among the artifacts of this name. */
  readonly version: number;
  readonly kind: 'file' | 'patch';
  readonly status: ArtifactStatus;
  readonly createdAt: Date;
  readonly bytes: number;
  /** Its content is UTF-8 without a NUL. */
  readonly isText: boolean;
  /** The paths that applying it writes or removes. */
  readonly files: readonly string[];
  /** The gate's latest verdict. `apply` never relies on it. */
  readonly test?: TestResult | undefined;
  /** Absent for one that the host saved without it. */
  readonly provenance?: Provenance | undefined;
}

interface NewArtifact {
  /** A relative path. Using a name again makes its next version. */
  readonly name: string;
  readonly provenance?: Provenance | undefined;
  /** A second call with this key stores nothing, and gives the first one's artifact. */
  readonly key?: string | undefined;
}

export interface NewFileArtifact extends NewArtifact {
  readonly content: string | Uint8Array;
}

/** A replacement of text that occurs exactly once, a whole file, or a removal. */
export type Edit =
  | { readonly path: string; readonly oldText: string; readonly newText: string }
  | { readonly path: string; readonly content: string }
  | { readonly path: string; readonly delete: true };

/** With both `patch` and `edits`, the edits come second. */
export interface NewPatch extends NewArtifact {
  /** A unified diff. */
  readonly patch?: string | undefined;
  readonly edits?: readonly Edit[] | undefined;
}

export interface ArtifactListOptions {
  readonly sessionId?: string | undefined;
  readonly runId?: string | undefined;
  readonly status?: ArtifactStatus | undefined;
  /** Default 50, at most 500. */
  readonly limit?: number | undefined;
  /** From the page before, with the same filters. */
  readonly cursor?: string | undefined;
}

export interface ArtifactPage {
  readonly artifacts: Artifact[];
  /** Absent when there are no more. */
  readonly cursor?: string | undefined;
}

export interface ArtifactsOptions {
  readonly workspace?: Workspace | undefined;
  readonly gate?: Gate | undefined;
}

export interface ApplyOptions {
  /** Stops the wait for the workspace, and the gate. Writing, once begun, is finished. */
  readonly signal?: AbortSignal | undefined;
}

/** A project's artifacts. Each call that takes an id throws `not_found` for an unknown one. */
export interface Artifacts {
  /** Stores a file. The workspace is not changed. */
  save(file: NewFileArtifact): Promise<Artifact>;
  /** Stores a patch that fits the workspace now, and changes no file. Throws `patch_failed` or `outside_workspace`. */
  propose(patch: NewPatch): Promise<Artifact>;
  get(id: string): Promise<Artifact>;
  /** A file as it was saved, string or bytes, or a patch as a unified diff. */
  read(id: string): Promise<string | Uint8Array>;
  /** Newest first. */
  list(options?: ArtifactListOptions): Promise<ArtifactPage>;
  /** Oldest first, and empty for an unknown name. */
  versions(name: string): Promise<Artifact[]>;
  /** What applying it changes, as a unified diff. */
  diff(id: string): Promise<string>;
  /** Runs the gate, and gives the artifact with the verdict as `test`. A failure is not thrown. */
  test(id: string, options?: ApplyOptions): Promise<Artifact>;
  /** Runs the gate, then writes all files or none. A repeat does nothing. Throws `gate_failed` or `conflict`. */
  apply(id: string, options?: ApplyOptions): Promise<Artifact>;
  /** For good. Throws `conflict` for an applied one. */
  reject(id: string): Promise<Artifact>;
  /** Puts back all files or none. A repeat does nothing. Throws `conflict` if one has changed since. */
  undo(id: string, options?: ApplyOptions): Promise<Artifact>;
}
