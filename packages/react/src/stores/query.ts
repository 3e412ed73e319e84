import { toError } from '../errors.ts';
import type { Hub } from './hub.ts';
import { Store, sleep } from './store.ts';
import { reuse } from './values.ts';

/** The events of one change come close together. */
const GATHER_MS = 10;

export interface QueryState<Value> {
  readonly value?: Value | undefined;
  readonly isLoading: boolean;
  readonly error?: Error | undefined;
}

/** A value that is read again on demand. Its reads take turns, so an older one never lands on a newer. */
export abstract class Query<Value> extends Store<QueryState<Value>> {
  private turn: Promise<unknown> = Promise.resolve();
  private waiting: Promise<void> | undefined;
  private pushes = 0;

  constructor(source: Hub) {
    super(source, { isLoading: true });
    void this.refresh();
  }

  /** Resolves after a read that began later than this call, and never rejects. Calls share a read that is still waiting. */
  refresh(): Promise<void> {
    this.waiting ??= this.inTurn(async () => {
      await Promise.all([this.ready?.(), sleep(GATHER_MS)]);
      this.waiting = undefined;
      if (this.isStopped) return;
      const { pushes } = this;
      try {
        const value = await this.read();
        if (pushes === this.pushes) this.push(value);
      } catch (error) {
        if (pushes === this.pushes) this.set({ isLoading: false, error: toError(error) });
      }
    });
    return this.waiting;
  }

  /** Also overtakes a read that is under way. */
  push(value: Value): void {
    this.pushes++;
    this.set({ value: reuse(this.state.value, value), isLoading: false, error: undefined });
  }

  protected inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.turn.then(task);
    this.turn = done.catch(() => undefined);
    return done;
  }

  protected ready?(): Promise<unknown>;
  protected abstract read(): Promise<Value>;
}

/** A list that is read again as far as it has been paged through. */
export async function grow(query: (Query<unknown> & { pages: number }) | undefined): Promise<void> {
  if (!query) return;
  query.pages++;
  await query.refresh();
  if (query.state.error) throw query.state.error;
}
