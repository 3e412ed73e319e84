import type { Logger, Store, Tierline } from '@tierline/core';
import type { Metrics } from '@tierline/metrics';
import type { Kit } from './agent/kit.ts';
import type { BodyLimits } from './http/json-body.ts';
import type { Hub } from './live/hub.ts';
import type { AuditLog } from './registry/audit-log.ts';
import type { RateLimiter } from './registry/rate-limiter.ts';
import type { Shares } from './registry/shares.ts';
import type { Access } from './users/access.ts';
import type { Identify } from './users/identify.ts';

/** What the routes of one server share. */
export interface Services {
  readonly tierline: Tierline;
  /** The engine's, so it decrypts. */
  readonly store: Store;
  readonly logger: Logger;
  readonly metrics: Metrics | undefined;
  readonly limits: BodyLimits;
  readonly identify: Identify;
  readonly access: Access;
  readonly shares: Shares;
  readonly live: Hub;
  readonly kit: Kit;
  readonly showCauses: boolean;
  readonly audit: AuditLog;
  readonly rateLimiter: RateLimiter | undefined;
  /** Aborted when the server begins to close. */
  readonly closing: AbortSignal;
  /** The OpenAPI document. */
  describe(): object;
}
