export interface RegistryEntry {
  readonly key: string;
  readonly value: string;
}

/** One owner's entries of one kind. */
export interface RegistrySpace {
  readonly owner: string;
  readonly space: string;
}

/** Keys are ASCII, and compare by code. `from` is included, and `below` is not. */
export interface KeyRange {
  readonly from?: string | undefined;
  readonly below?: string | undefined;
}

/**
 * What the nodes of a server share beside sessions: who may see what, who did what, and how often.
 * It never holds message content. Failures are as a store's, and it closes with its store.
 */
export interface Registry {
  /** Sets these entries together. A `value` of undefined removes one. */
  put(
    space: RegistrySpace,
    entries: readonly { readonly key: string; readonly value: string | undefined }[],
  ): Promise<void>;
  /** In order of key. */
  list(
    space: RegistrySpace,
    range: KeyRange & { readonly limit: number; readonly descending?: boolean | undefined },
  ): Promise<RegistryEntry[]>;
  remove(space: RegistrySpace, range: KeyRange): Promise<void>;
  /** Adds one to a counter and gives its value, atomically. A higher `window` starts it again; a lower one counts toward the current. */
  count(space: RegistrySpace, window: number): Promise<number>;
  /** Sends at most 4,000 bytes to the subscribers of every node, this one included. A message may be lost. */
  publish(message: string): Promise<void>;
  subscribe(listener: (message: string) => void): () => void;
}
