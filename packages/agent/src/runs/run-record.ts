import type { ErrorCode } from '@tierline/core';
import type { Prompt, RunOptions } from '../agent-types.ts';
import type { RunInfo, RunLimits, RunStatus } from './run-types.ts';

// What a session's journal holds of its runs. Messages and calls stay in the log, and are only pointed to.

/** The number of runs. */
export const COUNT_KEY = 'runs';
export const runKey = (id: string): string => `run/${id}`;
/** Asks the process that holds the run to cancel it. */
export const cancelKey = (id: string): string => `cancel/${id}`;

export interface CallResult {
  readonly content: string;
  readonly isError?: true | undefined;
}

export interface CallState {
  /** The approval that it is waiting for. */
  gate?: { readonly id: string; readonly kind: 'tool' | 'retry' } | undefined;
  approved?: true | undefined;
  /** Stored before a tool with an effect runs. Without a result, its outcome is unknown. */
  started?: true | undefined;
  /** Until the round's results are logged together. */
  result?: CallResult | undefined;
}

export type CallRef = readonly [itemId: string, index: number];

export interface RunRecord {
  readonly id: string;
  readonly kind: RunInfo['kind'];
  readonly createdAt: number;
  readonly routing?: RunOptions['routing'];
  limits: RunLimits;
  status: Exclude<RunStatus, 'interrupted'>;
  phase: RunInfo['phase'];
  steps: number;
  cost: number;
  timeMs: number;
  promptId?: string | undefined;
  answerId?: string | undefined;
  /** The last user message or whole answer that the run has taken account of. */
  tipId?: string | undefined;
  /** A user message that may not be logged yet. */
  say?: { readonly content: Prompt; readonly key: string } | undefined;
  /** One for each call of the tip. */
  round?: CallState[] | undefined;
  /** The id of the approval for the plan, which is the tip. */
  planGate?: string | undefined;
  /** The user messages that asked for a plan. */
  planningIds?: readonly string[] | undefined;
  /** Calls whose outcome is unknown, also of earlier runs. */
  unsettled?: readonly CallRef[] | undefined;
  limit?: keyof RunLimits | undefined;
  error?: { readonly code: ErrorCode; readonly message: string } | undefined;
}

/** Never made twice, so a decision cannot reach other arguments, a later attempt or another session. */
export function uniqueId({ id }: Pick<RunRecord, 'id'>): string {
  const random = Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36));
  return `${id}-${random.join('')}`;
}

/** The newest first. */
export function idsBefore(before: number, limit: number): string[] {
  return Array.from({ length: Math.min(limit, before - 1) }, (_, index) => String(before - 1 - index));
}
