import type { Artifacts, Prompt, RunInfo, RunOptions } from '@tierline/agent';
import type { LiveEvent, LiveOptions, RemoteArtifacts, RemoteSession } from '@tierline/client';
import type {
  Explanation,
  Pack,
  PackDiff,
  Session,
  SessionInfo,
  SessionListOptions,
  SessionOptions,
  SessionPage,
} from '@tierline/core';
import type { Change } from '../hooks/hook-types.ts';

export type AnySession = Session | RemoteSession;

export interface SessionKey {
  readonly id: string;
  readonly agent?: string | undefined;
  readonly owner?: string | undefined;
}

/** The server's frames. A local source, which knows who wrote, tells of other writers itself. */
export type SessionEvent =
  | Exclude<LiveEvent, { type: 'status' }>
  /** Ends a batch of changes. Without a `status`, it has to be read. */
  | (Partial<Extract<LiveEvent, { type: 'status' }>> & { readonly type: 'status' })
  | { readonly type: 'foreign'; readonly changed: readonly Change[] };

export type BegunRun = Pick<RunInfo, 'id'> & Partial<Pick<RunInfo, 'timeMs'>>;

/** Each call resolves at once, and the run is followed on the session's events. */
export interface Runs {
  start(prompt: Prompt, options?: RunOptions): Promise<BegunRun>;
  task(prompt: Prompt, options?: RunOptions): Promise<BegunRun>;
  regenerate(options?: RunOptions & { readonly itemId?: string | undefined }): Promise<BegunRun>;
  approve(id: string, options?: { readonly plan?: string | undefined }): Promise<BegunRun>;
  reject(id: string, options?: { readonly reason?: string | undefined }): Promise<BegunRun>;
  resume(options?: Pick<RunOptions, 'limits'>): Promise<BegunRun>;
  cancel(): Promise<RunInfo | undefined>;
  get(): Promise<RunInfo | undefined>;
}

export type ProjectArtifacts = Pick<Artifacts, 'diff' | 'test' | 'apply' | 'reject' | 'undo'> &
  Pick<RemoteArtifacts, 'list'>;

/** An open session, with what the library and the client spell differently. */
export interface Link {
  readonly session: AnySession;
  readonly runs: Runs;
  getPack(packId: string): Promise<Pack>;
  explain(packId: string, itemId: string): Promise<Explanation>;
  diff(beforePackId: string, afterPackId: string): Promise<PackDiff>;
  /** Undefined when the source has none. */
  artifacts(project: string): ProjectArtifacts | undefined;
  /** Resolves at the signal or after `deleted`, and rejects when it cannot go on. */
  follow(tell: (event: SessionEvent) => void, options: Following): Promise<void>;
}

export interface Following extends LiveOptions {
  readonly signal: AbortSignal;
}

export interface Backend {
  open(key: SessionKey): Promise<Link>;
  /** Never creates one. */
  find(key: SessionKey): Promise<AnySession>;
  create(options: SessionOptions & { readonly id?: string; readonly name?: string }): Promise<SessionInfo>;
  list(options: SessionListOptions): Promise<SessionPage>;
  /** An engine in this page: it needs no connection, and tells who wrote. */
  readonly isLocal: boolean;
  /** Tells of changes to sessions without opening any. */
  watchAll?(listener: () => void): () => void;
}

/** The same for two keys that name one session. */
export function nameOf({ id, agent = '', owner = '' }: SessionKey): string {
  return JSON.stringify([owner, agent, id]);
}
