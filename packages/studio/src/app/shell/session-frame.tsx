import {
  ConnectionNotice,
  ContextProgressBar,
  UpdatedElsewhere,
  useConnection,
  useContextStats,
} from '@tierline/react';
import { FolderOpen, SearchX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Page } from '../ui/page.tsx';
import { EmptyState } from '../ui/states.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { useTitle } from '../ui/use-title.ts';
import { MenuButton } from './drawer.tsx';
import { hrefOf, SESSION_SCREENS, type SessionScreen, useRoute } from './route.ts';
import { SessionMenu } from './session-menu.tsx';

const LABELS: Readonly<Record<SessionScreen, string>> = {
  chat: 'Chat',
  inspect: 'Inspect',
  artifacts: 'Artifacts',
  checkpoints: 'Checkpoints',
};

function SessionHeader(): ReactElement {
  const { screen, session = '', agent } = useRoute();
  const { info } = useContextStats();
  // The notice below then gives the cause, and the bar would only repeat it.
  const isUnreachable = useConnection().error !== undefined && !info;
  const name = info?.name ?? session;
  useTitle(name);
  const tabs = SESSION_SCREENS.map((tab) => ({
    label: LABELS[tab],
    route: { screen: tab, session, agent },
    isCurrent: tab === screen,
  }));
  return (
    <header className="page-header">
      <div className="page-title">
        <MenuButton />
        <h1 title={info?.goal}>{name}</h1>
        {info?.project !== undefined && (
          <a className="badge" href={hrefOf({ screen: 'project', project: info.project })}>
            <FolderOpen size={12} role="img" aria-label="Project" />
            <span className="truncate">{info.project}</span>
          </a>
        )}
        {info?.archived && <span className="badge">Archived</span>}
        <div className="row">{info && <SessionMenu info={info} />}</div>
      </div>
      <div className="session-bar">
        <Tabs label="Session" tabs={tabs} />
        {!isUnreachable && <ContextProgressBar className="session-meter" />}
      </div>
    </header>
  );
}

export function SessionFrame({ children }: { readonly children: ReactNode }): ReactElement {
  const { state, error } = useConnection();
  if (state === 'deleted' || (error as { code?: string } | undefined)?.code === 'not_found') {
    return (
      <Page title="Session">
        <EmptyState
          icon={SearchX}
          title={state === 'deleted' ? 'This session has been deleted' : 'No such session'}
        >
          Choose another from the list.
        </EmptyState>
      </Page>
    );
  }
  return (
    <>
      <SessionHeader />
      <div className="session-notices">
        <ConnectionNotice />
        <UpdatedElsewhere />
      </div>
      <div className="screen">{children}</div>
    </>
  );
}
