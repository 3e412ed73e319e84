import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { piecesOf, type TextRange } from './text-ranges.ts';
import './data.css';

const PIECE_CHARS = 8000;

interface LongTextProps {
  readonly label: string;
  readonly text: string;
  /** A stretch to set off, and to scroll to. */
  readonly passage?: TextRange | undefined;
  readonly renderPassage?: (text: string) => ReactNode;
}

/** Plain text of any size. The browser lays out only the pieces in view, and its own search finds the rest. */
export function LongText({ label, text, passage, renderPassage = String }: LongTextProps): ReactElement {
  const [start, end] = passage ?? [text.length, text.length];
  const marked = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (start < end) marked.current?.scrollIntoView({ block: 'start' });
  }, [start, end]);
  const pieces = (range: TextRange): ReactElement[] =>
    piecesOf(text, range, PIECE_CHARS).map(([from, to]) => (
      <span key={from} data-lazy={to - from > PIECE_CHARS / 2 || undefined}>
        {text.slice(from, to)}
      </span>
    ));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="long-text" aria-label={label} tabIndex={0}>
      {pieces([0, start])}
      {start < end && (
        <span ref={marked} className="passage">
          {renderPassage(text.slice(start, end))}
        </span>
      )}
      {pieces([end, text.length])}
    </section>
  );
}
