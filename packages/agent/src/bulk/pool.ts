import { Lane, type Payer } from './lane.ts';

/** Runs tasks on a bounded number of lanes. After one has thrown, the others finish and no more begin. */
export class Pool {
  private readonly idle: Lane[] = [];
  private readonly busy = new Set<Promise<void>>();
  private opened = 0;
  private failure: { readonly error: unknown } | undefined;
  private wake: (() => void) | undefined;

  constructor(
    private readonly payer: Payer,
    private readonly size: number,
    private readonly onFailure: () => void,
  ) {}

  /** Waits for a lane, which stays free until `start`. For one caller at a time. */
  async free(): Promise<Lane> {
    if (!this.failure && this.idle.length === 0) {
      if (this.opened < this.size) this.idle.push(await Lane.open(this.payer, this.opened++));
      else
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
    }
    this.throwIfFailed();
    return this.idle[0] as Lane;
  }

  start(lane: Lane, task: () => Promise<void>): void {
    this.throwIfFailed();
    this.idle.splice(this.idle.indexOf(lane), 1);
    const running = task()
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.busy.delete(running);
        this.idle.push(lane);
        this.wake?.();
      });
    this.busy.add(running);
  }

  /** Resolves when `feed` and all that it started are over, or throws the first failure. */
  async drain<Result>(feed: () => Promise<Result>): Promise<Result> {
    const result = await feed().catch((error: unknown) => this.fail(error));
    await Promise.all(this.busy);
    this.throwIfFailed();
    return result as Result;
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.onFailure();
  }

  private throwIfFailed(): void {
    if (this.failure) throw this.failure.error;
  }
}
