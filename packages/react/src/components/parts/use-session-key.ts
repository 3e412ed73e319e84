import { useCurrentSession } from '../../hooks/session-hooks.ts';
import { nameOf } from '../../sources/backend.ts';

/** A React key under which no state outlives a change of session. Undefined without a session. */
export function useSessionKey(): string | undefined {
  const { sessionId, agent, owner } = useCurrentSession();
  return sessionId === undefined ? undefined : nameOf({ id: sessionId, agent, owner });
}
