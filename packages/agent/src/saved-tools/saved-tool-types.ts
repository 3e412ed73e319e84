import type { Provenance } from '../artifacts/artifact-types.ts';
import type { Sandbox } from '../python/sandbox-types.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

/** One version of a project's tool. */
export interface SavedTool {
  readonly name: string;
  /** From 1. A number is never used twice, even after `remove`. */
  readonly version: number;
  readonly description: string;
  /** A Python script that reads the dict `args`, and prints its answer. */
  readonly code: string;
  /** The JSON Schema of `args`. */
  readonly inputSchema: JsonObject;
  readonly createdAt: Date;
  /** Calls of this version whose code ran, and those of them that failed. */
  readonly uses: number;
  readonly failures: number;
  /** Absent for one that the host saved without it. */
  readonly provenance?: Provenance | undefined;
}

export interface NewSavedTool {
  /** Up to 64 letters, digits, `_` and `-`. Using a name again makes its next version. */
  readonly name: string;
  readonly description: string;
  readonly code: string;
  /** Default: any object. */
  readonly inputSchema?: JsonObject | undefined;
  /** The arguments of the trial run. Default `{}`. */
  readonly example?: JsonObject | undefined;
  readonly provenance?: Provenance | undefined;
  /** A second call with this key stores nothing, and gives the first one's version. */
  readonly key?: string | undefined;
}

export interface SavedToolsOptions {
  /** With one, `save` first runs the code on its example, and throws `sandbox_failed` unless that works. */
  readonly sandbox?: Sandbox | undefined;
}

export interface SavedTools {
  /** The latest version of each, by name. */
  list(): Promise<SavedTool[]>;
  /** The best matches for any string, up to 5. */
  find(query: string): Promise<SavedTool[]>;
  /** Default: the latest. Throws `not_found`. */
  get(name: string, version?: number): Promise<SavedTool>;
  /** Oldest first, and empty for an unknown name. */
  versions(name: string): Promise<SavedTool[]>;
  save(tool: NewSavedTool): Promise<SavedTool>;
  /** Removes all versions. Resolves to whether there were any. */
  remove(name: string): Promise<boolean>;
}
