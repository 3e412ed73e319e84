import type { ReactElement, ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { formatCount } from '../../ui/format.ts';
import { useKeptState } from './use-kept-state.ts';

/** Laying out much more than this at once would hold the tab up. */
const STEP_CHARS = 200_000;
/** A text that is only a little too long is shown whole. */
const SLACK = 1.25;

interface ClippedProps {
  readonly id: string;
  readonly text: string;
  readonly chars: number;
  readonly children: (shown: string) => ReactNode;
}

export function Clipped({ id, text, chars, children }: ClippedProps): ReactElement {
  const [limit, setLimit] = useKeptState(`clip ${id}`, chars);
  const shown = text.length <= limit * SLACK ? text : text.slice(0, limit).replace(/[\ud800-\udbff]$/, '');
  const isWhole = shown.length === text.length;
  const more = text.length <= (limit + STEP_CHARS) * SLACK ? 'Show all' : 'Show more';
  return (
    <>
      {children(shown)}
      {(!isWhole || limit > chars) && (
        <div className="row clipped">
          <Button aria-expanded={isWhole} onClick={() => setLimit(isWhole ? chars : limit + STEP_CHARS)}>
            {isWhole ? 'Show less' : more}
          </Button>
          <small>
            {formatCount(shown.length)} of {formatCount(text.length)} characters
          </small>
        </div>
      )}
    </>
  );
}
