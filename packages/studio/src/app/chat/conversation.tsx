import { useMutation } from '@tanstack/react-query';
import { useArtifacts, useChat, useCompaction, useContextItems } from '@tierline/react';
import { MessageSquare } from 'lucide-react';
import { memo, type ReactElement, type Ref, useMemo, useState } from 'react';
import { navigate, useRoute } from '../shell/route.ts';
import { EmptyState, ErrorState, LoadingState } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { ConversationEnd, ConversationStart } from './conversation-ends.tsx';
import { MessageActionsContext } from './messages/message-actions.ts';
import { MessageDialog } from './messages/message-dialog.tsx';
import { type ListHandle, MessageList } from './messages/message-list.tsx';
import { type Row, rowsOf } from './messages/rows.ts';
import { useActions } from './messages/use-actions.ts';
import { useLinkedItem } from './messages/use-linked-item.ts';

const END = <ConversationEnd />;

function useRows(): Row[] {
  const { messages, run, approvals } = useChat();
  const { compactions, current } = useCompaction();
  const { artifacts } = useArtifacts();
  // A plan that waits is shown by its approval.
  const planId = approvals.some(({ kind }) => kind === 'plan') ? run?.answerId : undefined;
  return useMemo(() => {
    // Those after the one in effect were undone by a restore.
    const done = compactions.slice(0, compactions.findIndex(({ id }) => id === current?.id) + 1);
    return rowsOf(
      messages.filter(({ id }) => id !== planId),
      done,
      artifacts,
    );
  }, [messages, planId, compactions, current, artifacts]);
}

interface ConversationProps {
  readonly list: Ref<ListHandle>;
}

function Messages({
  list,
  linkedId,
}: ConversationProps & { readonly linkedId: string | undefined }): ReactElement {
  const { isLoading, error, reload, hasOlder, loadOlder } = useContextItems();
  const rows = useRows();
  const { mutate, isPending } = useMutation({ mutationFn: loadOlder, onError: toastError });
  const ends = useMemo(
    () => ({ start: <ConversationStart loadOlder={() => mutate()} isLoading={isPending} />, end: END }),
    [mutate, isPending],
  );
  if (rows.length > 0)
    return (
      <MessageList
        ref={list}
        rows={rows}
        linkedId={linkedId}
        ends={ends}
        onStartReached={() => hasOlder && mutate()}
      />
    );
  if (isLoading) return <LoadingState />;
  if (error)
    return <ErrorState title="The conversation could not be loaded" error={error} onRetry={reload} />;
  return (
    <div className="conversation-empty">
      {ends.start}
      <EmptyState icon={MessageSquare} title="No messages yet">
        As you type, the context panel shows what the model would be sent.
      </EmptyState>
      {END}
    </div>
  );
}

export const Conversation = memo(function Conversation({ list }: ConversationProps): ReactElement {
  const route = useRoute();
  const [explainedId, setExplainedId] = useState<string>();
  const place = useLinkedItem(route.item);
  const linkedId = place === 'listed' ? route.item : undefined;
  const shownId = explainedId ?? (place === 'apart' ? route.item : undefined);
  const close = (): void => {
    setExplainedId(undefined);
    if (place === 'apart') navigate({ ...route, item: undefined }, { replace: true });
  };
  return (
    <MessageActionsContext value={useActions(setExplainedId)}>
      {place === 'seeking' ? <LoadingState /> : <Messages key={linkedId} list={list} linkedId={linkedId} />}
      {shownId && <MessageDialog itemId={shownId} onClose={close} />}
    </MessageActionsContext>
  );
});
