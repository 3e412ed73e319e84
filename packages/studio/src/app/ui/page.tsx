import type { ReactElement, ReactNode } from 'react';
import { MenuButton } from '../shell/drawer.tsx';
import { useTitle } from './use-title.ts';

interface PageProps {
  readonly title: string;
  readonly actions?: ReactNode;
  /** Under the title, above what scrolls. */
  readonly tabs?: ReactNode;
  readonly children: ReactNode;
}

/** A screen that belongs to no session. */
export function Page({ title, actions, tabs, children }: PageProps): ReactElement {
  useTitle(title);
  return (
    <>
      <header className="page-header">
        <div className="page-title">
          <MenuButton />
          <h1>{title}</h1>
          <div className="row">{actions}</div>
        </div>
        {tabs}
      </header>
      <Scroller label={title}>{children}</Scroller>
    </>
  );
}

/** A padded column that scrolls. */
export function Scroller({
  label,
  children,
}: {
  readonly label: string;
  readonly children: ReactNode;
}): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="scroller" aria-label={label} tabIndex={0}>
      <div className="column">{children}</div>
    </section>
  );
}
