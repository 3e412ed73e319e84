/** One entry in a session's history of compactions. */
export interface Compaction {
  /** Also the id of its summary in a pack. */
  readonly id: string;
  readonly createdAt: Date;
  /** `threshold`: the prompt passed the trigger. `budget`: it no longer fitted. `manual`: a call. `task`: it came from another session. */
  readonly trigger: 'threshold' | 'budget' | 'manual' | 'task';
  /** It was a flash save, and kept only HOT items. */
  readonly flash: boolean;
  /** Who wrote the summary. */
  readonly method: 'rules' | 'model';
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** Includes the summarizer's time in the background. */
  readonly durationMs: number;
  readonly summary: string;
  /** The paths, ids and names that have left the prompt. */
  readonly ledger: string;
  /** The summary covers the branch up to the item with this `seq`. */
  readonly throughSeq: number;
}

export type CompactResult =
  | { readonly outcome: 'compacted'; readonly compaction: Compaction }
  /** The summarizer was called too recently. */
  | { readonly outcome: 'cooldown'; readonly retryAfterMs: number }
  /** It was asked for with `background`. */
  | { readonly outcome: 'queued' }
  /** Compacting would not make the prompt smaller. */
  | { readonly outcome: 'unchanged' };

export interface CompactionStatus {
  /** `queued`: it waits for a worker. `ready`: a model's summary waits for the next user turn. */
  readonly state: 'idle' | 'queued' | 'running' | 'ready';
  /** How long until the summarizer may be called again. */
  readonly cooldownMs: number;
  /** The one in effect. */
  readonly current: Compaction | undefined;
}
