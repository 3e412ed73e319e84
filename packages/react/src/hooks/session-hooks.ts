import type { RunInfo } from '@tierline/agent';
import { useCallback, useEffect, useMemo, useRef } from 'react';
import type { AnySession } from '../sources/backend.ts';
import { sessionListActions } from '../stores/actions.ts';
import { CONNECTING, channelOf } from '../stores/channel.ts';
import { ALL_CHANGES } from '../stores/ownership.ts';
import { grow } from '../stores/query.ts';
import { change, linkOf } from '../stores/scope.ts';
import { sessionsOf } from '../stores/sessions.ts';
import { NONE } from '../stores/values.ts';
import type { ConnectionState, CurrentSession, SessionsState, UseSessionsOptions } from './hook-types.ts';
import { useScope } from './provider.ts';
import { useHeld, useQuery, useStore } from './use-store.ts';

export function useSessions({ refreshMs, ...options }: UseSessionsOptions = {}): SessionsState {
  const { source, owner, key } = useScope();
  const { value, loading, peek } = useQuery(sessionsOf({ ...options, owner }, refreshMs));
  // A server tells of the current session only on its events.
  useHeld(key && !source.backend.isLocal ? channelOf(key) : undefined);
  const actions = useMemo(() => sessionListActions({ source, owner }), [source, owner]);
  const loadMore = useCallback(() => grow(peek()), [peek]);
  // While the user types a query, the last list stays. `actions` changes with the source and the owner.
  const last = useRef({ actions, value });
  useEffect(() => {
    if (value) last.current = { actions, value };
  }, [actions, value]);
  const shown = loading.isLoading && last.current.actions === actions ? last.current.value : value;
  return {
    ...loading,
    ...actions,
    sessions: shown?.values ?? NONE,
    hasMore: value?.hasMore ?? false,
    loadMore,
  };
}

export function useConnection(): ConnectionState {
  const { key } = useScope();
  const [state, peek] = useStore(key && channelOf(key), CONNECTING);
  const actions = useMemo(
    () => ({ dismiss: () => peek()?.dismiss(), reconnect: () => peek()?.connect() }),
    [peek],
  );
  return { ...state, ...actions };
}

const runAtWork = <Result>(result: Result): RunInfo | undefined =>
  Object(result).status === 'running' ? (result as RunInfo) : undefined;

/** The provider's session, for what no other hook does. Name its type: `RemoteSession`, or core's `Session`. */
export function useCurrentSession<Kind extends AnySession = AnySession>(): CurrentSession<Kind> {
  const scope = useScope();
  return useMemo(
    () => ({
      source: scope.source,
      sessionId: scope.key?.id,
      agent: scope.key?.agent,
      owner: scope.owner,
      open: async () => (await linkOf(scope)).session as Kind,
      change: (call, changes = ALL_CHANGES) =>
        change(scope, changes, ({ session }) => call(session as Kind), runAtWork),
    }),
    [scope],
  );
}
