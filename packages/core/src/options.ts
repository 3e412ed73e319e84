import type { SessionIdentity } from './events.ts';
import type { Pack } from './packing/pack.ts';
import type { ProfileName, ProfileSettings } from './packing/profile.ts';
import type { ModelCatalog } from './ports/catalog.ts';
import type { Embedder } from './ports/embedder.ts';
import type { Job } from './ports/job.ts';
import type { Logger } from './ports/logger.ts';
import type { Role } from './ports/message.ts';
import type { Retriever } from './ports/retriever.ts';
import type { Store } from './ports/store.ts';
import type { Summarizer } from './ports/summarizer.ts';
import type { Tokenizer } from './ports/tokenizer.ts';

export interface ScoringOptions {
  /** By role, from 0 to 1. Defaults: system 1, user 1, assistant 0.85, tool 0.7. */
  readonly weights?: Partial<Record<Role, number>>;
  /** The number of replies after which a score has halved. Default 16. */
  readonly halfLifeTurns?: number;
  /** Measures age by the clock instead of in turns. */
  readonly halfLifeMs?: number;
  /** How much later use of an item multiplies its score, per doubling of uses. Default 0.15. */
  readonly accessBoost?: number;
  /** How far words shared with the latest request raise a score toward 1. Default 0.6. */
  readonly relevance?: number;
  /** The same for words shared with the session's goal. Default 0.4. */
  readonly affinity?: number;
  /** The lowest HOT score. Default 0.8. */
  readonly hot?: number;
  /** The lowest WARM score. Default 0.4. */
  readonly warm?: number;
}

export interface CompactionOptions {
  /** The share of the room at which compaction starts. Default 0.8. */
  readonly trigger?: number;
  /** The share of the room at or under which it ends. Default 0.4. */
  readonly target?: number;
  /** How many of the latest messages stay verbatim when they fit. Default 10. */
  readonly keepMessages?: number;
  /** Whether the opening user message is protected. Default true. */
  readonly keepOpener?: boolean;
  /** The longest summary. Default 2,000. */
  readonly summaryTokens?: number;
  /** The least time between two calls to the summarizer for one session. Default 30,000. */
  readonly cooldownMs?: number;
  /** How long the summarizer may take. Default 120,000. */
  readonly timeoutMs?: number;
  /** Near the limit, a session makes a flash save in place of the usual compaction. Default false. */
  readonly flashSave?: boolean;
}

export interface CheckpointPolicy {
  /** The most for one session. Default 50. */
  readonly max?: number | undefined;
  /** How long one lives. Default: 30 days. */
  readonly maxAgeMs?: number | undefined;
  /** Whether one is made at a reply with code, and before a compaction. Default true. */
  readonly automatic?: boolean | undefined;
}

export interface LimitOptions {
  /** The largest message, as UTF-8 JSON. Default 32 MiB. */
  readonly itemBytes?: number;
  /** The deepest JSON nesting, up to 1,000. Default 256. */
  readonly nesting?: number;
  /** Roughly how much stored text stays in memory across idle sessions. Default 16 MiB. */
  readonly cacheBytes?: number;
  /** The largest import. Default 1 GiB. */
  readonly importBytes?: number;
}

/** Limits in US dollars, on all that was ever spent. */
export interface SpendingOptions {
  readonly session?: number | undefined;
  /** For the sessions of one owner that name the same project. */
  readonly project?: number | undefined;
  /** The share of a limit at which a warning comes. Default 0.8. */
  readonly warnAt?: number | undefined;
}

/** What `createTierline` and `fit` share. */
export interface EngineOptions {
  readonly scoring?: ScoringOptions;
  readonly compaction?: CompactionOptions;
  readonly limits?: LimitOptions;
  /** Comes before each format's built-in catalogue. */
  readonly models?: ModelCatalog | undefined;
  readonly profiles?: { readonly [Name in ProfileName]?: Partial<ProfileSettings> };
  /** The share of a model's window that the default budget leaves for counting error. */
  readonly margin?: number;
  /** Default: o200k. */
  readonly tokenizer?: Tokenizer;
  /** Milliseconds since the epoch. Default `Date.now`. */
  readonly now?: () => number;
}

