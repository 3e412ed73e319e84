import type { ChatModel, ErrorCode, Session, Tierline } from '@tierline/core';
import type { Asker } from '../agent-types.ts';

/** Strings, or any JSON. */
export type BulkRecords = Iterable<unknown> | AsyncIterable<unknown>;

/** What `runBulk` and `bulkTool` share. */
export interface BulkSettings {
  readonly model: ChatModel | Asker;
  /** The most input tokens in a request. Default: the session's, at most 32,000. */
  readonly budget?: number | undefined;
  /** For each answer. Default: a quarter of the budget, at most 4,096. */
  readonly maxOutputTokens?: number | undefined;
  /** The most requests at once. Default 4. */
  readonly concurrency?: number | undefined;
  /** `false` makes only the answers searchable, and not the records. */
  readonly keepRecords?: boolean | undefined;
  /** Keeps every request for `tierline.replay`, also after the session is deleted. Default false. */
  readonly keepPacks?: boolean | undefined;
}

export interface BulkOptions extends BulkSettings {
  readonly tierline: Tierline;
  readonly session: Session;
  /** Names the job within its session. The same id goes on with the same job. */
  readonly id: string;
  /** Every run of a job must give the same ones, from the first. */
  readonly records: BulkRecords;
  readonly instruction: string;
  /** `false` leaves the digest out of the conversation. */
  readonly log?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface BulkError {
  readonly code: ErrorCode;
  readonly message: string;
}

/** Batches and records count from 1. */
export interface BulkBatch {
  readonly batch: number;
  readonly first: number;
  readonly last: number;
}

export interface BulkFailure extends BulkBatch {
  readonly error: BulkError;
}

export interface BulkResult {
  /** `partial` has a result without the batches that failed. Only that and `done` have `text` and `digest`. */
  readonly status: 'done' | 'partial' | 'failed' | 'limited' | 'cancelled';
  /** The answers, reduced to one. */
  readonly text: string;
  /** `text` quoted as data, with what it leaves out. */
  readonly digest: string;
  /** The digest in the log. */
  readonly itemId: string | undefined;
  /** Those that are answered or have failed, also in earlier runs. */
  readonly records: number;
  readonly batches: number;
  readonly failedRecords: number;
  /** The first 100. */
  readonly failures: readonly BulkFailure[];
  /** An answer stopped at its output limit, or was cut to fit. */
  readonly truncated: boolean;
  /** Of this run, in US dollars. */
  readonly cost: number;
  /** Why it ended without a result. */
  readonly error?: BulkError;
}

interface Answered {
  readonly text: string;
  readonly truncated: boolean;
  /** Its requests: one, unless the model took less than expected. Empty without `keepPacks`. */
  readonly packIds: readonly string[];
  /** An earlier run had done it. */
  readonly reused: boolean;
}

interface Progress {
  /** How many records are answered or have failed. */
  readonly records: number;
  /** Known for an array. */
  readonly total: number | undefined;
}

export type BulkFrame =
  | ({ readonly type: 'batch' } & BulkBatch & Answered & Progress)
  | ({ readonly type: 'failure' } & BulkFailure & Progress)
  /** Level 1 combines the batches' answers, level 2 those of level 1, and so on. */
  | ({ readonly type: 'reduce'; readonly level: number } & Answered)
  | { readonly type: 'done'; readonly result: BulkResult };

/** A job at work. It needs no reader, but waits for one that has begun and falls behind. */
export interface BulkJob extends AsyncIterable<BulkFrame> {
  readonly id: string;
  /** What the `done` frame holds. It never rejects. */
  readonly done: Promise<BulkResult>;
  cancel(): Promise<BulkResult>;
}
