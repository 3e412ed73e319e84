import type {
  AddedFiles,
  AddFilesOptions,
  Charge,
  ContextItem,
  Costs,
  Explanation,
  ForkOptions,
  Format,
  Imported,
  ListOptions,
  NewFile,
  Pack,
  PackDiff,
  PrepareOptions,
  Project,
  Session,
  SessionInfo,
  SessionListOptions,
  SessionOptions,
  SessionPage,
  WireTypes,
} from '@tierline/core';
import type { RemoteArtifacts, RemoteAsks, RemoteRuns, RemoteSavedTools } from './agent-types.ts';
import type { LiveEvent, LiveOptions } from './live.ts';

/** A format of `@tierline/providers`, which brings its types, or only its name. */
export type FormatRef<Wire extends WireTypes = WireTypes> =
  | Format<Wire>
  | 'anthropic-messages'
  | 'openai-chat'
  | 'openai-responses'
  | 'gemini-contents'
  | 'ai-sdk-messages';

/** A pack without what takes a pass over its items. `getPack` gives the whole. */
export type PackOutline = Omit<Pack, 'items' | 'buckets' | 'coldItems'>;

export interface RemotePrepared<Request> {
  readonly request: Request;
  readonly pack: PackOutline;
  readonly added: ContextItem[];
}

export interface RemoteRecordOptions {
  /** The pack that the reply answers, or its id. Default: the only open one. */
  readonly pack?: { readonly id: string } | string | undefined;
}

export interface PagedListOptions extends ListOptions {
  /** How many to fetch at a time. The iterable still goes on to the end. */
  readonly limit?: number | undefined;
}

type SameAsLocal =
  | 'memories'
  | 'info'
  | 'update'
  | 'rename'
  | 'archive'
  | 'delete'
  | 'reset'
  | 'export'
  | 'erase'
  | 'append'
  | 'item'
  | 'siblings'
  | 'branches'
  | 'choose'
  | 'pin'
  | 'unpin'
  | 'pinFile'
  | 'unpinFile'
  | 'pinnedFiles'
  | 'status'
  | 'pack'
  | 'explainNext'
  | 'runTool'
  | 'search'
  | 'costs'
  | 'compact'
  | 'compactionStatus'
  | 'compactions'
  | 'flashSave'
  | 'command'
  | 'checkpoint'
  | 'checkpoints'
  | 'getCheckpoint'
  | 'keepCheckpoint'
  | 'deleteCheckpoint'
  | 'restore'
  | 'recovery'
  | 'resume';

/** The library's session, on a server. Calls that are not awaited may arrive in any order. */
export interface RemoteSession extends Pick<Session, SameAsLocal>, RemoteAsks {
  readonly id: string;
  readonly agent: string | undefined;
  /** Undefined for the caller's own. */
  readonly owner: string | undefined;
  readonly runs: RemoteRuns;
  prepare<Wire extends WireTypes, Request extends Wire['request']>(
    format: FormatRef<Wire>,
    request: Request,
    options?: PrepareOptions,
  ): Promise<RemotePrepared<Request>>;
  record<Wire extends WireTypes>(
    format: FormatRef<Wire>,
    reply: Wire['reply'],
    options?: RemoteRecordOptions,
  ): Promise<ContextItem>;
  recordDraft<Wire extends WireTypes>(
    format: FormatRef<Wire>,
    reply: Wire['reply'],
    options?: RemoteRecordOptions,
  ): Promise<void>;
  /** Whether a provider's error says that a request was too long. If so, the next one is mended. */
  recordError(format: FormatRef, error: unknown, options?: RemoteRecordOptions): Promise<boolean>;
  history<Wire extends WireTypes>(format: FormatRef<Wire>): Promise<Wire['message'][]>;
  /** Live events. It reconnects by itself, and misses nothing. */
  events(options?: LiveOptions): AsyncIterable<LiveEvent>;
  charges(): AsyncIterable<Charge>;
  items(options?: PagedListOptions): AsyncIterable<ContextItem>;
  packs(options?: PagedListOptions): AsyncIterable<PackOutline>;
  getPack(packId: string): Promise<Pack>;
  replay<Request = Record<string, unknown>>(packId: string): Promise<Request>;
  explain(packId: string, itemId: string): Promise<Explanation>;
  diff(beforePackId: string, afterPackId: string): Promise<PackDiff>;
  fork(options?: ForkOptions): Promise<RemoteSession>;
  newFromTask(options?: ForkOptions): Promise<RemoteSession>;
}

