import type { ErrorCode, ToolCall } from '@tierline/core';
import type { Artifact } from '../artifacts/artifact-types.ts';

/** Checked before each model call, except that time also stops whatever is running. */
export interface RunLimits {
  /** Model calls. Default 50. */
  readonly steps?: number | undefined;
  /** Working time, without the waits for approval. */
  readonly timeMs?: number | undefined;
  /** In US dollars. */
  readonly cost?: number | undefined;
}

/**
 * A plan is `truncated` when the model reached its output limit before the end. `retry` means that the same call was
 * begun before, and nobody knows whether it took effect.
 */
export type Approval = {
  readonly id: string;
  readonly runId: string;
} & (
  | { readonly kind: 'plan'; readonly plan: string; readonly truncated?: boolean }
  | { readonly kind: 'tool' | 'retry'; readonly call: ToolCall }
);

/** `interrupted`: its process ended while it ran. That, `failed` and `limited` can be resumed. */
export type RunStatus = 'running' | 'waiting' | 'interrupted' | 'failed' | 'limited' | 'cancelled' | 'done';

/** A prompt, and the work on it. A task is a run that has its plan approved first. */
export interface RunInfo {
  /** Counts from `'1'` in each session. */
  readonly id: string;
  readonly kind: 'chat' | 'task';
  readonly status: RunStatus;
  readonly phase: 'planning' | 'executing';
  /** The item that it began with. */
  readonly promptId: string | undefined;
  /** The model's latest answer, which may be partial. */
  readonly answerId: string | undefined;
  readonly steps: number;
  /** In US dollars, of the calls that have a known price. */
  readonly cost: number;
  readonly timeMs: number;
  readonly createdAt: Date;
  /** What it is waiting for. */
  readonly approvals: readonly Approval[];
  /** The one that it has reached. */
  readonly limit?: keyof RunLimits;
  readonly error?: { readonly code: ErrorCode; readonly message: string };
}

export type AgentFrame =
  /** The first frame, also after a decision or a resume. */
  | { readonly type: 'start'; readonly run: RunInfo }
  | { readonly type: 'text'; readonly text: string }
  /** The router goes on to another model. Clear the text since the last frame of another type. */
  | { readonly type: 'fallback'; readonly model: string; readonly message: string }
  | {
      readonly type: 'tool';
      /** The same in each frame of one call. */
      readonly key: string;
      readonly name: string;
      readonly stage: 'started' | 'progress' | 'done' | 'failed';
      readonly message: string;
      /** From 0 to 1. */
      readonly progress: number;
    }
  | { readonly type: 'approval'; readonly approval: Approval }
  | { readonly type: 'artifact'; readonly artifact: Artifact }
  /** The last frame. The run has ended, or is waiting. `text` is its latest answer, unless that calls tools. */
  | { readonly type: 'done'; readonly run: RunInfo; readonly text: string };

/** A run at work. It goes on whether or not its frames are read, by one reader. */
export interface Run extends AsyncIterable<AgentFrame> {
  readonly id: string;
  /** What the `done` frame holds. It never rejects: a failure is the run's `status` and `error`. */
  readonly done: Promise<RunInfo & { readonly text: string }>;
  cancel(): Promise<RunInfo>;
}
