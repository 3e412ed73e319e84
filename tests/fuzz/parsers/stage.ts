import { createTierline, type Session, type Tierline, TierlineError } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { everythingIn } from '../../support/stores.ts';
import type { Trial } from '../parser.ts';

export interface Stage extends Required<Pick<Trial, 'stored' | 'end'>> {
  readonly tierline: Tierline;
}

const ignore = (): void => undefined;
export const logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** An engine on an empty store, with a clock that stands still. */
export function newStage(): Stage {
  const store = memoryStore();
  const tierline = createTierline({ store, logger, now: () => Date.UTC(2026, 0, 1) });
  const failures: unknown[] = [];
  tierline.on('error', ({ error }) => failures.push(error));
  return {
    tierline,
    stored: () => everythingIn(store),
    async end() {
      await tierline.idle();
      await tierline.close();
      if (failures.length > 0) throw failures[0];
    },
  };
}

export async function newSession(): Promise<Stage & { readonly session: Session }> {
  const stage = newStage();
  return { ...stage, session: await stage.tierline.session('chat', { project: 'shop' }) };
}

/** For a call that valid content can make too large. */
export function unlessTooLarge(error: unknown): void {
  if (!TierlineError.is(error, 'budget_too_small')) throw error;
}