export interface TierlineOptions extends EngineOptions {
  readonly store: Store;
  readonly summarizer?: Summarizer | undefined;
  /** Adds search by meaning. */
  readonly embedder?: Embedder | undefined;
  readonly retriever?: Retriever | undefined;
  /** How long a query waits for the embedder or the retriever. Default 5,000. */
  readonly lookupTimeoutMs?: number | undefined;
  readonly logger?: Logger | undefined;
  readonly spending?: SpendingOptions | undefined;
  readonly checkpoints?: CheckpointPolicy | undefined;
  /** Hands summaries and embeddings to a queue, whose workers call `runJob`. Default: they run in this process. */
  readonly enqueue?: ((job: Job) => Promise<unknown>) | undefined;
  /** Keeps background work alive on serverless hosts. */
  readonly waitUntil?: ((work: Promise<unknown>) => void) | undefined;
  /** `fit` lets a chat go on through a store outage, with an `error` event for each failure. Default `throw`. */
  readonly onStoreError?: 'throw' | 'fit' | undefined;
  /** Makes the unique key that begins the ids of a new session's items and packs. */
  readonly newKey?: () => string;
}

/** All but `agent` and `owner` are stored, and hold until they are given again. */
export interface SessionOptions {
  /** The most input tokens in a request. Default: from the model's window, at most 200,000. */
  readonly budget?: number | undefined;
  /** Used when a request names no model. */
  readonly model?: string | undefined;
  readonly goal?: string | undefined;
  readonly project?: string | undefined;
  /** In US dollars. Takes the place of `spending.session`. */
  readonly spendingLimit?: number | undefined;
  /** The same id under another agent or owner is another session. */
  readonly agent?: string | undefined;
  readonly owner?: string | undefined;
}

export interface OpenOptions extends SessionOptions {
  /**
   * `false` is for a scratch session whose calls you `charge` to another. They count in its own costs, but not
   * for its owner or project, and send no `charge` event. It is not stored.
   */
  readonly billed?: boolean | undefined;
}

/** What is left out stays as it is. */
export interface SessionUpdate extends Omit<SessionOptions, 'agent' | 'owner'> {
  /** For people. The id stays. */
  readonly name?: string | undefined;
  /** Hides it from the session list, and changes nothing else. */
  readonly archived?: boolean | undefined;
}

export interface SessionListOptions {
  /** Default: the sessions that name no owner. */
  readonly owner?: string | undefined;
  /** Default: all projects and all agents. */
  readonly project?: string | undefined;
  readonly agent?: string | undefined;
  /** Words from the id, name, goal, model or a message. */
  readonly query?: string | undefined;
  /** Default false. */
  readonly archived?: boolean | 'all' | undefined;
  /** Default 20, at most 1,000. */
  readonly limit?: number | undefined;
  readonly cursor?: string | undefined;
}

export interface ForkOptions {
  /** Default: this session's id with a random ending. Throws `conflict` when it is taken. */
  readonly id?: string | undefined;
  readonly name?: string | undefined;
}

export interface ResumeOptions {
  /** What becomes of a reply that was cut off: it is logged as partial, or dropped so as to ask again. Default `keep`. */
  readonly partial?: 'keep' | 'discard' | undefined;
}

export interface ExportOptions {
  /** `json` (default) holds everything, for `import`. `markdown` is the current branch, for reading. */
  readonly format?: 'json' | 'markdown' | undefined;
}

export interface ImportOptions {
  /** When the key is there, everything goes to this owner. `undefined` is the default owner. */
  readonly owner?: string | undefined;
  /** Another id, for the export of one session. */
  readonly id?: string | undefined;
  /** Awaited for each session that the store has in an earlier state. If it throws, nothing is imported. */
  readonly beforeUpdate?: ((session: SessionIdentity) => unknown) | undefined;
}

