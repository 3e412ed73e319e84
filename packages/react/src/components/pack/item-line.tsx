import type { PackItem } from '@tierline/core';
import type { ReactElement, ReactNode } from 'react';
import { Facts } from '../parts/facts.tsx';
import { counted, FORM_NAMES, ROLE_NAMES, TIER_NAMES } from '../parts/format.ts';

/** An item that is left out has no form, and no score until it is explained. */
export type ListedItem = Pick<PackItem, 'id' | 'seq' | 'role' | 'tier' | 'tokens' | 'preview'> &
  Partial<Pick<PackItem, 'form' | 'score' | 'bucket' | 'draft'>>;

function speakerOf({ form, seq, role, bucket }: ListedItem): string {
  if (form === 'summary') return 'Summary';
  if (bucket === 'artifacts') return 'Artifact';
  if (form === 'file') return 'File';
  return seq === undefined ? 'Excerpt' : ROLE_NAMES[role];
}

/** As a button's name refers to it. */
export const nameOf = (item: ListedItem): string =>
  item.seq === undefined ? speakerOf(item).toLowerCase() : `#${item.seq}`;

/** `children` go beside the speaker. */
export function ItemLine({ item, children }: { item: ListedItem; children?: ReactNode }): ReactElement {
  const { seq, tier, form, tokens, score, preview } = item;
  return (
    <>
      <div className="tl-item-head">
        <strong>{speakerOf(item)}</strong> {seq !== undefined && <span className="tl-facts">#{seq}</span>}{' '}
        {children}
      </div>
      <p className="tl-item-text" dir="auto">
        {preview || '(no text)'}
      </p>
      <Facts>
        <span className="tl-tier" data-tier={tier}>
          {TIER_NAMES[tier]}
        </span>
        {form && FORM_NAMES[form]}
        {counted(tokens, 'token')}
        {score !== undefined && `score ${score.toFixed(2)}`}
      </Facts>
    </>
  );
}
