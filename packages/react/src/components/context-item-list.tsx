import type { ReactElement } from 'react';
import { useContextPack } from '../hooks/pack-hooks.ts';
import { PackItems } from './pack/pack-items.tsx';
import type { Styled } from './parts/styled.ts';

export interface ContextItemListProps extends Styled {
  /** A stored pack. Default: a preview of the next one. */
  readonly packId?: string | undefined;
  /** What the user is typing, for the preview. */
  readonly draft?: string | undefined;
}

/** What is in a request and what is left out, each item with its reasons and a lock. */
export function ContextItemList({ packId, draft, className }: ContextItemListProps): ReactElement {
  return (
    <PackItems
      state={useContextPack({ packId, draft })}
      packId={packId}
      draft={draft}
      className={className}
    />
  );
}
