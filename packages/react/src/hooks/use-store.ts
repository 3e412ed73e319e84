import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { SessionKey } from '../sources/backend.ts';
import type { StoreRef } from '../stores/hub.ts';
import type { Query, QueryState } from '../stores/query.ts';
import type { Scope } from '../stores/scope.ts';
import type { Store } from '../stores/store.ts';
import type { Loading } from './hook-types.ts';
import { useScope } from './provider.ts';

const IDLE = { isLoading: false };
const LOADING = { isLoading: true };

/** A store's snapshot, and a function that gives the store while it runs. Rendering alone starts nothing. */
export function useStore<Kind extends Store<unknown>>(
  ref: StoreRef<Kind> | undefined,
  initial: Kind['state'],
): [Kind['state'], () => Kind | undefined] {
  const { source } = useScope();
  // biome-ignore lint/correctness/useExhaustiveDependencies: refs with one key name one store
  const { subscribe, peek } = useMemo(
    () => ({
      peek: () => ref && source.peek(ref),
      subscribe(listener: () => void) {
        const [store, release] = ref ? source.hold(ref) : [];
        const unsubscribe = store?.subscribe(listener);
        return () => {
          unsubscribe?.();
          release?.();
        };
      },
    }),
    [source, ref?.key],
  );
  return [
    useSyncExternalStore(
      subscribe,
      () => peek()?.state ?? initial,
      () => initial,
    ),
    peek,
  ];
}

/** Keeps a store running without rendering for it. */
export function useHeld(ref: StoreRef<Store<unknown>> | undefined): void {
  const { source } = useScope();
  // biome-ignore lint/correctness/useExhaustiveDependencies: refs with one key name one store
  useEffect(() => ref && source.hold(ref)[1], [source, ref?.key]);
}

export interface Read<Kind extends Query<unknown>> {
  readonly value: Kind['state']['value'];
  readonly loading: Loading;
  peek(): Kind | undefined;
}

export function useQuery<Kind extends Query<unknown>>(ref: StoreRef<Kind> | undefined): Read<Kind> {
  const [state, peek] = useStore(ref, ref ? LOADING : IDLE);
  const { value, isLoading, error } = state as QueryState<Kind['state']['value']>;
  const reload = useMemo(() => () => void peek()?.refresh(), [peek]);
  return { value, loading: { isLoading, error, reload }, peek };
}

export function useSessionQuery<Kind extends Query<unknown>>(
  refOf: (key: SessionKey) => StoreRef<Kind>,
): Read<Kind> {
  const { key } = useScope();
  return useQuery(key && refOf(key));
}

/** For a hook that reads two things. */
export function useBoth(
  { loading: first }: { loading: Loading },
  { loading: second }: { loading: Loading },
): Loading {
  const [reloadFirst, reloadSecond] = [first.reload, second.reload];
  const reload = useMemo(
    () => () => {
      reloadFirst();
      reloadSecond();
    },
    [reloadFirst, reloadSecond],
  );
  return { isLoading: first.isLoading || second.isLoading, error: first.error ?? second.error, reload };
}

export function useActions<Actions>(actionsOf: (scope: Scope) => Actions): Actions {
  const scope = useScope();
  return useMemo(() => actionsOf(scope), [actionsOf, scope]);
}
