import type { Explanation, Pack } from '@tierline/core';
import { type ReactElement, useState } from 'react';
import { Button } from '../parts/button.tsx';
import { Failure } from '../parts/states.tsx';
import { flag } from '../parts/styled.ts';
import { useAction } from '../parts/use-action.ts';
import { ItemLine, type ListedItem, nameOf } from './item-line.tsx';
import { Why } from './why.tsx';

export interface RowActions {
  readonly pack: Pack;
  explain(itemId: string): Promise<Explanation>;
  pin(itemId: string): Promise<void>;
  unpin(itemId: string): Promise<void>;
}

interface ItemRowProps {
  readonly item: ListedItem;
  readonly actions: RowActions;
  readonly isPinned: boolean;
  readonly isRecalled?: boolean;
}

export function ItemRow({ item, actions, isPinned, isRecalled }: ItemRowProps): ReactElement {
  const { id, seq, tier, form, draft: isDraft } = item;
  const [isExplained, setExplained] = useState(false);
  const { pending, error, run } = useAction();
  return (
    <li
      className="tl-item"
      data-item-id={id}
      data-tier={tier}
      data-form={form}
      data-pinned={flag(isPinned)}
      data-recalled={flag(isRecalled)}
      data-draft={flag(isDraft)}
    >
      <ItemLine item={item}>
        {isPinned && <span className="tl-badge">Protected</span>}
        {isRecalled && <mark className="tl-badge">Recalled by draft</mark>}
        {isDraft && <span className="tl-badge">Your draft</span>}
      </ItemLine>
      {!isDraft && (
        <div className="tl-item-actions">
          <Button
            variant="quiet"
            aria-label={`Explain why: ${nameOf(item)}`}
            aria-expanded={isExplained}
            onClick={() => setExplained(!isExplained)}
          >
            Why
          </Button>
          {seq !== undefined && (
            <Button
              variant="quiet"
              aria-label={`Protect ${nameOf(item)}`}
              aria-pressed={isPinned}
              title={isPinned ? 'Stop protecting it' : 'Protect it from compaction'}
              disabled={pending !== undefined}
              onClick={() => run('pin', () => (isPinned ? actions.unpin(id) : actions.pin(id)))}
            >
              <Lock isClosed={isPinned} />
            </Button>
          )}
        </div>
      )}
      <Failure error={error} />
      {isExplained && <Why item={item} pack={actions.pack} explain={actions.explain} />}
    </li>
  );
}

function Lock({ isClosed }: { readonly isClosed: boolean }): ReactElement {
  return (
    <svg
      width="14"
      height="14"
      viewBox="0 0 14 14"
      aria-hidden="true"
      stroke="currentColor"
      strokeWidth="1.3"
    >
      <rect x="2.5" y="6.5" width="9" height="6" rx="1" fill={isClosed ? 'currentColor' : 'none'} />
      <path d={isClosed ? 'M4.5 6.5v-2a2.5 2.5 0 0 1 5 0v2' : 'M4.5 6.5v-3a2.5 2.5 0 0 1 5 0'} fill="none" />
    </svg>
  );
}
