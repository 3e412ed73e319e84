import type { AgentFrame, Approval, Artifact, Prompt, RunInfo, RunOptions } from '@tierline/agent';
import type {
  Checkpoint,
  CommandResult,
  Compaction,
  CompactOptions,
  CompactResult,
  ContextItem,
  Costs,
  Explanation,
  FlashSave,
  Pack,
  PackDiff,
  Recovery,
  Restored,
  ResumeOptions,
  SessionInfo,
  SessionListOptions,
  SessionOptions,
  SessionPart,
  Status,
} from '@tierline/core';
import type { Source } from '../sources/source.ts';

/** Every hook that reads has these. Its functions keep their identity, and one that fails rejects. */
export interface Loading {
  /** Until the first result or error. A later read keeps what is shown until it has its own. */
  readonly isLoading: boolean;
  /** Why the last read failed. */
  readonly error: Error | undefined;
  reload(): void;
}

/** `useContextWindow()` */
export interface ContextWindowState extends Loading {
  readonly status: Status | undefined;
}

/** `useContextStats()` */
export interface ContextStatsState extends Loading {
  readonly info: SessionInfo | undefined;
  readonly tiers: Status['tiers'] | undefined;
  readonly buckets: Status['buckets'] | undefined;
  readonly costs: Costs | undefined;
  /** Of all input tokens so far, from 0 to 1. Undefined before the first reply. */
  readonly cachedShare: number | undefined;
}

/** `useContextItems()` */
export interface ContextItemsState extends Loading {
  /** The end of the branch, oldest first. An item keeps its identity until it changes. */
  readonly items: readonly ContextItem[];
  readonly hasOlder: boolean;
  loadOlder(): Promise<void>;
  pin(itemId: string): Promise<void>;
  unpin(itemId: string): Promise<void>;
}

export interface UseContextPackOptions {
  /** A stored pack. Default: a preview of the next one, which follows the session. */
  readonly packId?: string | undefined;
  /** What the user is typing, for the preview. */
  readonly draft?: string | undefined;
  /** How long the draft must rest before it is previewed. Default 250. */
  readonly debounceMs?: number | undefined;
}

/** `useContextPack(options?)` */
export interface ContextPackState extends Loading {
  readonly pack: Pack | undefined;
  /** The items of the pack that only the draft brings in. */
  readonly recalledIds: ReadonlySet<string>;
  /** The items of the pack that are pinned now. */
  readonly pinnedIds: ReadonlySet<string>;
  /** Why an item is in this pack, or is not. */
  explain(itemId: string): Promise<Explanation>;
}

/** `usePackDiff(beforePackId, afterPackId)` */
export interface PackDiffState extends Loading {
  readonly diff: PackDiff | undefined;
}

/** `useCompaction()` */
export interface CompactionState extends Loading {
  readonly isCompacting: boolean;
  /** From 0 to 1, when the summarizer tells. */
  readonly progress: number | undefined;
  /** The one in effect. */
  readonly current: Compaction | undefined;
  /** Oldest first. */
  readonly compactions: readonly Compaction[];
  compact(options?: CompactOptions): Promise<CompactResult>;
  flashSave(label?: string): Promise<FlashSave>;
}

/** `useCheckpoints()` */
export interface CheckpointsState extends Loading {
  /** Oldest first. */
  readonly checkpoints: readonly Checkpoint[];
  create(label?: string): Promise<Checkpoint>;
  restore(checkpointId: string): Promise<Restored>;
  keep(checkpointId: string, keep?: boolean): Promise<Checkpoint>;
  remove(checkpointId: string): Promise<void>;
}

/** Names a session of the provider's owner. */
export interface SessionName {
  readonly id: string;
  readonly agent?: string | undefined;
}

export interface UseSessionsOptions extends Omit<SessionListOptions, 'cursor' | 'owner'> {
  /** Also reads the list this often, for sessions that other programs write. Default: never. */
  readonly refreshMs?: number | undefined;
}

