import type { Answer, AskInput, Quote, ToolCall, ToolResult } from './asking/ask-types.ts';
import type { Checkpoint, FlashSave, Restored } from './checkpoints/checkpoint.ts';
import type { CommandResult } from './commands/command-result.ts';
import type { Compaction, CompactionStatus, CompactResult } from './compaction/compaction.ts';
import type { Charge, Costs, NewCharge } from './costs/charge.ts';
import type { SessionPage } from './directory/list-sessions.ts';
import type { RetentionReport } from './directory/retention.ts';
import type { SessionInfo } from './directory/session-info.ts';
import type { Erased } from './erasing/erase.ts';
import type { ItemChange, TierlineEvents } from './events.ts';
import type { Prepared } from './fitted.ts';
import type { Journal } from './journal/journal-types.ts';
import type { ContextItem, NewItem } from './log/context-item.ts';
import type { Memories } from './memories/memories.ts';
import type {
  AppendOptions,
  CompactOptions,
  CostOptions,
  ExportOptions,
  ForkOptions,
  ImportOptions,
  ListOptions,
  LookupOptions,
  OpenOptions,
  PrepareOptions,
  PreviewOptions,
  ProjectOptions,
  ProjectSearchOptions,
  RecordOptions,
  ResumeOptions,
  RetentionOptions,
  SearchOptions,
  SessionListOptions,
  SessionOptions,
  SessionUpdate,
} from './options.ts';
import type { Explanation, Pack, PackDiff, Status } from './packing/pack.ts';
import type { ChatModel } from './ports/chat-model.ts';
import type { Format, WireTypes } from './ports/format.ts';
import type { Job } from './ports/job.ts';
import type { ProjectFiles } from './projects/files.ts';
import type { Recovery } from './recovery/recovery.ts';
import type { Hit } from './search/hit.ts';
import type { Branch } from './session/branches.ts';
import type { Updates } from './sharing/updates.ts';
import type { AsRemoteOptions, Remote, SyncAllOptions, Synced, SyncOptions } from './sync/sync-types.ts';
import type { Imported, ImportSource } from './transfer/import-types.ts';

/** What `send` gives for what its callback gave: a reply as it is, and a stream as `recordStream` does. */
export type Sent<Result> =
  Result extends AsyncIterable<infer Event> ? AsyncGenerator<Event, void, undefined> : Result;

/** What concerns a session as a whole: its name, its past, its relatives and its end. */
export interface SessionLifecycle {
  /** As the session list shows it, read afresh. */
  info(): Promise<SessionInfo>;
  /** Of writers that set the same field, the last wins. */
  update(changes: SessionUpdate): Promise<void>;
  /** Sets the name that people see. The id stays. */
  rename(name: string): Promise<void>;
  /** Hides it from the session list. `false` brings it back. */
  archive(archived?: boolean): Promise<void>;
  checkpoint(label?: string, options?: { readonly keep?: boolean | undefined }): Promise<Checkpoint>;
  /** The timeline, oldest first. */
  checkpoints(): Promise<Checkpoint[]>;
  /** Throws `not_found`, as do the other calls that take a checkpoint's id. */
  getCheckpoint(checkpointId: string): Promise<Checkpoint>;
  /** Marks it to keep, so that it neither expires nor makes room. `false` takes the mark off. */
  keepCheckpoint(checkpointId: string, keep?: boolean): Promise<Checkpoint>;
  deleteCheckpoint(checkpointId: string): Promise<void>;
  /** Goes back to a checkpoint, after making one to undo that. Nothing is removed. */
  restore(checkpointId: string): Promise<Restored>;
  /** Makes a checkpoint, and carries on with only the summary and the HOT items. It calls no model. */
  flashSave(label?: string): Promise<FlashSave>;
  /** Starts an empty branch. The old one stays in the log, and its packs still replay. */
  reset(): Promise<void>;
  /** A new session that goes on from here, and sees this one only up to now. The log is not copied. */
  fork(options?: ForkOptions): Promise<Session>;
  /** A new, empty session with this one's goal, model, project, pins and pinned files, and a summary of it. */
  newFromTask(options?: ForkOptions): Promise<Session>;
  /** Whether its last writer died or another is at work, and what was in flight. It changes nothing. */
  recovery(): Promise<Recovery>;
  /** Continues an interrupted session as it stands. Gives the items that a partial reply became. */
  resume(options?: ResumeOptions): Promise<ContextItem[]>;
  /** Tells other writers that this one is done with it, as `tierline.close` does for all. It can still be used. */
  close(): Promise<void>;
  /** The text of a file, in pieces. */
  export(options?: ExportOptions): AsyncIterable<string>;
  /** Exchanges what is new with a remote's session of the same id and agent. After a failure, call it again. */
  sync(remote: Remote, options?: SyncOptions): Promise<Synced>;
  /** Removes an item's content for good, with all that was made from it, here and in forks. */
  erase(itemId: string): Promise<Erased>;
  /** Removes the session for good, with all records that no fork of it reads. */
  delete(): Promise<void>;
}

