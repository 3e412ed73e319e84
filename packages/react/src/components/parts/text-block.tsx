import type { ReactElement, ReactNode } from 'react';

interface TextBlockProps {
  readonly label: string;
  readonly kind: 'prose' | 'code' | 'diff';
  readonly children: ReactNode;
}

/** Text of any length, in a box that the keyboard can scroll. */
export function TextBlock({ label, kind, children }: TextBlockProps): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    // biome-ignore lint/a11y/useSemanticElements: it holds no fields.
    <pre className="tl-block" data-kind={kind} role="group" aria-label={label} tabIndex={0}>
      {children}
    </pre>
  );
}