/** `useSessions(options?)`. It needs no current session. */
export interface SessionsState extends Loading {
  /** The most recently changed first. */
  readonly sessions: readonly SessionInfo[];
  readonly hasMore: boolean;
  loadMore(): Promise<void>;
  create(
    options?: Omit<SessionOptions, 'owner'> & { readonly id?: string; readonly name?: string },
  ): Promise<SessionInfo>;
  rename(session: SessionName, name: string): Promise<void>;
  archive(session: SessionName, archived?: boolean): Promise<void>;
  remove(session: SessionName): Promise<void>;
  fork(session: SessionName): Promise<SessionInfo>;
  newFromTask(session: SessionName): Promise<SessionInfo>;
}

/** `useRecovery()` */
export interface RecoveryState extends Loading {
  readonly recovery: Recovery | undefined;
  /** A writer died with work in flight, or a run is interrupted. */
  readonly isInterrupted: boolean;
  /** Takes the session over, and goes on with its interrupted run if there is one. */
  resume(options?: ResumeOptions): Promise<void>;
  /** Ends an interrupted run, and goes back to the latest checkpoint. */
  restore(): Promise<Restored>;
}

/** `useChat()`. A streamed token changes nothing here: see `useReply`. */
export interface ChatState extends Loading {
  readonly messages: readonly ContextItem[];
  /** The latest. Its `error` says why it failed. */
  readonly run: RunInfo | undefined;
  /** A prompt is on its way, or the run is at work. */
  readonly isRunning: boolean;
  readonly approvals: readonly Approval[];
  /** Resolves once the prompt is stored. `/compact` and `/save-progress` are run instead, and give their result. */
  send(prompt: Prompt, options?: RunOptions): Promise<CommandResult | undefined>;
  /** Asks for a plan first. */
  task(prompt: Prompt, options?: RunOptions): Promise<void>;
  cancel(): Promise<void>;
  regenerate(options?: RunOptions & { readonly itemId?: string | undefined }): Promise<void>;
  /** Goes on with a run that is interrupted, failed or limited. */
  resume(options?: Pick<RunOptions, 'limits'>): Promise<void>;
  approve(approvalId: string, options?: { readonly plan?: string | undefined }): Promise<void>;
  reject(approvalId: string, options?: { readonly reason?: string | undefined }): Promise<void>;
}

export type ToolActivity = Omit<Extract<AgentFrame, { type: 'tool' }>, 'type'>;

/** `useReply()`: what is being written now. Only its callers render again for a token. */
export interface ReplyState {
  readonly text: string;
  /** The latest state of each call of the current round. */
  readonly tools: readonly ToolActivity[];
}

export interface UseArtifactsOptions {
  /** Default: those that this session made. */
  readonly scope?: 'session' | 'project' | undefined;
}

/** `useArtifacts(options?)` */
export interface ArtifactsState extends Loading {
  /** The newest first. Empty for a session without a project. */
  readonly artifacts: readonly Artifact[];
  readonly hasMore: boolean;
  loadMore(): Promise<void>;
  /** As a unified diff. */
  diff(artifactId: string): Promise<string>;
  test(artifactId: string): Promise<Artifact>;
  apply(artifactId: string): Promise<Artifact>;
  reject(artifactId: string): Promise<Artifact>;
  undo(artifactId: string): Promise<Artifact>;
}

export type Change = SessionPart | 'messages' | 'branch';

/** `useCurrentSession()`. It never causes a render. */
export interface CurrentSession<Session> {
  readonly source: Source;
  readonly sessionId: string | undefined;
  readonly agent: string | undefined;
  readonly owner: string | undefined;
  /** For reading. */
  open(): Promise<Session>;
  /**
   * For writing: what `call` does is not reported as `changedElsewhere`, and the hooks show it when this
   * resolves. `changes` narrows what counts as its doing. Default: every kind.
   */
  change<Result>(call: (session: Session) => Promise<Result>, changes?: readonly Change[]): Promise<Result>;
}

/** `useConnection()` */
export interface ConnectionState {
  /** `lost`: it is being tried again. `failed`: it was refused, or the session does not exist. */
  readonly state: 'connecting' | 'live' | 'lost' | 'failed' | 'deleted';
  readonly error: Error | undefined;
  /** What another tab or program has changed since the last `dismiss`. The hooks already show it. */
  readonly changedElsewhere: readonly Change[];
  dismiss(): void;
  /** Tries again at once. */
  reconnect(): void;
}
