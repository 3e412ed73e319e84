import { checkpointActions, compactionActions, itemActions } from '../stores/actions.ts';
import { itemsOf } from '../stores/items.ts';
import { checkpointsOf, compactingOf, compactionsOf, statsOf, statusOf } from '../stores/queries.ts';
import { NONE } from '../stores/values.ts';
import type {
  CheckpointsState,
  CompactionState,
  ContextItemsState,
  ContextStatsState,
  ContextWindowState,
} from './hook-types.ts';
import { useActions, useBoth, useSessionQuery } from './use-store.ts';

/** How full the prompt is. */
export function useContextWindow(): ContextWindowState {
  const { value, loading } = useSessionQuery(statusOf);
  return { ...loading, status: value };
}

/** The session's size, tiers, buckets and costs. */
export function useContextStats(): ContextStatsState {
  const status = useSessionQuery(statusOf);
  const stats = useSessionQuery(statsOf);
  const { info, costs } = stats.value ?? {};
  const { tiers, buckets } = status.value ?? {};
  const cachedShare = costs?.inputTokens ? costs.cacheReadTokens / costs.inputTokens : undefined;
  return { ...useBoth(status, stats), info, costs, tiers, buckets, cachedShare };
}

/** The last 100 items of the branch, and whatever follows them. */
export function useContextItems(): ContextItemsState {
  const { value, loading } = useSessionQuery(itemsOf);
  const actions = useActions(itemActions);
  return { ...loading, ...actions, items: value?.values ?? NONE, hasOlder: value?.hasMore ?? false };
}

export function useCompaction(): CompactionState {
  const now = useSessionQuery(compactingOf);
  const past = useSessionQuery(compactionsOf);
  const actions = useActions(compactionActions);
  const { isCompacting = false, progress, current } = now.value ?? {};
  return {
    ...useBoth(now, past),
    ...actions,
    isCompacting,
    progress,
    current,
    compactions: past.value ?? NONE,
  };
}

export function useCheckpoints(): CheckpointsState {
  const { value, loading } = useSessionQuery(checkpointsOf);
  return { ...loading, ...useActions(checkpointActions), checkpoints: value ?? NONE };
}