/**
 * One conversation. Calls run in the order made, and a call that throws has changed nothing, except that `send`
 * and `ask` keep the messages and any partial answer.
 */
export interface Session extends SessionLifecycle {
  readonly id: string;
  readonly agent: string;
  readonly owner: string;
  readonly memories: Memories;
  readonly journal: Journal;
  /** Logs what is new in the request, and gives a valid request that fits. Throws `budget_too_small`. */
  prepare<Wire extends WireTypes, Request extends Wire['request']>(
    format: Format<Wire>,
    request: Request,
    options?: PrepareOptions,
  ): Promise<Prepared<Request>>;
  /** Logs a reply, once, and calibrates the counts on its usage. Throws `ambiguous_pack`. */
  record<Wire extends WireTypes>(
    format: Format<Wire>,
    reply: Wire['reply'],
    options?: RecordOptions,
  ): Promise<ContextItem>;
  /** Yields the stream's events unchanged, and records what arrived however the stream ends. */
  recordStream<Wire extends WireTypes, Event extends Wire['event']>(
    format: Format<Wire>,
    stream: AsyncIterable<Event>,
    options?: RecordOptions,
  ): AsyncGenerator<Event, void, undefined>;
  /**
   * Saves a reply so far, for `recovery` to find after a crash. `recordStream`, `send` and `ask` do so themselves.
   * A failure of the store is an `error` event.
   */
  recordDraft<Wire extends WireTypes>(
    format: Format<Wire>,
    reply: Wire['reply'],
    options?: RecordOptions,
  ): Promise<void>;
  /**
   * `prepare`, your call and `record` in one. When the provider says that the prompt is too long, it learns from
   * that, compacts and calls once more. Any other error of `call` is thrown as it is.
   */
  send<
    Wire extends WireTypes,
    Request extends Wire['request'],
    Result extends Wire['reply'] | AsyncIterable<Wire['event']>,
  >(
    format: Format<Wire>,
    request: Request,
    call: (request: Request, pack: Pack) => Result | PromiseLike<Result>,
    options?: PrepareOptions,
  ): Promise<Sent<Result>>;
  /** Whether `error` says that a request was too long, or held unverifiable reasoning. If so, the next one is mended. */
  recordError(format: Format, error: unknown, options?: RecordOptions): Promise<boolean>;
  /**
   * Logs the input, asks a chat model and logs its answer, recovering from one overflow. After a failure of the
   * model, the error's facts hold `questionId`, the item that it was to answer, and `partialId` if it had begun.
   */
  ask(model: ChatModel, input?: AskInput): Promise<Answer>;
  /**
   * Logs the results of the last answer's calls, as `ask` would, and asks nothing. A repeat logs nothing. If the
   * answer `answerId` has left the branch, they are logged behind it, and the branch stays as it is.
   */
  recordResults(
    results: readonly ToolResult[],
    options?: { readonly answerId?: string | undefined },
  ): Promise<void>;
  /** The calls that an item makes, in whatever format. Throws `not_found`. */
  toolCalls(itemId: string): Promise<ToolCall[]>;
  /** What `ask` would come to. It changes nothing. */
  quote(model: ChatModel, input?: AskInput): Promise<Quote>;
  /** Makes an item the head, so that the conversation goes on from it. Nothing is removed. */
  choose(itemId: string): Promise<void>;
  /** The items that have the same parent as this one, itself included, oldest first. */
  siblings(itemId: string): Promise<ContextItem[]>;
  /** The tip of every branch, the newest first. */
  branches(): Promise<Branch[]>;
  /** Tokens and money so far, on all branches. */
  costs(): Promise<Costs>;
  /** Every model call, oldest first. */
  charges(options?: ListOptions): AsyncIterable<Charge>;
  /** Adds a model call that the log does not see. With `format`, its built-in catalogue can price it. */
  charge(call: NewCharge & { readonly format?: Format | undefined }): Promise<Charge>;
  /** Logs all of the items or none, and resolves once they are durable. */
  append(items: NewItem | readonly NewItem[], options?: AppendOptions): Promise<ContextItem[]>;
  /** One item, on whatever branch. Throws `not_found`. */
  item(itemId: string): Promise<ContextItem>;
  /** The branch's messages, oldest first, compacted or not. */
  items(options?: ListOptions): AsyncIterable<ContextItem>;
  /** The branch as the provider's own array, as logged: nothing compacted or repaired. */
  history<Wire extends WireTypes>(format: Format<Wire>): Promise<Wire['message'][]>;
  /** A preview of the next pack. It changes nothing. */
  pack(options?: PreviewOptions): Promise<Pack>;
  /** Why an item is in that preview, or is not. Throws `not_found`. */
  explainNext(itemId: string, options?: PreviewOptions): Promise<Explanation>;
  /** The stored packs, oldest first. */
  packs(options?: ListOptions): AsyncIterable<Pack>;
  status(): Promise<Status>;
  /** Keeps an item verbatim in every request, with the rest of its tool round. */
  pin(itemId: string): Promise<void>;
  unpin(itemId: string): Promise<void>;
  /** Keeps a file of the project in every request, always in its latest version. Throws `not_found`. */
  pinFile(path: string): Promise<void>;
  unpinFile(path: string): Promise<void>;
  pinnedFiles(): Promise<string[]>;
  /** Messages, compacted or not, the summary, files and memories, best first. Any string is a query. */
  search(query: string, options?: SearchOptions): Promise<Hit[]>;
  /** Runs a model's call to one of Tierline's tools. Undefined for any other tool. A mistaken call gives an error result. */
  runTool(call: Omit<ToolCall, 'id'> & { readonly id?: string | undefined }): Promise<ToolResult | undefined>;
  /** Compacts now, waiting for the summarizer if there is one. */
  compact(options?: CompactOptions): Promise<CompactResult>;
  /** Whether one is under way, in any process. */
  compactionStatus(): Promise<CompactionStatus>;
  /** Every compaction, oldest first. */
  compactions(): Promise<Compaction[]>;
  /** Every change to an item's tier or pin, oldest first. */
  changes(): AsyncIterable<ItemChange>;
  /**
   * Some of what has happened since a cursor, read from the log, so that a reader in any process misses nothing.
   * Without one, it gives only the cursor for now.
   */
  updates(cursor?: string): Promise<Updates>;
  /** Calls `listener` soon after any writer may have changed the session, and gives the function that stops that. */
  watch(listener: () => void): Promise<() => void>;
  /** Runs `/compact` or `/save-progress`. Undefined for any other input, which is then the host's to send. */
  command(input: string): Promise<CommandResult | undefined>;
}

