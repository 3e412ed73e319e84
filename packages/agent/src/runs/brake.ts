/** `left`: the conversation has gone another way. */
export type StopCause = 'cancel' | 'time' | 'close' | 'failure' | 'left';

/** Stops a run's work. The first cause counts, except that a cancel wins over any other. */
export class Brake {
  cause: StopCause | undefined;
  private readonly work = new AbortController();
  private readonly tools = new AbortController();

  /** Nothing new begins, and the model's call ends. */
  get stopped(): AbortSignal {
    return this.work.signal;
  }

  /** Running tools are to end too. */
  get halted(): AbortSignal {
    return this.tools.signal;
  }

  stop(cause: StopCause): void {
    if (this.cause === undefined || cause === 'cancel') this.cause = cause;
    this.work.abort();
  }

  halt(cause: StopCause): void {
    this.stop(cause);
    this.tools.abort();
  }
}