export interface RetentionOptions {
  /** Reports what would go, and deletes nothing. */
  readonly dryRun?: boolean | undefined;
  /** When the key is there, only this owner's projects. `undefined` is the default owner. */
  readonly owner?: string | undefined;
  readonly project?: string | undefined;
}

export interface RequestOptions {
  readonly budget?: number | undefined;
  /** `false` adds no cache markers. */
  readonly cache?: boolean | undefined;
  /** `clip` shortens a latest request that cannot fit, instead of throwing. Default `throw`. */
  readonly oversize?: 'throw' | 'clip' | undefined;
  /** Default: by rule. */
  readonly profile?: ProfileName | undefined;
}

export interface RecallOptions {
  /** The most for one turn's block, in place of the profile's allowance. */
  readonly tokens?: number | undefined;
  /** Promises that the host runs Tierline's tools, with `session.runTool`, and lets them be added. */
  readonly tools?: boolean | undefined;
  /** With `tools`, a smart model gets excerpts and the tools, and a cheap one passages only. Default: the catalogue's. */
  readonly grade?: 'smart' | 'cheap' | undefined;
}

/** What `prepare` and `ask` take, and `fit` does not. */
export interface SharedPrepareOptions {
  /** Fits this request without changing what later ones see: a compaction that it needs is not kept. */
  readonly aside?: boolean | undefined;
  /** `false` recalls nothing into the request. */
  readonly recall?: boolean | RecallOptions | undefined;
  /** Passing context, such as the time or the open file. It is sent, but not logged as history. */
  readonly state?: string | Readonly<Record<string, unknown>> | undefined;
}

export interface PrepareOptions extends RequestOptions, SharedPrepareOptions {
  /** `full` (default): the array is the conversation. `new`: only new messages. `replace`: start a branch. */
  readonly history?: 'full' | 'new' | 'replace' | undefined;
}

export interface FitOptions extends EngineOptions, RequestOptions {}

export interface RecordOptions {
  /** The pack that the reply answers, or its id. Default: the only open one. */
  readonly pack?: Pack | string | undefined;
}

export interface AppendOptions {
  /** A second call with this key logs nothing, and gives the first one's items. With other items it throws `conflict`. */
  readonly key?: string | undefined;
}

/** Bounds on `seq`, which are left out. A pack's or a charge's is its place in the session, from 1. */
export interface ListOptions {
  readonly after?: number | undefined;
  readonly before?: number | undefined;
  readonly newestFirst?: boolean | undefined;
}

export interface PreviewOptions {
  /** A user message that has not been sent yet. */
  readonly draft?: string | undefined;
}

export interface SearchOptions {
  /** The most tokens in all, with each hit's date and speaker or path. */
  readonly budget?: number | undefined;
  /** The most hits. Default: 10, or with `budget` as many as fit. */
  readonly limit?: number | undefined;
  /** `session` (default) includes its project's files and memories. `project` adds the project's other sessions. */
  readonly scope?: 'session' | 'project' | undefined;
  /** `all` includes abandoned branches. Default `current`. */
  readonly branches?: 'current' | 'all' | undefined;
  /** `all` includes what other agents of the same owner said and noted. Default `own`. */
  readonly agents?: 'own' | 'all' | undefined;
}

export interface ProjectSearchOptions extends Omit<SearchOptions, 'scope'> {
  /** Whose sessions and memories are searched. Default: the sessions that name no agent. */
  readonly agent?: string | undefined;
}

export interface ProjectOptions {
  readonly owner?: string | undefined;
}

export interface CompactOptions {
  /** Ignores the summarizer's cooldown. */
  readonly force?: boolean | undefined;
  /** Asks the summarizer for speed over quality. */
  readonly fast?: boolean | undefined;
  /** Resolves at once, and leaves the compaction to a worker or to the background. */
  readonly background?: boolean | undefined;
}

export interface CostOptions {
  /** Default: the sessions that name no owner. */
  readonly owner?: string | undefined;
  /** Default: all of the owner's sessions. */
  readonly project?: string | undefined;
}

export interface LookupOptions {
  /** When the key is there, a pack of any other owner is not found. `undefined` is the default owner. */
  readonly owner?: string | undefined;
}
