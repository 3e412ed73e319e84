import { TierlineError } from '../errors.ts';
import type { SessionIdentity } from '../events.ts';
import { randomKey } from '../log/ids.ts';
import { callStore } from '../log/records.ts';
import type { SessionState } from '../log/state.ts';
import type { Store } from '../ports/store.ts';
import type { Announcer } from '../session/announcer.ts';
import type { Transaction } from '../session/transaction.ts';

const HEARTBEAT_MS = 10_000;
/** After this long without a heartbeat, a writer counts as dead where the store cannot tell. */
const SILENCE_MS = 45_000;
const MAX_WRITERS = 16;
const ID_LENGTH = 12;
const CONVERSATION_STREAMS = ['item', 'pack', 'boundary'] as const;

export interface Liveness {
  readonly status: 'alive' | 'dead' | 'closed';
  readonly seenAt?: number;
}

/** The timer keeps neither the process nor a forgotten Tierline alive. */
function startHeartbeat(writer: WeakRef<Writer>): () => void {
  const timer = setInterval(() => {
    const alive = writer.deref();
    if (alive) alive.beat();
    else clearInterval(timer);
  }, HEARTBEAT_MS);
  (timer as { unref?: () => void }).unref?.();
  return (): void => clearInterval(timer);
}

/** This Tierline, as others on the same store see it. One heartbeat serves all of its sessions. */
export class Writer {
  readonly id = randomKey().slice(0, ID_LENGTH);
  private touchedAt: number | undefined;
  private stopHeartbeat: (() => void) | undefined;
  private beating: Promise<void> | undefined;
  private lastSession: SessionIdentity = { sessionId: '', agent: '', owner: '' };

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
    private readonly announcer: Announcer,
  ) {}

  /** Makes this writer known to the store, before anything stored names it. */
  async arrive(): Promise<void> {
    // A process that was frozen, as on a serverless host, has missed its heartbeats.
    if (this.touchedAt === undefined || Math.abs(this.now() - this.touchedAt) > 2 * HEARTBEAT_MS)
      await this.touch();
    this.stopHeartbeat ??= startHeartbeat(new WeakRef(this));
  }

  /** Before a commit: a call that moves the conversation on makes this its latest writer. */
  async sign(tx: Transaction): Promise<void> {
    const movesOn = !tx.isRelay && CONVERSATION_STREAMS.some((stream) => tx.records.hasGrown(stream));
    const holdsLease = tx.state.lease?.writer === this.id;
    // A worker that summarizes ahead must not hide the death of the process that held the conversation.
    if (movesOn) await this.takeOver(tx);
    else if (holdsLease) await this.arrive();
  }

  async takeOver({ state, handle }: Transaction): Promise<void> {
    this.lastSession = handle;
    await this.arrive();
    state.writers = [...this.others(state), this.id].slice(-MAX_WRITERS);
  }

  /** For `session.close`. */
  leave(state: SessionState): void {
    const { writers = [] } = state;
    if (writers.at(-1) === this.id) state.writers = [...this.others(state), ''];
    else if (writers.includes(this.id)) state.writers = writers.filter((id) => id !== this.id);
  }

  others({ writers = [] }: SessionState): string[] {
    return writers.filter((id) => id !== this.id && id !== '');
  }

  async livenessOf(id: string): Promise<Liveness> {
    const found = await callStore(() => this.store.getWriter(id));
    if (!found) return { status: 'closed' };
    const { seenAt, isAlive = this.now() - seenAt < SILENCE_MS } = found;
    return { status: isAlive ? 'alive' : 'dead', seenAt };
  }

  async isLeasedElsewhere({ state: { lease }, now }: Transaction): Promise<boolean> {
    if (!lease || lease.writer === this.id || lease.until <= now) return false;
    return (await this.livenessOf(lease.writer)).status === 'alive';
  }

  beat(): void {
    this.beating ??= this.touch()
      .catch((error: unknown) => {
        if (TierlineError.is(error, 'closed')) this.stopHeartbeat?.();
        else this.announcer.error(this.lastSession, error);
      })
      .finally(() => {
        this.beating = undefined;
      });
  }

  /** A store that is down must not keep the rest from closing. */
  async close(): Promise<void> {
    if (this.touchedAt === undefined) return;
    this.stopHeartbeat?.();
    await this.beating;
    await callStore(() => this.store.removeWriter(this.id)).catch((error: unknown) => {
      if (!TierlineError.is(error, 'closed')) this.announcer.error(this.lastSession, error);
    });
  }

  private async touch(): Promise<void> {
    const at = this.now();
    await callStore(() => this.store.touchWriter(this.id, at));
    this.touchedAt = at;
  }
}
