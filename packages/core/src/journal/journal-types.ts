export interface JournalEntry<Value = unknown> {
  readonly key: string;
  readonly value: Value;
  /** Rises with every write to the journal. */
  readonly version: number;
  readonly updatedAt: Date;
  /** Written with `hold` by a Tierline that still lives: this one, or another. */
  readonly held?: 'here' | 'elsewhere';
}

export interface JournalWrite {
  readonly key: string;
  /** Any JSON. Undefined removes the entry. */
  readonly value: unknown;
  /** Throws `conflict` unless the entry has this version. 0 stands for no entry. */
  readonly ifVersion?: number | undefined;
  /** Marks the entry as `held` until it is next written, or this Tierline closes or dies. */
  readonly hold?: boolean | undefined;
  /** An item of this session whose content it repeats. Erasing that item removes the entry. */
  readonly itemId?: string | undefined;
}

/** A program's own state, stored with the log and never shown to a model. A fork starts with none. */
export interface Journal {
  get<Value = unknown>(key: string): Promise<JournalEntry<Value> | undefined>;
  /** In the order of the keys, as of one moment. */
  getAll<Value = unknown>(keys: readonly string[]): Promise<(JournalEntry<Value> | undefined)[]>;
  /** Writes all or none, and resolves to the new versions, with 0 for a removal. */
  write(writes: readonly JournalWrite[]): Promise<number[]>;
}
