import { TierlineProvider } from '@tierline/react';
import { KeyRound } from 'lucide-react';
import { type ReactElement, type ReactNode, useCallback, useRef, useState } from 'react';
import { useSetupQuery } from '../api/setup.ts';
import { source } from '../api/source.ts';
import { StudioError } from '../api/studio.ts';
import { token } from '../api/token.ts';
import { transcriptDrop } from '../inspect/analysis.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { DropOverlay } from '../ui/drop-overlay.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/states.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { useMedia } from '../ui/use-media.ts';
import { OpenSidebar } from './drawer.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { isSessionScreen, type Route, useRoute } from './route.ts';
import { Screen } from './screen.tsx';
import { Sidebar } from './sidebar.tsx';

function Alone({ children }: { readonly children: ReactNode }): ReactElement {
  return (
    <div className="app">
      <main>
        <h1 className="visually-hidden">Tierline Studio</h1>
        {children}
      </main>
    </div>
  );
}

function NoToken(): ReactElement {
  return (
    <Alone>
      <EmptyState icon={KeyRound} title="This page needs the Studio's token">
        Open the full URL that <code>tierline studio</code> printed in your terminal.
      </EmptyState>
    </Alone>
  );
}

function Layout(): ReactElement {
  const route = useRoute();
  const isNarrow = useMedia('(width < 820px)');
  const main = useRef<HTMLElement>(null);
  // Going anywhere closes the drawer.
  const [openedAt, setOpenedAt] = useState<Route>();
  const open = useCallback(() => setOpenedAt(route), [route]);
  const close = (): void => setOpenedAt(undefined);
  const sessionId = isSessionScreen(route.screen) ? route.session : undefined;
  return (
    <TierlineProvider source={source} sessionId={sessionId} agent={route.agent}>
      <div className="app">
        {!isNarrow && (
          <>
            <Button className="skip" onClick={() => main.current?.focus()}>
              Skip to content
            </Button>
            <Sidebar />
          </>
        )}
        {isNarrow && openedAt === route && (
          <Dialog title="Navigation" shape="start" onClose={close}>
            <Sidebar onLeave={close} />
          </Dialog>
        )}
        <main ref={main} tabIndex={-1}>
          <OpenSidebar value={isNarrow ? open : undefined}>
            <Screen />
          </OpenSidebar>
        </main>
        <DropOverlay fallback={transcriptDrop} />
        <Toasts />
      </div>
    </TierlineProvider>
  );
}

function Connected(): ReactElement {
  const { data, error, refetch } = useSetupQuery();
  if (error instanceof StudioError && error.code === 'unauthorized') return <NoToken />;
  if (data) return <Layout />;
  return <Alone>{error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />}</Alone>;
}

export function App(): ReactElement {
  return <ErrorBoundary>{token === undefined ? <NoToken /> : <Connected />}</ErrorBoundary>;
}
