import { setTimeout as sleep } from 'node:timers/promises';
import { isLocked, toStoreError } from './failures.ts';
import type { Settings } from './settings.ts';

const longestPauseMs = 50;

/** Tries again, without blocking the thread, until `lockTimeoutMs` after `since`. Any failure is typed. */
export async function retryWhileLocked<Result>(
  { path, lockTimeoutMs }: Settings,
  since: number,
  attempt: () => Result,
): Promise<Result> {
  for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, longestPauseMs)) {
    try {
      return attempt();
    } catch (error) {
      if (!isLocked(error) || performance.now() >= since + lockTimeoutMs) throw toStoreError(error, path);
    }
    await sleep(Math.random() * pauseMs);
  }
}
