import type { Registry, RegistrySpace, Session } from '@tierline/core';
import { HttpError } from '../http/errors.ts';
import { digest, startingWith } from '../registry/shares.ts';

/** One for all owners, so that any node finds what a dead one left. */
const SPACE: RegistrySpace = { owner: '', space: 'work' };
const DEFAULT_MOST = 8;
const BUSY_WAIT_MS = 5000;
const PAGE = 500;

/** A note that a user has a model or a test at work. */
export interface Work {
  readonly key: string;
  /** When its node last vouched for it. */
  readonly at: number;
  /** For a run. */
  readonly session?: Pick<Session, 'id' | 'owner' | 'agent'> | undefined;
  /** How often the run has been resumed at this step. */
  readonly resumed?: { readonly step: number; readonly times: number } | undefined;
}

/** What is at work on all nodes. It bounds each user's share, and outlives a node. */
export class WorkList {
  private readonly held = new Map<string, Work>();
  private readonly admissions = new Map<string, Promise<unknown>>();
  private vouching: Promise<void> | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly now: () => number,
    private readonly most: number = DEFAULT_MOST,
  ) {}

  /** Throws `rate_limited`. A node admits a user's requests in turn, so that a burst does not refuse itself. */
  admit(user: string, session?: Session): Promise<Work> {
    const admitted = Promise.resolve(this.admissions.get(user)).then(() => this.enter(user, session));
    const turn = Promise.allSettled([admitted]).then(() => {
      if (this.admissions.get(user) === turn) this.admissions.delete(user);
    });
    this.admissions.set(user, turn);
    return admitted;
  }

  /** Makes it this node's. */
  async hold(work: Work): Promise<void> {
    await this.write([work]);
    this.held.set(work.key, work);
  }

  /** Leaves it for any node to take up. */
  abandon({ key }: Work): void {
    this.held.delete(key);
  }

  async remove(work: Work): Promise<void> {
    this.abandon(work);
    // Or that write could bring the note back.
    await Promise.allSettled([this.vouching]);
    await this.registry.put(SPACE, [{ key: work.key, value: undefined }]);
  }

  async vouch(): Promise<void> {
    if (this.held.size === 0) return;
    this.vouching = this.write([...this.held.values()]);
    await this.vouching;
  }

  async *elsewhere(): AsyncGenerator<Work> {
    for (let from: string | undefined = ''; from !== undefined; ) {
      const entries = await this.registry.list(SPACE, { from, limit: PAGE });
      for (const { key, value } of entries) if (!this.held.has(key)) yield { ...JSON.parse(value), key };
      from = entries.length === PAGE ? `${entries.at(-1)?.key}0` : undefined;
    }
  }

  private write(works: readonly Work[]): Promise<void> {
    const at = this.now();
    return this.registry.put(
      SPACE,
      works.map(({ key, ...work }) => ({ key, value: JSON.stringify({ ...work, at }) })),
    );
  }

  /** It writes before it counts, so two nodes at once may both refuse, but never both take the last place. */
  private async enter(user: string, session: Session | undefined): Promise<Work> {
    const work = {
      key: digest(user) + crypto.randomUUID(),
      at: this.now(),
      session: session && { id: session.id, owner: session.owner, agent: session.agent },
    };
    await this.write([work]);
    const all = await this.registry.list(SPACE, { ...startingWith(digest(user)), limit: this.most + 1 });
    if (all.length <= this.most) {
      this.held.set(work.key, work);
      return work;
    }
    await this.remove(work);
    throw new HttpError('rate_limited', `A user may have ${this.most} runs, asks and tests at work.`, {
      fix: 'Wait for one to end, or cancel it.',
      facts: { limit: 'runningRuns', max: this.most, retryAfterMs: BUSY_WAIT_MS },
    });
  }
}
