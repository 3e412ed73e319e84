import type { EncryptionOptions, JobQueue, Logger, Registry, Store, TierlineOptions } from '@tierline/core';
import type { Metrics } from '@tierline/metrics';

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
  /** The rest of `createTierline`'s options. */
  readonly engine?: Omit<TierlineOptions, 'store' | 'enqueue' | 'logger'> | undefined;
}
