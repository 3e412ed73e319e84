import type { ReactElement, ReactNode } from 'react';
import './data.css';

export function Figures({ children }: { readonly children: ReactNode }): ReactElement {
  return <dl className="figures">{children}</dl>;
}

interface FigureProps {
  readonly label: string;
  /** Undefined when it is not known. */
  readonly value: string | undefined;
  readonly note?: ReactNode;
}

export function Figure({ label, value = '–', note }: FigureProps): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <strong>{value}</strong> <small>{note}</small>
      </dd>
    </div>
  );
}
