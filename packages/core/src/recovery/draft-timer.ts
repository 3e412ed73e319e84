const FIRST_DELAY_MS = 250;
/** Each draft rewrites the whole reply, so a long one is saved less often, down to this. */
const LONGEST_DELAY_MS = 2000;
const GROWTH = 1.1;

/** Saves a stream's progress a moment after something has arrived, even if nothing more does. */
export class DraftTimer {
  private timer: ReturnType<typeof setTimeout> | undefined;
  private delayMs = FIRST_DELAY_MS;

  /** `save` must not throw. */
  constructor(private readonly save: () => void) {}

  poke(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.delayMs = Math.min(LONGEST_DELAY_MS, this.delayMs * GROWTH);
      this.save();
    }, this.delayMs);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
