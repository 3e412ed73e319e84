import { useCallback } from 'react';
import { artifactActions, chatActions, recoveryActions } from '../stores/actions.ts';
import { artifactsOf } from '../stores/artifacts.ts';
import { itemsOf } from '../stores/items.ts';
import { recoveryOf, runOf } from '../stores/queries.ts';
import { grow } from '../stores/query.ts';
import { NO_REPLY, replyOf } from '../stores/reply.ts';
import { NOT_SENDING, sendingOf } from '../stores/sending.ts';
import { NONE } from '../stores/values.ts';
import type {
  ArtifactsState,
  ChatState,
  RecoveryState,
  ReplyState,
  UseArtifactsOptions,
} from './hook-types.ts';
import { useScope } from './provider.ts';
import { useActions, useBoth, useSessionQuery, useStore } from './use-store.ts';

/** The conversation and its runs. The answer that is being written is in `useReply`. */
export function useChat(): ChatState {
  const { key } = useScope();
  const items = useSessionQuery(itemsOf);
  const run = useSessionQuery(runOf);
  const [{ calls }] = useStore(key && sendingOf(key), NOT_SENDING);
  return {
    ...useBoth(items, run),
    ...useActions(chatActions),
    messages: items.value?.values ?? NONE,
    run: run.value,
    isRunning: calls > 0 || run.value?.status === 'running',
    approvals: run.value?.approvals ?? NONE,
  };
}

/** Call it in a small component, which then is all that renders for a token. */
export function useReply(): ReplyState {
  const { key } = useScope();
  return useStore(key && replyOf(key), NO_REPLY)[0];
}

export function useRecovery(): RecoveryState {
  const recovery = useSessionQuery(recoveryOf);
  const run = useSessionQuery(runOf);
  const { status, inFlight = NONE } = recovery.value ?? {};
  const isInterrupted =
    (status === 'interrupted' && inFlight.length > 0) || run.value?.status === 'interrupted';
  return {
    ...useBoth(recovery, run),
    ...useActions(recoveryActions),
    recovery: recovery.value,
    isInterrupted,
  };
}

export function useArtifacts({ scope = 'session' }: UseArtifactsOptions = {}): ArtifactsState {
  const { value, loading, peek } = useSessionQuery((key) => artifactsOf(key, scope));
  const loadMore = useCallback(() => grow(peek()), [peek]);
  const actions = useActions(artifactActions);
  return {
    ...loading,
    ...actions,
    artifacts: value?.values ?? NONE,
    hasMore: value?.hasMore ?? false,
    loadMore,
  };
}
