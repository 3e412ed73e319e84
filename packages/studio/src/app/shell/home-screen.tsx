import { useSessions } from '@tierline/react';
import { MessagesSquare } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useFirstScreen } from '../api/setup.ts';
import { Button } from '../ui/button.tsx';
import { Page } from '../ui/page.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/states.tsx';
import { NewSessionDialog } from './new-session-dialog.tsx';
import { hrefOf, navigate, sessionRoute } from './route.ts';

const REFRESH_MS = 2000;

/** Leads to the latest session, as soon as there is one. */
export function HomeScreen(): ReactElement {
  const { sessions, isLoading, error, reload } = useSessions({ limit: 1, refreshMs: REFRESH_MS });
  const screen = useFirstScreen();
  const [isCreating, setCreating] = useState(false);
  const [latest] = sessions;
  useEffect(() => {
    if (latest && !isCreating) navigate(sessionRoute(screen, latest), { replace: true });
  }, [latest, screen, isCreating]);

  const actions = (
    <>
      <Button variant="primary" onClick={() => setCreating(true)}>
        New session
      </Button>
      <a className="button" href={hrefOf({ screen: 'transcript' })}>
        Open a transcript or the sample
      </a>
    </>
  );
  return (
    <Page title="Sessions">
      {error ? (
        <ErrorState error={error} onRetry={reload} />
      ) : isLoading || latest ? (
        <LoadingState />
      ) : (
        <EmptyState icon={MessagesSquare} title="No sessions yet" actions={actions}>
          Those that your app writes to this database appear here as they happen. If it gives them an owner,
          start the Studio with <code>--owner</code>.
        </EmptyState>
      )}
      {isCreating && <NewSessionDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
