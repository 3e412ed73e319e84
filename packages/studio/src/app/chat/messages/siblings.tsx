import { useQuery } from '@tanstack/react-query';
import type { ContextItem } from '@tierline/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { useMessageActions } from './message-actions.ts';

/** Steps through the other answers to the same message. */
export function Siblings({ item }: { readonly item: ContextItem }): ReactElement | undefined {
  const { session, branchCount, isIdle, switchAnswer } = useMessageActions();
  const { data: siblings = [] } = useQuery({
    queryKey: ['siblings', item.id, branchCount],
    queryFn: () => session.siblings(item.id),
    staleTime: Infinity,
  });
  const at = siblings.findIndex(({ id }) => id === item.id);
  if (siblings.length < 2) return undefined;
  const stepTo = (to: ContextItem | undefined): { disabled: boolean; onClick(): void } => ({
    disabled: !to || !isIdle,
    onClick: () => to && switchAnswer(item, to),
  });
  return (
    <span className="siblings">
      <IconButton icon={ChevronLeft} label="Previous answer" {...stepTo(siblings[at - 1])} />
      {at + 1} of {siblings.length}
      <IconButton icon={ChevronRight} label="Next answer" {...stepTo(siblings[at + 1])} />
    </span>
  );
}
