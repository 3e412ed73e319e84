/** Names one stored session. A key that belongs to another owner names nothing. */
export interface SessionRef {
  readonly owner: string;
  readonly key: string;
}

/** The part of a session that each commit replaces. */
export interface SessionHeader {
  readonly project: string;
  /** Milliseconds since the epoch. For listing and retention, never for ordering records. */
  readonly updatedAt: number;
  /** Opaque to the store. */
  readonly state: string;
}

/** `owner`, `agent` and `name` together are unique, and so is `key`. */
export interface NewSession extends SessionRef, SessionHeader {
  readonly agent: string;
  readonly name: string;
}

export interface StoredSession extends NewSession {
  /** Starts at 0, and rises by one with each commit. */
  readonly version: number;
}

export interface StoredRecord {
  /** The record's position in its stream, from 1. */
  readonly seq: number;
  /** Opaque to the store. */
  readonly payload: string;
}

export interface NewRecord extends StoredRecord {
  /** A session has several append-only streams, each numbered on its own. */
  readonly stream: string;
  /** An opaque key for `find`. Several records may share one. */
  readonly tag?: string;
  /**
   * For each passage, its distinct terms: opaque, non-empty strings that are compared exactly.
   * A passage is named by its posting, `seq * 1024 + passage`, with passages counted from 0.
   * A commit is rejected if a record has over 1,024 of them, or has any and a `seq` of 2^26 or more.
   */
  readonly passages?: readonly (readonly string[])[];
}

export interface RecordRef {
  readonly stream: string;
  readonly seq: number;
}

/** The embedding of one passage. */
export interface NewVector {
  readonly stream: string;
  readonly posting: number;
  readonly vector: Float32Array;
}

export interface VectorMatch {
  readonly posting: number;
  /** As `cosineSimilarity` gives it, from -1 to 1. */
  readonly similarity: number;
}

export interface SessionFilter {
  readonly owner: string;
  /** Default: every project. */
  readonly project?: string | undefined;
  readonly limit: number;
  /**
   * Only what is listed after a session with this time and key. When the owner has no session with that key,
   * all sessions of that very time count as after it.
   */
  readonly after?: { readonly updatedAt: number; readonly key: string } | undefined;
}

/** Records of one stream. Both ends are included, and need not exist. */
export interface RecordRange {
  readonly stream: string;
  readonly from: number;
  readonly to: number;
}

/** A running total. It belongs to an owner, and outlives the sessions that added to it. */
export interface Tally {
  readonly scope: string;
  readonly name: string;
  readonly amount: number;
}

export interface Commit extends SessionHeader {
  /** The version that the writer read. Winning this comparison is what grants the records their numbers. */
  readonly expectedVersion: number;
  /** Applied first. These records go, with their terms and any vectors at their postings, and their numbers are free. */
  readonly remove?: readonly RecordRange[];
  readonly records: readonly NewRecord[];
  /** Applied after `records`. New payloads; tags, terms and vectors stay. Unknown records are ignored. */
  readonly rewrite?: readonly (RecordRef & StoredRecord)[];
  /** Added to the owner's totals. No two have the same scope and name. */
  readonly tallies?: readonly Tally[];
  /** First removes the vectors of all the session's streams. */
  readonly dropVectors?: boolean;
  /** Each replaces any at its posting, an earlier one of this commit too. One that is all zeros, or holds NaN or an infinity, is never found. */
  readonly vectors?: readonly NewVector[];
  /** Applied last. These records leave the index and lose their vectors, but stay readable. Unknown ones are ignored. */
  readonly unindex?: readonly RecordRef[];
}

/** One step of a batch. */
export type SessionChange =
  | { readonly kind: 'create'; readonly session: Omit<NewSession, 'owner'> }
  | {
      readonly kind: 'commit';
      readonly key: string;
      readonly commit: Commit;
      /** The session keeps its key and its records, and its old name is free. */
      readonly rename?: Pick<NewSession, 'agent' | 'name'> | undefined;
    }
  | { readonly kind: 'delete'; readonly key: string; readonly expectedVersion: number };

