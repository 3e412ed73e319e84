import type {
  AgentFrame,
  Artifact,
  ArtifactListOptions,
  Artifacts,
  Prompt,
  RunInfo,
  RunOptions,
  SavedTools,
} from '@tierline/agent';
import type { Answer, ErrorCode } from '@tierline/core';

/** `gap` takes the place of frames that this client was too slow for. */
export type RunFrame = AgentFrame | { readonly type: 'gap' };

export interface FollowOptions {
  /** With it, the call resolves when the run ends or waits. Without it, the call resolves at once. */
  readonly onFrame?: ((frame: RunFrame) => void) | undefined;
  /** Ends the request, and not the run. */
  readonly signal?: AbortSignal | undefined;
}

type Starting = RunOptions & FollowOptions;

/** A session's chats and tasks, run by the server's model and tools. */
export interface RemoteRuns {
  start(prompt: Prompt, options?: Starting): Promise<RunInfo>;
  /** Plans first, and waits for the plan to be approved. */
  task(prompt: Prompt, options?: Starting): Promise<RunInfo>;
  /** Answers a user's message again, on a new branch. Default: the latest. */
  regenerate(options?: Starting & { readonly itemId?: string | undefined }): Promise<RunInfo>;
  /** `plan` takes the place of the model's. Only the owner may approve a tool's call. */
  approve(
    approvalId: string,
    options?: FollowOptions & { readonly plan?: string | undefined },
  ): Promise<RunInfo>;
  reject(
    approvalId: string,
    options?: FollowOptions & { readonly reason?: string | undefined },
  ): Promise<RunInfo>;
  /** Throws `conflict` unless the latest run is interrupted, failed or limited. */
  resume(options?: FollowOptions & Pick<RunOptions, 'limits'>): Promise<RunInfo>;
  /** Ends the latest run, and any parallel ask. Undefined when there has been no run. */
  cancel(): Promise<RunInfo | undefined>;
  /** Default: the latest, or undefined. */
  get(runId?: string): Promise<RunInfo | undefined>;
  /** The newest first. */
  list(): AsyncIterable<RunInfo>;
}

export type RemoteAnswer = Omit<Answer, 'calls' | 'pack'>;

export interface RemoteFailure {
  readonly model: string;
  readonly code: ErrorCode;
  readonly message: string;
  readonly partialId?: string;
}

export interface AskAllOptions extends Pick<RunOptions, 'routing'>, Pick<FollowOptions, 'signal'> {
  /** Without it, the models answer the conversation as it stands. */
  readonly prompt?: Prompt | undefined;
  readonly onText?: ((text: string, model: string) => void) | undefined;
  readonly onFailure?: ((failure: RemoteFailure) => void) | undefined;
}

export interface RemoteAnswers {
  readonly answers: readonly RemoteAnswer[];
  readonly failures: readonly RemoteFailure[];
}

export interface RemoteConsensus extends RemoteAnswers {
  readonly winner: RemoteAnswer;
  readonly method: 'vote' | 'judge';
  /** The ids of the winner's item, and of those that say the same. */
  readonly agreeing: readonly string[];
  readonly tied: boolean;
  readonly reason?: string;
  readonly judgeFailure?: RemoteFailure;
  readonly judgeCost?: number;
}

export interface RemoteAsks {
  /** Asks the models of the server's router at once. The branch goes on from an answer after `choose`. */
  askAll(options?: AskAllOptions): Promise<RemoteAnswers>;
  /** `askAll`, then the server's judge or a vote. Unless `sibling`, the branch goes on from the winner. */
  consensus(options?: AskAllOptions & { readonly sibling?: boolean | undefined }): Promise<RemoteConsensus>;
}

export interface RemoteArtifacts
  extends Pick<Artifacts, 'get' | 'versions' | 'diff' | 'test' | 'apply' | 'reject' | 'undo'> {
  /** The newest first. */
  list(options?: Omit<ArtifactListOptions, 'cursor'>): AsyncIterable<Artifact>;
  /** A file's bytes, or those of a patch as a unified diff. */
  read(id: string): Promise<Uint8Array>;
}

export type RemoteSavedTools = Pick<SavedTools, 'list' | 'get' | 'versions' | 'remove'>;
