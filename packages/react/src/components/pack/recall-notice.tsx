import type { PackItem } from '@tierline/core';
import type { ReactElement } from 'react';
import { counted } from '../parts/format.ts';

const PREVIEWS = 3;
const MOST_WORDS = 50;

interface RecallNoticeProps {
  readonly items: readonly PackItem[];
  readonly draft: string;
}

/** Recall also brings a hit's neighbours, so those that repeat most of the draft are named first. */
export function RecallNotice({ items, draft }: RecallNoticeProps): ReactElement {
  const words = [...new Set(draft.toLowerCase().match(/[\p{L}\p{N}]+/gu))].slice(0, MOST_WORDS);
  const overlap = ({ preview }: PackItem): number =>
    words.filter((word) => preview.toLowerCase().includes(word)).join('').length;
  const closest = [...items].sort((a, b) => overlap(b) - overlap(a)).slice(0, PREVIEWS);
  return (
    <div className="tl-recall">
      <strong>Your draft would recall {counted(items.length, 'item')}</strong>
      <ul aria-live="off">
        {closest.map(({ id, preview }) => (
          <li key={id}>{preview}</li>
        ))}
      </ul>
    </div>
  );
}
