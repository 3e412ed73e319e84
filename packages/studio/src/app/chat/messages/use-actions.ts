import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { RemoteSession } from '@tierline/client';
import type { ContextItem } from '@tierline/core';
import { useChat, useContextItems, useCurrentSession } from '@tierline/react';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { useRoutedSession } from '../../api/routed-session.ts';
import { useSetup } from '../../api/setup.ts';
import { useIsComparing } from '../../compare/comparison.ts';
import { readStored, writeStored } from '../../ui/storage.ts';
import { toastError } from '../../ui/toasts.tsx';
import { useChoices } from '../composer/choices.ts';
import { keyOf } from '../per-session.ts';
import type { MessageActions } from './message-actions.ts';

/** Choosing an answer makes it the branch's last item, so the browser notes how far each had gone when it was left. */
const endKey = (answerId: string): string => `tierline-studio-branch-end ${answerId}`;

function noteEnd(answer: ContextItem | undefined, messages: readonly ContextItem[]): void {
  const end = messages.at(-1)?.id;
  if (answer) writeStored(endKey(answer.id), end === answer.id ? undefined : end);
}

export function useActions(explain: (itemId: string) => void): MessageActions {
  const session = useRoutedSession();
  const { change } = useCurrentSession<RemoteSession>();
  const { messages, run, isRunning, regenerate } = useChat();
  const { pin, unpin } = useContextItems();
  const { runOptions } = useChoices();
  const isComparing = useIsComparing();
  const hasModel = useSetup().models.length > 0;
  const isIdle = !isRunning && !isComparing && run?.status !== 'waiting' && run?.status !== 'interrupted';
  const { data: branchCount = 1 } = useQuery({
    queryKey: ['branch-count', keyOf(session), messages.at(-1)?.id],
    queryFn: async () => (await session.branches()).length,
    enabled: messages.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // Read at a click, so that a new message does not render the other rows.
  const latest = useRef({ messages, runOptions });
  useLayoutEffect(() => {
    latest.current = { messages, runOptions };
  });

  return useMemo(
    () => ({
      ...{ session, isIdle, hasModel, branchCount, explain },
      protect: ({ id, pinned }) => (pinned ? unpin : pin)(id).catch(toastError),
      regenerate(itemId) {
        const { messages, runOptions } = latest.current;
        noteEnd(messages[messages.findIndex(({ id }) => id === itemId) + 1], messages);
        regenerate({ ...runOptions, itemId }).catch(toastError);
      },
      switchAnswer(from, to) {
        noteEnd(from, latest.current.messages);
        change((own) => own.choose(readStored(endKey(to.id)) ?? to.id)).catch(toastError);
      },
    }),
    [session, isIdle, hasModel, branchCount, explain, pin, unpin, regenerate, change],
  );
}
