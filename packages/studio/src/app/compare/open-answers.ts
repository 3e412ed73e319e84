import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { RemoteSession } from '@tierline/client';
import type { ContextItem } from '@tierline/core';
import type { TurnPage } from '../../wire.ts';
import { useRoutedSession } from '../api/routed-session.ts';
import { callStudio } from '../api/studio.ts';
import type { Round } from './comparison.ts';

export interface OpenAnswer {
  readonly item: ContextItem;
  readonly cost: number | undefined;
  readonly durationMs: number | undefined;
}

const TURNS_READ = 40;
const POLL_MS = 2000;
const ANSWERED_WITHIN_MS = 10 * 60_000;

/** Each model's latest answer to the branch's last message. They are the tips that lie one step beyond it. */
async function answersTo(question: ContextItem, session: RemoteSession): Promise<OpenAnswer[]> {
  const [info, branches] = await Promise.all([session.info(), session.branches()]);
  const tip = branches.find(
    ({ items, createdAt }) => items === info.items + 1 && createdAt >= question.createdAt,
  );
  const siblings = tip ? await session.siblings(tip.headId) : [];
  // Otherwise they answer another message of the same depth.
  if (siblings[0]?.seq !== question.seq + 1) return [];
  const latest = new Map(
    siblings.filter(({ role }) => role === 'assistant').map((item) => [item.model, item]),
  );
  const { turns } = await callStudio<TurnPage>('GET', `/sessions/${encodeURIComponent(session.id)}/turns`, {
    query: { agent: session.agent, limit: TURNS_READ },
  });
  return [...latest.values()].map((item) => {
    const turn = turns.find(({ packId }) => packId === item.packId);
    return {
      item,
      cost: turn?.cost,
      durationMs: turn && item.createdAt.getTime() - Date.parse(turn.createdAt),
    };
  });
}

/** Read from the log, so they outlast a reload. */
export function useOpenAnswers(
  question: ContextItem,
  round: Round | undefined,
): UseQueryResult<OpenAnswer[]> {
  const session = useRoutedSession();
  // An ask goes on when its tab is reloaded, and its answers land beside the branch, where no hook sees them.
  const mayGrow = (): boolean =>
    (!round || !!round.error) && Date.now() - question.createdAt.getTime() < ANSWERED_WITHIN_MS;
  return useQuery({
    queryKey: ['open-answers', question.id, round?.startedAt],
    queryFn: () => answersTo(question, session),
    enabled: !round?.isAsking,
    refetchInterval: () => mayGrow() && POLL_MS,
    gcTime: 0,
  });
}
