import { type Command, InvalidArgumentError } from 'commander';
import { hasKeys, keysOf } from '../database/keys.ts';
import { isPostgres } from '../database/location.ts';
import { parsePort } from '../service/address.ts';
import { type AuthFlags, authOf } from '../service/auth.ts';
import { openBackend } from '../service/backend.ts';
import { loadConfig } from '../service/config-file.ts';
import { runService } from '../service/lifetime.ts';
import { addServiceOptions, type ServiceFlags } from '../service/service-options.ts';
import type { Io } from '../terminal/terminal.ts';
import { dbOption } from './database-options.ts';
import { parseCount, parseName, usageError } from './options.ts';

interface ServeFlags extends ServiceFlags, AuthFlags {
  readonly port: number;
  /** False for --no-rate-limit. */
  readonly rateLimit?: number | false;
  readonly runningRuns?: number;
  readonly cors?: readonly string[];
}

const DEFAULT_PORT = 8787;
const MINUTE_MS = 60_000;

function addOrigins(text: string, earlier: readonly string[] = []): string[] {
  const origins = text.split(',').map((origin) => origin.trim().replace(/\/$/, ''));
  if (origins.every((origin) => /^[a-z][\w+.-]*:\/\/[^/*\s]+$/.test(origin))) return [...earlier, ...origins];
  throw new InvalidArgumentError('Give an origin, such as https://app.example.com.');
}

async function runServe(flags: ServeFlags, io: Io): Promise<void> {
  const { db, host, port, cors, rateLimit, concurrency, runningRuns } = flags;
  const hasWorkers = isPostgres(db);
  const auth = authOf(flags, io.env);
  if (hasWorkers && concurrency !== undefined)
    throw usageError(
      'On PostgreSQL, serve runs no background jobs.',
      'Give --concurrency to tierline worker.',
    );
  const { agent, ...engine } = await loadConfig(flags.config);

  await runService(flags, io, async (logger, defer) => {
    const { createServer, createWorker, listen } = await import('@tierline/server');
    const metrics = (await import('@tierline/metrics')).createMetrics();
    const { store, queue } = await openBackend(db, io, logger, defer);
    const server = createServer({
      store,
      queue,
      auth,
      agent,
      engine,
      logger,
      metrics,
      cors,
      encryption: hasKeys(io.env) ? keysOf(io.env) : undefined,
      limits: { runningRuns },
      rateLimit: rateLimit === false ? false : { requests: rateLimit, windowMs: MINUTE_MS },
    });
    defer(() => server.close());
    const { tierline } = server;
    const worker = hasWorkers ? undefined : createWorker({ tierline, queue, logger, metrics, concurrency });
    // The listener calls this after the last request, and running jobs still need the engine.
    const close = async (): Promise<void> => {
      await worker?.stop();
      await server.close();
    };
    const listener = await listen({ ...server, close }, { host, port });
    defer(() => listener.close());
    if (worker) await worker.start();
    else logger.info({}, 'background jobs wait for tierline worker');
    return `Listening on ${listener.url}`;
  });
}

export function addServeCommand(program: Command, io: Io): void {
  const command = program
    .command('serve')
    .summary('serve a database over HTTP')
    .description(
      'Serve a database over HTTP. Users are known by their JWT, checked with TIERLINE_JWT_SECRET or --jwks-url.',
    )
    .addOption(dbOption('a SQLite file, created if need be, or a postgres:// URL'))
    .option('--port <number>', 'the port, or 0 for any free one', parsePort, DEFAULT_PORT)
    .option('--local', 'one user and no tokens, on loopback only')
    .option('--jwks-url <url>', 'where the public keys of tokens are (or TIERLINE_JWKS_URL)', parseName)
    .option('--issuer <iss>', 'the issuer that a token must name (or TIERLINE_JWT_ISSUER)', parseName)
    .option('--audience <aud>', 'the audience that a token must name (or TIERLINE_JWT_AUDIENCE)', parseName)
    .option('--rate-limit <number>', "a user's requests a minute, on all nodes (default: 30,000)", parseCount)
    .option('--no-rate-limit', 'do not limit requests')
    .option('--running-runs <number>', "a user's runs at work, on all nodes (default: 8)", parseCount)
    .option('--cors <origin>', 'let pages of this origin call; it can be repeated', addOrigins);
  addServiceOptions(command).action((flags: ServeFlags) => runServe(flags, io));
}
