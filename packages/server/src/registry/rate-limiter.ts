import type { Registry } from '@tierline/core';
import { HttpError } from '../http/errors.ts';
import type { RateLimit } from '../options.ts';

/** A node takes requests from the shared counter in lots, so that most of them cost no write. */
const LOTS = 200;

interface Allowance {
  left: number;
  isSpent: boolean;
  refusals: number;
  refill?: Promise<void> | undefined;
}

/** Fixed windows. The nodes together never admit more than the limit, and each may leave one lot unused. */
export class RateLimiter {
  private readonly requests: number;
  private readonly windowMs: number;
  private readonly lot: number;
  private readonly allowances = new Map<string, Allowance>();
  private window = 0;

  constructor(
    private readonly registry: Registry,
    private readonly now: () => number,
    { requests = 30_000, windowMs = 60_000 }: RateLimit,
  ) {
    this.requests = requests;
    this.windowMs = windowMs;
    this.lot = Math.ceil(requests / LOTS);
  }

  /** Throws `rate_limited`. */
  async admit(user: string): Promise<void> {
    const now = Math.floor(this.now());
    // Its start, not its number, so that a longer window after a restart is not taken for an old one.
    const window = now - (now % this.windowMs);
    if (window !== this.window) this.allowances.clear();
    this.window = window;
    const allowance = this.allowances.get(user) ?? { left: 0, isSpent: false, refusals: 0 };
    this.allowances.set(user, allowance);
    while (allowance.left === 0 && !allowance.isSpent) {
      allowance.refill ??= this.refill(user, window, allowance).finally(() => {
        allowance.refill = undefined;
      });
      await allowance.refill;
    }
    if (allowance.left > 0) {
      allowance.left--;
      return;
    }
    throw new HttpError('rate_limited', `You have made ${this.requests} requests in ${this.windowMs} ms.`, {
      fix: 'Wait for as long as Retry-After says.',
      facts: { retryAfterMs: window + this.windowMs - now, first: allowance.refusals++ === 0 },
    });
  }

  private async refill(user: string, window: number, allowance: Allowance): Promise<void> {
    const lots = await this.registry.count({ owner: user, space: 'requests' }, window);
    allowance.left = Math.max(0, Math.min(this.lot, this.requests - (lots - 1) * this.lot));
    allowance.isSpent = lots * this.lot >= this.requests;
  }
}