export type SharedRole = 'viewer' | 'editor';

export interface ProjectInfo {
  readonly id: string;
  readonly owner: string;
  /** The caller's. */
  readonly role: SharedRole | 'owner';
  readonly retention: { readonly maxAgeMs?: number | undefined };
}

export interface RemoteProject
  extends Pick<
    Project,
    'id' | 'memories' | 'files' | 'readFile' | 'removeFiles' | 'search' | 'setRetention' | 'export'
  > {
  /** Undefined for the caller's own. */
  readonly owner: string | undefined;
  readonly artifacts: RemoteArtifacts;
  readonly savedTools: RemoteSavedTools;
  /** Unless it exists. Its owner's first write does so too. */
  create(): Promise<ProjectInfo>;
  info(): Promise<ProjectInfo>;
  /** Sends them in batches. If it throws, some may be in, each of them whole. */
  addFiles(
    files: Iterable<NewFile> | AsyncIterable<NewFile>,
    options?: Pick<AddFilesOptions, 'maxFileBytes' | 'signal'>,
  ): Promise<AddedFiles>;
  costs(): Promise<Costs>;
  members(): Promise<{ readonly user: string; readonly role: SharedRole }[]>;
  share(user: string, role: SharedRole): Promise<void>;
  unshare(user: string): Promise<void>;
}

export interface AuditEntry {
  readonly id: string;
  readonly at: Date;
  readonly user: string;
  /** The operation's id in the OpenAPI document. */
  readonly action: string;
  readonly status: number;
  readonly session?: string;
  readonly agent?: string;
  readonly project?: string;
  /** The owner that was named, if they share nothing with the caller. */
  readonly workspace?: string;
  /** The id of an item, checkpoint, memory, fork, member, run, approval or artifact. */
  readonly target?: string;
  /** The one that a member was given. */
  readonly role?: SharedRole;
}

export interface NewSessionOptions extends SessionOptions {
  /** Default: a random one. */
  readonly id?: string | undefined;
  readonly name?: string | undefined;
}

/** Wherever `owner` is taken, it names another user's workspace, for a project that they have shared. */
export interface Client {
  /** Names a session. It sends nothing, and creates nothing. */
  session(id: string, options?: Pick<SessionOptions, 'agent' | 'owner'>): RemoteSession;
  /** Creates a session, or gives these settings to the one that has this id. */
  createSession(options?: NewSessionOptions): Promise<RemoteSession>;
  /** A page of the picker. */
  sessions(options?: SessionListOptions): Promise<SessionPage>;
  /** All of its pages. */
  allSessions(options?: Omit<SessionListOptions, 'cursor'>): AsyncIterable<SessionInfo>;
  project(id: string, options?: { readonly owner?: string | undefined }): RemoteProject;
  sharedProjects(): Promise<{ readonly id: string; readonly owner: string; readonly role: SharedRole }[]>;
  costs(): Promise<Costs>;
  /** Into the caller's workspace. Browsers can send a stream only over HTTP/2, so give them a `File`. */
  import(
    source: string | Uint8Array | Blob | ReadableStream<Uint8Array>,
    options?: { readonly id?: string | undefined },
  ): Promise<Imported>;
  /** What was done in the caller's workspace, the newest first. */
  audit(): AsyncIterable<AuditEntry>;
}
