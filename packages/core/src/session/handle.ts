import type { SessionIdentity } from '../events.ts';
import type { Erasure } from '../log/erasure.ts';
import type { SessionOptions } from '../options.ts';
import type { StoredSession } from '../ports/store.ts';
import { PROJECT_AGENT } from './reserved.ts';

/** Names a session. Until it has been opened, it has no key, and holds the settings to store. */
export interface Handle extends SessionIdentity {
  key?: string | undefined;
  settings?: SessionOptions | undefined;
  /** These two as last known, for when the store is down. */
  budget?: number | undefined;
  erased?: readonly Erasure[] | undefined;
  /** Never stored, so that no import can bring it. */
  readonly isUnbilled?: boolean | undefined;
}

export function laneOf({ owner, agent, sessionId }: SessionIdentity): string {
  return JSON.stringify([owner, agent, sessionId]);
}

export function handleOf({ owner, key, name, agent }: StoredSession): Handle {
  return { owner, key, sessionId: name, agent };
}

export function projectHandle(id: string, owner: string): Handle {
  return { sessionId: id, agent: PROJECT_AGENT, owner };
}
