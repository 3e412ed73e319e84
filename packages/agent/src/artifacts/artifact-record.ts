import type { Artifact } from './artifact-types.ts';
import type { GateResult } from './ports.ts';

export interface StoredFile {
  readonly hash: string;
  readonly mode?: number | undefined;
}

/** A side without a file is absent. */
export interface Change<File> {
  readonly path: string;
  readonly before?: File | undefined;
  readonly after?: File | undefined;
}

export interface ArtifactRecord extends Omit<Artifact, 'createdAt' | 'files' | 'test'> {
  readonly at: number;
  /** The hash of what `read` gives. */
  readonly content: string;
  readonly changes: readonly Change<StoredFile>[];
  readonly isString?: boolean | undefined;
  readonly test?: (GateResult & { readonly at: number }) | undefined;
  /** The status that files are being written for. */
  readonly pending?: 'applied' | 'undone' | undefined;
  /** Those that applying it created. */
  readonly folders?: readonly string[] | undefined;
}

export type Draft = Omit<ArtifactRecord, 'id' | 'version' | 'status' | 'at'>;

export function toArtifact(record: ArtifactRecord): Artifact {
  const { id, name, version, kind, status, bytes, isText, provenance, changes } = record;
  const files = changes.map(({ path }) => path);
  const artifact = { id, name, version, kind, status, createdAt: new Date(record.at), bytes, isText, files };
  const described = provenance ? { ...artifact, provenance } : artifact;
  if (!record.test) return described;
  const { at, ...result } = record.test;
  return { ...described, test: { ...result, testedAt: new Date(at) } };
}
