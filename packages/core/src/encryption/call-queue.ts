import { TierlineError } from '../errors.ts';

/**
 * Encrypting takes longer for one call than for the next. The queue lets them prepare at once, and still hands them
 * to the inner store in the order made. It does not wait for the store's answers.
 */
export class CallQueue {
  #lastStart: Promise<unknown> = Promise.resolve();
  readonly #inFlight = new Set<Promise<unknown>>();
  #isClosed = false;

  /** `prepare` gives the call to make in its turn. `check` runs just before that, and holds later calls back. */
  run<Result>(prepare: () => Promise<() => Promise<Result>>, check?: () => Promise<void>): Promise<Result> {
    if (this.#isClosed) {
      const fix = 'Create a new store.';
      return Promise.reject(new TierlineError('closed', 'The encrypted store is closed.', { fix }));
    }
    const prepared = prepare();
    const started = Promise.allSettled([prepared, this.#lastStart]).then(async () => {
      const call = await prepared;
      await check?.();
      // Boxed, so that `started` does not wait for it.
      return { answer: call() };
    });
    this.#lastStart = started.then(
      () => undefined,
      () => undefined,
    );
    const result = started.then(({ answer }) => answer);
    const release = (): boolean => this.#inFlight.delete(settled);
    const settled: Promise<unknown> = result.then(release, release);
    this.#inFlight.add(settled);
    return result;
  }

  /** Takes no more calls, and waits for those in flight. */
  async drain(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.#inFlight);
  }
}
