import { createTierline, encryptedStore, type Tierline } from '@tierline/core';
import { createMetrics } from '@tierline/metrics';
import { pino } from 'pino';
import { journalFrames } from './agent/journal-frames.ts';
import { createKit } from './agent/kit.ts';
import { createApp } from './http/app.ts';
import { openApiDocument } from './http/openapi.ts';
import { Hub } from './live/hub.ts';
import { publishProgress } from './live/progress.ts';
import { Relay } from './live/relay.ts';
import { sealWith } from './live/seal.ts';
import { loggable } from './loggable.ts';
import { checkServerOptions } from './option-checks.ts';
import type { ServerOptions } from './options.ts';
import { AuditLog } from './registry/audit-log.ts';
import { processRegistry } from './registry/process-registry.ts';
import { RateLimiter } from './registry/rate-limiter.ts';
import { Shares } from './registry/shares.ts';
import { allRoutes } from './routes/index.ts';
import type { Services } from './services.ts';
import { Access } from './users/access.ts';
import { createIdentify } from './users/identify.ts';

const DEFAULT_BODY_BYTES = 64 * 1024 * 1024;
const DEFAULT_NESTING = 256;

export interface TierlineServer {
  /** Answers a request. It never rejects, and needs no `this`. */
  readonly fetch: (request: Request, env?: unknown) => Promise<Response>;
  /** The engine, which checks nobody's access. */
  readonly tierline: Tierline;
  /** Finishes calls in flight, leaves its runs to be resumed, writes out the audit log and closes the store. Safe to call twice. */
  close(): Promise<void>;
}

const servicesByServer = new WeakMap<Tierline, Services>();

/** For the parts of this package that work outside a route. */
export function servicesOf(server: Pick<TierlineServer, 'tierline'>): Services | undefined {
  return servicesByServer.get(server.tierline);
}

/** Throws `invalid_option`, also when nothing says how users are identified. */
export function createServer(options: ServerOptions): TierlineServer {
  checkServerOptions(options);
  const { encryption, queue, rateLimit = {}, cors = [], engine } = options;
  const basePath = (options.basePath ?? '').replace(/\/$/, '');
  const now = engine?.now ?? Date.now;
  const logger = options.logger || pino({ enabled: options.logger !== false });
  const identify = createIdentify(options.auth, cors, logger);
  const registry = options.store.registry ?? processRegistry();
  const store = encryption ? encryptedStore(options.store, encryption) : options.store;
  const tierline = createTierline({
    ...engine,
    store,
    logger,
    enqueue: queue && ((job) => queue.enqueue(job)),
  });
  const relay = new Relay(registry, sealWith(encryption?.indexKey), logger);
  const kit = createKit(options, { tierline, registry, relay, logger, now });
  const stopPublishing = publishProgress(tierline, registry, logger);
  const metrics = options.metrics === false ? undefined : (options.metrics ?? createMetrics());
  const stopObserving = metrics?.observe(tierline);
  const routes = allRoutes.filter(({ id }) => metrics || id !== 'getMetrics');
  const shares = new Shares(registry);
  const closing = new AbortController();
  let document: object | undefined;
  let closed: Promise<void> | undefined;

  const services: Services = {
    tierline,
    store,
    logger,
    metrics,
    identify,
    shares,
    kit,
    showCauses: options.showCauses === true,
    limits: {
      bodyBytes: options.limits?.bodyBytes ?? DEFAULT_BODY_BYTES,
      nesting: options.limits?.nesting ?? DEFAULT_NESTING,
    },
    access: new Access(tierline, shares),
    audit: new AuditLog(registry, logger, now, options.auditMaxAgeMs),
    rateLimiter: rateLimit ? new RateLimiter(registry, now, rateLimit) : undefined,
    live: new Hub(
      relay,
      { readJournal: journalFrames(tierline, kit.agent, kit.shown), watchCalls: options.watchCalls === true },
      logger,
      options.limits?.liveConnections,
    ),
    closing: closing.signal,
    describe() {
      document ??= openApiDocument(routes, basePath);
      return document;
    },
  };
  servicesByServer.set(tierline, services);
  const app = createApp(services, routes, { basePath, origins: cors });

  const close = async (): Promise<void> => {
    closing.abort();
    services.live.close();
    await kit
      .close()
      .catch((error: unknown) => logger.error({ error: loggable(error) }, 'a sandbox did not close'));
    relay.close();
    stopPublishing();
    await services.audit.close();
    await tierline.close().finally(stopObserving);
  };
  return {
    fetch: async (request, env) => app.fetch(request, env),
    tierline,
    close() {
      closed ??= close();
      return closed;
    },
  };
}
