import { type Logger, TierlineError } from '@tierline/core';
import type { PostgresPool } from './pool.ts';

interface ConnectionOptions {
  /** Holds the tables, and is created if it is missing. Default: `tierline`, and `tierline_jobs` for a queue. */
  readonly schema?: string | undefined;
  /** The size of the pool that is made for a URL. Default: 10, and 3 for a queue. */
  readonly maxConnections?: number | undefined;
  /** The longest wait for a connection or a statement. Default: 30,000. */
  readonly timeoutMs?: number | undefined;
  /** How long a call keeps trying while a server that has answered before is away. Default: 5,000. */
  readonly reconnectMs?: number | undefined;
  /** Hears of failures that no call can report. Default: warnings of the process. */
  readonly logger?: Pick<Logger, 'warn'> | undefined;
}

export interface PostgresStoreOptions extends ConnectionOptions {
  /** A direct connection for LISTEN, which a transaction pooler cannot carry. Default: as the other connections. */
  readonly listenUrl?: string | undefined;
  /** Accept a superuser or a role with BYPASSRLS, which row-level security does not bind. Default: false. */
  readonly allowBypassRls?: boolean | undefined;
}

export interface PostgresQueueOptions extends ConnectionOptions {
  /** A job is tried again when its worker has given no sign of life for this long. Default: 40,000. */
  readonly leaseMs?: number | undefined;
}

export interface Settings {
  readonly source: string | PostgresPool;
  readonly schema: string;
  readonly maxConnections: number;
  readonly timeoutMs: number;
  readonly reconnectMs: number;
  readonly logger: Pick<Logger, 'warn'>;
}

export interface StoreSettings extends Settings {
  readonly listenUrl: string | undefined;
  readonly allowBypassRls: boolean;
}

export interface QueueSettings extends Settings {
  readonly leaseMs: number;
}

const processWarnings: Settings['logger'] = {
  warn: ({ reason }, message) => process.emitWarning(`${message} ${reason}`, 'TierlineWarning'),
};

/** It never shows the value, which may be a URL with a password. */
export function invalid(option: string, fix: string): TierlineError {
  return new TierlineError(
    'invalid_option',
    `The PostgreSQL setting ${JSON.stringify(option)} is not valid.`,
    {
      fix,
      facts: { path: option },
    },
  );
}

export function wholeNumber(option: string, value: unknown, least: number, most = 2 ** 30): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw invalid(option, `Use a whole number from ${least} to ${most}.`);
}

/** As `pg` reads it: the host may be left out. */
function parseUrl(url: string): URL | null {
  return URL.parse(url) ?? URL.parse(url.replace('@/', '@localhost/'));
}

function checkUrl(option: string, url: unknown): string {
  const parsed = typeof url === 'string' && /^postgres(ql)?:\/\//.test(url) ? parseUrl(url) : null;
  // A later @ means that part of the password would be taken for the host, and be shown as such.
  if (parsed && !/@/.test(parsed.pathname + parsed.hash + parsed.search.split('=')[0])) return url as string;
  throw invalid(
    option,
    'Give postgres://USER:PASSWORD@HOST:PORT/DATABASE, with signs in the password percent-encoded.',
  );
}

function readShared(
  source: Settings['source'],
  options: ConnectionOptions,
  defaults: Pick<Settings, 'schema' | 'maxConnections'>,
  ownNames: readonly string[],
): Settings {
  if (typeof options !== 'object' || options === null)
    throw invalid('options', 'Give an object, or leave it out.');
  const names = ['schema', 'maxConnections', 'timeoutMs', 'reconnectMs', 'logger', ...ownNames];
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) throw invalid(unknown, `The options are ${names.join(', ')}.`);
  const { schema = defaults.schema, logger = processWarnings } = options;
  if (typeof schema !== 'string' || !/^[a-z_][a-z0-9_]{0,39}$/.test(schema)) {
    throw invalid('schema', 'Use up to 40 lower-case letters, digits and underscores, with no digit first.');
  }
  if (typeof logger?.warn !== 'function') throw invalid('logger', 'Give an object with a warn method.');
  return {
    source,
    schema,
    logger,
    maxConnections: wholeNumber('maxConnections', options.maxConnections ?? defaults.maxConnections, 1),
    timeoutMs: wholeNumber('timeoutMs', options.timeoutMs ?? 30_000, 1),
    reconnectMs: wholeNumber('reconnectMs', options.reconnectMs ?? 5000, 0),
  };
}

export function readStoreSettings(
  source: string | PostgresPool,
  options: PostgresStoreOptions = {},
): StoreSettings {
  const isPool =
    typeof source === 'object' && typeof source?.connect === 'function' && Boolean(source.options);
  const defaults = { schema: 'tierline', maxConnections: 10 };
  const shared = readShared(isPool ? source : checkUrl('url', source), options, defaults, [
    'listenUrl',
    'allowBypassRls',
  ]);
  const { listenUrl, allowBypassRls = false } = options;
  if (typeof allowBypassRls !== 'boolean') throw invalid('allowBypassRls', 'Use true or false.');
  return {
    ...shared,
    allowBypassRls,
    listenUrl: listenUrl === undefined ? undefined : checkUrl('listenUrl', listenUrl),
  };
}

export function readQueueSettings(url: string, options: PostgresQueueOptions = {}): QueueSettings {
  const shared = readShared(checkUrl('url', url), options, { schema: 'tierline_jobs', maxConnections: 3 }, [
    'leaseMs',
  ]);
  return { ...shared, leaseMs: wholeNumber('leaseMs', options.leaseMs ?? 40_000, 1000, 3_600_000) };
}
