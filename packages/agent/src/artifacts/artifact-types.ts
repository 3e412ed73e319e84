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

/** One version of a file or a patch. */
export interface Artifact {
  readonly id: string;
  readonly name: string;
  /** From 1, among the artifacts of this name. */
  readonly version: number;
  readonly kind: 'file' | 'patch';
  readonly status: 'proposed' | 'applied' | 'rejected' | 'undone';
  readonly createdAt: Date;
  /** Absent for one that the host saved without it. */
  readonly provenance?: Provenance | undefined;
}
