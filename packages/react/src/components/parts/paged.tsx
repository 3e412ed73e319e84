import { type ReactElement, type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { figure } from './format.ts';

export const PAGE_SIZE = 50;

interface PagedProps<T> {
  readonly label: string;
  readonly items: readonly T[];
  /** Gives a keyed `li`. */
  readonly children: (item: T) => ReactNode;
}

/** A list of any length, of which one page is rendered. */
export function Paged<T>({ label, items, children }: PagedProps<T>): ReactElement {
  const [wanted, setWanted] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted, last);
  const start = page * PAGE_SIZE;
  const shown = items.slice(start, start + PAGE_SIZE);
  const turn = (name: string, sign: string, to: number, isAtEnd: boolean): ReactElement => (
    <Button variant="quiet" aria-label={name} title={name} disabled={isAtEnd} onClick={() => setWanted(to)}>
      {sign}
    </Button>
  );
  return (
    <>
      {last > 0 && (
        <fieldset className="tl-pager" aria-label={`${label}: pages`}>
          {turn('First page', '«', 0, page === 0)}
          {turn('Previous page', '‹', page - 1, page === 0)}
          <span aria-live="polite">
            {figure(start + 1)}–{figure(start + shown.length)} of {figure(items.length)}
          </span>
          {turn('Next page', '›', page + 1, page === last)}
          {turn('Last page', '»', Number.POSITIVE_INFINITY, page === last)}
        </fieldset>
      )}
      <ol className="tl-rows" aria-label={label} start={start + 1}>
        {shown.map((item) => children(item))}
      </ol>
    </>
  );
}
