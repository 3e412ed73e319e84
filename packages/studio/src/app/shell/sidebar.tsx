import { SessionPicker } from '@tierline/react';
import { Archive, Coins, Database, FileUp, FolderOpen, type LucideIcon, Plus, Search } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useFirstScreen, useSetup } from '../api/setup.ts';
import { IconButton } from '../ui/button.tsx';
import { NewSessionDialog } from './new-session-dialog.tsx';
import { hrefOf, isSessionScreen, navigate, type Screen, sessionRoute, useRoute } from './route.ts';
import { ThemeButton } from './theme-button.tsx';

/** A host app may be writing to any session. */
const REFRESH_MS = 3000;

const LINKS: readonly (readonly [Screen, string, LucideIcon])[] = [
  ['search', 'Search', Search],
  ['projects', 'Projects', FolderOpen],
  ['costs', 'Costs and limits', Coins],
  ['transcript', 'Analyse a transcript', FileUp],
];

function Logo(): ReactElement {
  return (
    <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
      <rect y="1" width="16" height="3.5" rx="1" fill="var(--tl-hot)" />
      <rect y="6.25" width="11" height="3.5" rx="1" fill="var(--tl-warm)" />
      <rect y="11.5" width="6" height="3.5" rx="1" fill="var(--tl-cold)" />
    </svg>
  );
}

/** `onLeave` is also called for a choice that leads to where the user already is. */
export function Sidebar({ onLeave }: { readonly onLeave?: () => void }): ReactElement {
  const { screen, project } = useRoute();
  const { database, version } = useSetup();
  const firstScreen = useFirstScreen();
  const [isCreating, setCreating] = useState(false);
  const [archived, setArchived] = useState(false);
  const current = screen === 'project' ? 'projects' : screen;
  const tab = isSessionScreen(screen) ? screen : firstScreen;
  return (
    <aside className="sidebar" aria-label="Sidebar">
      <a className="brand" href={hrefOf({ screen: 'home' })} title={`Version ${version}`}>
        <Logo />
        <span>
          <strong>Tierline</strong> Studio
        </span>
      </a>
      <nav className="sidebar-links" aria-label="Studio">
        {LINKS.map(([name, label, Icon]) => (
          <a
            key={name}
            href={hrefOf({ screen: name })}
            onClick={onLeave}
            aria-current={name === current ? 'page' : undefined}
          >
            <Icon size={14} aria-hidden />
            {label}
          </a>
        ))}
      </nav>
      <div className="sidebar-heading">
        <h2>{archived ? 'Archived sessions' : 'Sessions'}</h2>
        <IconButton
          icon={Archive}
          label="Show archived sessions"
          aria-pressed={archived}
          onClick={() => setArchived(!archived)}
        />
        <IconButton icon={Plus} label="New session" onClick={() => setCreating(true)} />
      </div>
      <SessionPicker
        className="sidebar-sessions"
        archived={archived}
        refreshMs={REFRESH_MS}
        onSelect={(info) => {
          navigate(sessionRoute(tab, info));
          onLeave?.();
        }}
      />
      <footer>
        <Database size={13} aria-hidden />
        <span className="truncate" title={database}>
          {database}
        </span>
        <ThemeButton />
      </footer>
      {isCreating && <NewSessionDialog project={project} onClose={() => setCreating(false)} />}
    </aside>
  );
}
