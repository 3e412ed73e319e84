import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useContextStats } from '@tierline/react';
import { useEffect, useRef } from 'react';
import type { TurnPage } from '../../wire.ts';
import { useRoutedSession } from '../api/routed-session.ts';
import { callStudio } from '../api/studio.ts';

/** A request that logs no message, such as a retry, sends no live event. */
const POLL_MS = 3000;

/** The `count` turns up to the one numbered `last`, or up to the latest. They follow the session. */
export function useTurns(last: number | undefined, count: number): UseQueryResult<TurnPage> {
  const { id, agent } = useRoutedSession();
  const { info, costs } = useContextStats();
  const read = (query: { before?: number; limit: number }, signal: AbortSignal): Promise<TurnPage> =>
    callStudio('GET', `/sessions/${encodeURIComponent(id)}/turns`, { query: { ...query, agent }, signal });

  // Only the latest turn is watched, since a window takes a read of each of its requests.
  const { data: latest, refetch: watch } = useQuery({
    queryKey: ['latest-turn', id, agent],
    queryFn: ({ signal }) => read({ limit: 1 }, signal),
    refetchInterval: POLL_MS,
  });
  useEffect(() => {
    if (info || costs) void watch({ cancelRefetch: false });
  }, [info, costs, watch]);

  const seen = useRef<TurnPage>(undefined);
  const window = useQuery({
    queryKey: ['turns', id, agent, last, count],
    queryFn: async ({ signal }) => {
      seen.current = latest;
      return read({ before: last && last + 1, limit: count }, signal);
    },
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  // One read at a time, so that a host which outpaces the reads does not starve them.
  const { isFetching, refetch } = window;
  useEffect(() => {
    if (!isFetching && latest !== seen.current) void refetch();
  }, [isFetching, latest, refetch]);
  return window;
}
