import type { AgentOptions, CommandGateOptions, Gate, PythonSandboxOptions, Sandbox } from '@tierline/agent';
import type {
  ChatModel,
  EncryptionOptions,
  JobQueue,
  Logger,
  Registry,
  Store,
  TierlineOptions,
} from '@tierline/core';
import type { Metrics } from '@tierline/metrics';
import type { Router } from '@tierline/providers';
import type { ProjectName } from './agent/workspace-folder.ts';

interface JwtClaims {
  readonly issuer?: string | undefined;
  readonly audience?: string | undefined;
}

/** `secret` verifies HS256 only, and `jwksUrl` public-key algorithms only. A token's `sub` is the user. */
export type JwtOptions = JwtClaims & ({ readonly secret: string } | { readonly jwksUrl: string });

/** Gives the id of the user who made a request, or nothing to refuse it. It must not read the body. */
export type Authenticate = (
  request: Request,
) => string | null | undefined | Promise<string | null | undefined>;

/** `local` has one user, the library's default owner, and answers only requests addressed to loopback. */
export type Auth = JwtOptions | Authenticate | 'local';

export interface RequestLimits {
  /** The largest JSON body. Default 64 MiB. An import is bounded by `engine.limits.importBytes` instead. */
  readonly bodyBytes?: number | undefined;
  /** The deepest JSON nesting, up to 1,000. Default 256. */
  readonly nesting?: number | undefined;
  /** For one user on one node. Default 2,000. */
  readonly liveConnections?: number | undefined;
  /** Runs, parallel asks and tests that one user has at work, on all nodes together. Default 8. */
  readonly runningRuns?: number | undefined;
}

interface OwnSandboxes {
  /** Makes one, for one project of one owner. The server closes it. */
  sandbox(): Sandbox;
  /** What the model is told that it can import. */
  readonly packages?: string | undefined;
}

/** No request can change these. `limits` are both the defaults and the most that a request may ask for. */
export interface ServerAgentOptions extends Omit<AgentOptions, 'tierline' | 'model' | 'onFrame'> {
  /** Parallel asks need a router. Without a model, `workspaces` still serve the artifacts that exist. */
  readonly model?: ChatModel | Router | undefined;
  /** Picks the answer of a consensus, in place of a vote. */
  readonly judge?: ChatModel | undefined;
  /** A folder that holds a root for each project, at `workspaceFolder`, or a function that gives each root. */
  readonly workspaces?: string | ((name: ProjectName) => string) | undefined;
  /** A command runs what the model wrote with the server's own rights. A `Gate` is trusted to confine it. */
  readonly gate?: CommandGateOptions | Gate | undefined;
  /** Off by default. It also gives the model the saved tools. */
  readonly python?: boolean | PythonSandboxOptions | OwnSandboxes | undefined;
  /** The most that this node keeps. Default 4. */
  readonly maxSandboxes?: number | undefined;
  /** With `false` this node takes up no run that another left, and none takes up its own. Default true. */
  readonly resumeRuns?: boolean | undefined;
}

export interface RateLimit {
  /** For one user in one window, on all nodes together. Default 30,000. */
  readonly requests?: number | undefined;
  /** Default 60,000. */
  readonly windowMs?: number | undefined;
}

export interface ServerOptions {
  /** Without a `registry`, shares, the audit log and rate limits are kept in this process. */
  readonly store: Store & { readonly registry?: Registry | undefined };
  /** Default: from `TIERLINE_JWT_SECRET` or `TIERLINE_JWKS_URL`. With neither, `createServer` throws. */
  readonly auth?: Auth | undefined;
  readonly encryption?: EncryptionOptions | undefined;
  /** Takes summaries and embeddings to workers. The server does not close it. */
  readonly queue?: Pick<JobQueue, 'enqueue'> | undefined;
  /** Default: pino, to standard output. */
  readonly logger?: Logger | false | undefined;
  /** Default: new metrics. `false` removes `/metrics`. */
  readonly metrics?: Metrics | false | undefined;
  readonly limits?: RequestLimits | undefined;
  readonly rateLimit?: RateLimit | false | undefined;
  /** How long entries of the audit log are kept. Default: 90 days. */
  readonly auditMaxAgeMs?: number | undefined;
  /** The origins of other sites whose pages may call, such as `https://app.example.com`. */
  readonly cors?: readonly string[] | undefined;
  /** What the host's paths begin with, such as `/context`. */
  readonly basePath?: string | undefined;
  /** The model and tools of chats and tasks. Without it, the routes that need them answer 501. */
  readonly agent?: ServerAgentOptions | undefined;
  /** Gives callers the words of a model's or the store's failure. For a server whose only user runs it. */
  readonly showCauses?: boolean | undefined;
  /** Sends a live `status` frame also after a pack or a charge that came without a message. It costs more reads. */
  readonly watchCalls?: boolean | undefined;
  /** The rest of `createTierline`'s options. */
  readonly engine?: Omit<TierlineOptions, 'store' | 'enqueue' | 'logger'> | undefined;
}