/** The files and memories that an owner's sessions share by naming the same `project`. */
export interface Project extends ProjectFiles {
  readonly id: string;
  readonly owner: string;
  readonly memories: Memories;
  readonly journal: Journal;
  /** Its files, memories and sessions, always by the built-in search. */
  search(query: string, options?: ProjectSearchOptions): Promise<Hit[]>;
  /** The 1,000 most recently used, latest first. */
  sessions(): Promise<{ readonly id: string; readonly agent: string; readonly updatedAt: Date }[]>;
  /** Without `maxAgeMs`, the default, its sessions are kept for good. */
  retention(): Promise<{ readonly maxAgeMs: number | undefined }>;
  /** Stores how long its sessions are kept after their last change. Only `applyRetention` deletes them. */
  setRetention(policy: { readonly maxAgeMs?: number | undefined }): Promise<void>;
  /** Its files, memories and sessions as the text of a file, in pieces. */
  export(options?: ExportOptions): AsyncIterable<string>;
}

export interface Tierline {
  /** Opens a session, or creates it. */
  session(id: string, options?: OpenOptions): Promise<Session>;
  /** Opens a session only if it exists. */
  findSession(id: string, options?: Pick<SessionOptions, 'agent' | 'owner'>): Promise<Session | undefined>;
  /** A page of an owner's sessions, the most recently changed first. */
  sessions(options?: SessionListOptions): Promise<SessionPage>;
  /** Reads a JSON export, all of it or nothing. What the store already holds is not doubled. */
  import(source: ImportSource, options?: ImportOptions): Promise<Imported>;
  /** Syncs each of an owner's sessions, also those that only one side has. After a failure, call it again. */
  sync(remote: Remote, options?: SyncAllOptions): Promise<Synced[]>;
  /** For a server: one owner's sessions, for other stores to sync with. */
  asRemote(options?: AsRemoteOptions): Remote;
  /** Deletes the sessions that are older than their project's policy allows. */
  applyRetention(options?: RetentionOptions): Promise<RetentionReport>;
  /** Names a project. It is created by its first use. */
  project(id: string, options?: ProjectOptions): Project;
  /** A project only if it has been used. */
  findProject(id: string, options?: ProjectOptions): Promise<Project | undefined>;
  /** A stored pack. Throws `not_found`, as do `replay`, `explain` and `diff`. */
  pack(packId: string, options?: LookupOptions): Promise<Pack>;
  /** The request as `prepare` gave it: its JSON is the same, byte for byte. Throws `erased` if it held an erased item. */
  replay<Request = Record<string, unknown>>(packId: string, options?: LookupOptions): Promise<Request>;
  /** Why an item was in a pack, or was not. */
  explain(packId: string, itemId: string, options?: LookupOptions): Promise<Explanation>;
  diff(beforePackId: string, afterPackId: string, options?: LookupOptions): Promise<PackDiff>;
  /** Tokens and money of an owner or one of its projects, deleted sessions included. */
  costs(options?: CostOptions): Promise<Costs>;
  /** For a worker: does a job that `enqueue` was given, and resolves when it is over. */
  runJob(job: Job): Promise<void>;
  /** Subscribes to an event, and gives the function that unsubscribes. */
  on<Name extends keyof TierlineEvents>(
    event: Name,
    listener: (event: TierlineEvents[Name]) => unknown,
  ): () => void;
  /** Resolves when calls in flight, background summaries and embeddings are done. */
  idle(): Promise<void>;
  /** Finishes calls in flight, abandons background work and closes the store. */
  close(): Promise<void>;
}