/** A Tierline that has written to the store, and has not been closed. */
export interface StoredWriter {
  readonly seenAt: number;
  /** Only where the store can tell for certain whether the process or tab that last touched it still runs. */
  readonly isAlive?: boolean | undefined;
}

/** First and last sequence number, both included. */
export type SeqRange = readonly [from: number, to: number];

/**
 * Where sessions live. A store knows nothing about messages: it keeps opaque strings in order.
 * Every string that core passes is well-formed Unicode without NUL.
 * Failures are `TierlineError`s with a `store_*` code, or `closed` after `close`.
 */
export interface Store {
  /** Gives the session with this owner, agent and name, first creating it from `session` if there is none. */
  openSession(session: NewSession): Promise<StoredSession>;
  /** Without `owner`, finds the session whoever owns it. */
  getSession(ref: { readonly key: string; readonly owner?: string }): Promise<StoredSession | undefined>;
  /** The session with this owner, agent and name. It creates none. */
  findSession(name: Pick<NewSession, 'owner' | 'agent' | 'name'>): Promise<StoredSession | undefined>;
  /** Each owner that has a session, once, in any order. */
  owners(): Promise<string[]>;
  /** An owner's sessions, most recently updated first, and then most recently created first. */
  listSessions(filter: SessionFilter): Promise<StoredSession[]>;
  /**
   * Writes all of the commit or nothing, and resolves once they are durable.
   * Resolves to false when the version has moved on or the session is gone. Rejects a number already taken.
   */
  commit(ref: SessionRef, commit: Commit): Promise<boolean>;
  /**
   * Makes all of the changes to an owner's sessions, in order, or none. Resolves to false when a version has moved
   * on, a session is gone, or a name or key is taken. Rejects as `commit` does.
   */
  batch(owner: string, changes: readonly SessionChange[]): Promise<boolean>;
  /** The records that exist in these ranges, by `seq`. The ranges ascend and do not overlap. */
  read(ref: SessionRef, stream: string, ranges: readonly SeqRange[]): Promise<StoredRecord[]>;
  /** The records that carry one of these tags, by `seq`. */
  find(ref: SessionRef, stream: string, tags: readonly string[]): Promise<StoredRecord[]>;
  /**
   * For each group, the highest `limit` postings that hold all its terms, descending. An empty group has none.
   * With `through`, here and in `nearest`, only the postings of records up to that `seq` count.
   */
  postings(
    ref: SessionRef,
    stream: string,
    groups: readonly (readonly string[])[],
    limit: number,
    through?: number,
  ): Promise<number[][]>;
  /** The most similar vectors of the same length: best first, and of equals the higher posting first. A zero or non-finite vector has none. */
  nearest(
    ref: SessionRef,
    stream: string,
    vector: Float32Array,
    limit: number,
    through?: number,
  ): Promise<VectorMatch[]>;
  /** An owner's totals in these scopes, or in all, in any order. */
  tallies(owner: string, scopes?: readonly string[]): Promise<Tally[]>;
  /** Removes the session with its records, index entries and vectors. Does nothing when there is no such session. */
  deleteSession(ref: SessionRef): Promise<void>;
  /** Wipes what is left of removed and rewritten records, states, terms and vectors in the store's files. It may be slow. */
  purge(): Promise<void>;
  /** Notes that a writer is at work in this process, and forgets those last seen over 30 days before `at`. */
  touchWriter(id: string, at: number): Promise<void>;
  getWriter(id: string): Promise<StoredWriter | undefined>;
  removeWriter(id: string): Promise<void>;
  /**
   * Calls `listener` soon after a session is changed or deleted, through this store or another on the same data:
   * with that session, or with nothing when it cannot tell which. Needless calls are allowed. It keeps no process
   * alive, and ends with `close` or the function that it gives.
   */
  watch(listener: (ref?: SessionRef) => void): () => void;
  /** Safe to call twice. */
  close(): Promise<void>;
}
