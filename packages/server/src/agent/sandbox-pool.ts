import type { Sandbox } from '@tierline/agent';
import { TierlineError } from '@tierline/core';

const DEFAULT_MOST = 4;

interface Berth {
  readonly sandbox: Promise<Sandbox>;
  users: number;
}

interface Waiter {
  readonly tenant: string;
  resolve(berth: Berth): void;
  reject(error: unknown): void;
}

const closed = (): TierlineError =>
  new TierlineError('closed', 'The server is closing.', { fix: 'Try again.' });

async function discard({ sandbox }: Berth): Promise<void> {
  // One that could not be made has thrown to its users.
  await (await sandbox.catch(() => undefined))?.close();
}

/** At most so many sandboxes, each with one tenant for its whole life. The idle one that was used longest ago makes room. */
export class SandboxPool {
  /** The most recently used come last. */
  private readonly berths = new Map<string, Berth>();
  /** Served in order, so that busy tenants cannot keep another out. */
  private readonly waiters = new Set<Waiter>();
  private isClosed = false;

  constructor(
    private readonly create: () => Sandbox,
    private readonly most: number = DEFAULT_MOST,
  ) {}

  /** It holds a place only while it runs, and the pool does the closing. */
  of(tenant: string): Sandbox {
    return {
      run: async (code, options) => {
        const berth = await this.enter(tenant, options?.signal);
        try {
          const sandbox = await berth.sandbox.catch((error: unknown) => {
            if (this.berths.get(tenant) === berth) this.berths.delete(tenant);
            throw error;
          });
          return await sandbox.run(code, options);
        } finally {
          berth.users--;
          this.serve();
        }
      },
      close: async () => undefined,
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const waiter of this.waiters) waiter.reject(closed());
    this.waiters.clear();
    const berths = [...this.berths.values()];
    this.berths.clear();
    await Promise.all(berths.map(discard));
  }

  private async enter(tenant: string, signal: AbortSignal | undefined): Promise<Berth> {
    if (this.isClosed) throw closed();
    let giveUp = (): void => undefined;
    return new Promise<Berth>((resolve, reject) => {
      const waiter = { tenant, resolve, reject };
      giveUp = (): void => {
        this.waiters.delete(waiter);
        reject(new TierlineError('aborted', 'The wait for a sandbox was stopped.', { fix: 'Run it again.' }));
        this.serve();
      };
      if (signal?.aborted) return giveUp();
      signal?.addEventListener('abort', giveUp);
      this.waiters.add(waiter);
      this.serve();
    }).finally(() => signal?.removeEventListener('abort', giveUp));
  }

  private serve(): void {
    for (const waiter of this.waiters) {
      const berth = this.berths.get(waiter.tenant) ?? this.vacancy();
      if (!berth) return;
      berth.users++;
      this.berths.delete(waiter.tenant);
      this.berths.set(waiter.tenant, berth);
      this.waiters.delete(waiter);
      waiter.resolve(berth);
    }
  }

  private vacancy(): Berth | undefined {
    let freed = Promise.resolve();
    if (this.berths.size >= this.most) {
      const [tenant, idle] = [...this.berths].find(([, { users }]) => users === 0) ?? [];
      if (tenant === undefined || !idle) return undefined;
      this.berths.delete(tenant);
      freed = discard(idle);
    }
    return { sandbox: freed.then(() => this.create()), users: 0 };
  }
}
