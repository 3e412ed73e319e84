import { TierlineError } from '@tierline/core';

const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 15_000;

export const isOutage = (error: unknown): boolean => TierlineError.is(error, 'store_failed');

/**
 * Lets go of a held journal entry, and throws as `release` does. Through an outage it goes on trying in the
 * background, or other processes would see the entry as held for as long as this one lives.
 */
export async function releaseOrRetry(release: () => Promise<void>, waitMs = FIRST_WAIT_MS): Promise<void> {
  try {
    await release();
  } catch (error) {
    // The caller has the first error. A later one of another kind means that there is nothing left to release.
    const again = (): Promise<void> =>
      releaseOrRetry(release, Math.min(LONGEST_WAIT_MS, 2 * waitMs)).catch(() => undefined);
    if (isOutage(error)) (setTimeout(again, waitMs) as { unref?: () => void }).unref?.();
    throw error;
  }
}
