import type { Logger, Registry, RegistryEntry, RegistrySpace } from '@tierline/core';
import { loggable } from '../loggable.ts';

const DEFAULT_MAX_AGE_MS = 90 * 24 * 3_600_000;
const FLUSH_MS = 250;
const PRUNE_EVERY_MS = 3_600_000;
/** While the store is down. Beyond it, entries go to the server's log. */
const MOST_WAITING = 50_000;
const BATCH = 500;

export interface AuditEvent {
  /** Whose workspace, and so whose log. */
  readonly owner: string;
  /** Another user's, which has shared nothing with this one. */
  readonly workspace?: string | undefined;
  readonly user: string;
  readonly action: string;
  readonly status: number;
  readonly session?: string | undefined;
  readonly agent?: string | undefined;
  readonly project?: string | undefined;
  readonly target?: string | undefined;
  readonly role?: string | undefined;
}

export interface AuditEntry extends Omit<AuditEvent, 'owner'> {
  readonly id: string;
  readonly at: Date;
}

const spaceOf = (owner: string): RegistrySpace => ({ owner, space: 'audit' });
const sortable = (value: number): string => Math.max(0, Math.floor(value)).toString(36).padStart(9, '0');

/** Entries are written in batches, a moment after the answer, so that a turn waits for no second commit. */
export class AuditLog {
  private readonly node = crypto.randomUUID().slice(0, 8);
  private readonly waiting = new Map<string, RegistryEntry[]>();
  private readonly pruned = new Set<string>();
  private prunedSince = 0;
  private added = 0;
  private written = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private writing: Promise<void> = Promise.resolve();
  private isClosed = false;

  constructor(
    private readonly registry: Registry,
    private readonly logger: Logger,
    private readonly now: () => number,
    private readonly maxAgeMs: number = DEFAULT_MAX_AGE_MS,
  ) {}

  add({ owner, ...event }: AuditEvent): void {
    const at = this.now();
    const value = JSON.stringify({ at, ...event });
    if (this.isClosed || this.added - this.written >= MOST_WAITING) {
      this.spill(owner, value);
      return;
    }
    const entries = this.waiting.get(owner) ?? [];
    entries.push({ key: sortable(at) + sortable(this.added++) + this.node, value });
    this.waiting.set(owner, entries);
    this.schedule();
  }

  /** The newest first. */
  async list(owner: string, limit: number, below: string | undefined): Promise<AuditEntry[]> {
    await this.flush();
    const entries = await this.registry.list(spaceOf(owner), { limit, below, descending: true });
    return entries.map(({ key, value }) => {
      const stored = JSON.parse(value);
      return { id: key, ...stored, at: new Date(stored.at) };
    });
  }

  /** It never rejects: what could not be written waits for the next time. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writing = this.writing
      .then(() => this.write())
      .catch((error: unknown) => {
        this.logger.error({ error: loggable(error) }, 'the audit log could not be written');
        this.schedule();
      });
    return this.writing;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.flush();
    for (const [owner, entries] of this.waiting) for (const { value } of entries) this.spill(owner, value);
  }

  private schedule(): void {
    if (this.timer !== undefined || this.isClosed) return;
    this.timer = setTimeout(() => this.flush(), FLUSH_MS);
    this.timer.unref?.();
  }

  private spill(owner: string, value: string): void {
    this.logger.warn({ owner, entry: JSON.parse(value) }, 'an audit entry was not stored');
  }

  private async write(): Promise<void> {
    for (const [owner, entries] of [...this.waiting]) {
      for (let left = entries.length; left > 0; left -= BATCH) {
        const batch = entries.slice(0, Math.min(left, BATCH));
        await this.registry.put(spaceOf(owner), batch);
        this.written += entries.splice(0, batch.length).length;
      }
      if (entries.length === 0) this.waiting.delete(owner);
      await this.prune(owner);
    }
  }

  private async prune(owner: string): Promise<void> {
    const now = this.now();
    if (now - this.prunedSince > PRUNE_EVERY_MS) {
      this.pruned.clear();
      this.prunedSince = now;
    }
    if (this.pruned.has(owner) || now <= this.maxAgeMs) return;
    this.pruned.add(owner);
    await this.registry.remove(spaceOf(owner), { below: sortable(now - this.maxAgeMs) });
  }
}
