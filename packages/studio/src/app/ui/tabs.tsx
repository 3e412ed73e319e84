import type { ReactElement } from 'react';
import { hrefOf, type Route } from '../shell/route.ts';

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly { readonly label: string; readonly route: Route; readonly isCurrent: boolean }[];
}

/** Links, so that each tab has an address and the back button works. */
export function Tabs({ label, tabs }: TabsProps): ReactElement {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.label} href={hrefOf(tab.route)} aria-current={tab.isCurrent ? 'page' : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}
