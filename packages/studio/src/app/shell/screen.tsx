import { type ComponentType, lazy, type ReactElement, Suspense } from 'react';
import { LoadingState } from '../ui/states.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { HomeScreen } from './home-screen.tsx';
import { isSessionScreen, type Screen as ScreenName, useRoute } from './route.ts';
import { SessionFrame } from './session-frame.tsx';

const later = (load: () => Promise<ComponentType>): ComponentType =>
  lazy(async () => ({ default: await load() }));

const SCREENS: Readonly<Record<ScreenName, ComponentType>> = {
  home: HomeScreen,
  chat: later(async () => (await import('../chat/chat-screen.tsx')).ChatScreen),
  inspect: later(async () => (await import('../inspect/inspect-screen.tsx')).InspectScreen),
  artifacts: later(async () => (await import('../artifacts/artifacts-screen.tsx')).ArtifactsScreen),
  checkpoints: later(async () => (await import('../checkpoints/checkpoints-screen.tsx')).CheckpointsScreen),
  transcript: later(async () => (await import('../inspect/transcript-screen.tsx')).TranscriptScreen),
  project: later(async () => (await import('../project/project-screen.tsx')).ProjectScreen),
  projects: later(async () => (await import('../project/projects-screen.tsx')).ProjectsScreen),
  search: later(async () => (await import('../search/search-screen.tsx')).SearchScreen),
  costs: later(async () => (await import('../costs/costs-screen.tsx')).CostsScreen),
};

export function Screen(): ReactElement {
  const { screen, session, agent } = useRoute();
  const Shown = SCREENS[screen];
  const content = (
    <ErrorBoundary key={screen}>
      <Suspense fallback={<LoadingState />}>
        <Shown />
      </Suspense>
    </ErrorBoundary>
  );
  if (!isSessionScreen(screen)) return content;
  if (!session) return <HomeScreen />;
  return (
    <ErrorBoundary key={JSON.stringify([session, agent])}>
      <SessionFrame>{content}</SessionFrame>
    </ErrorBoundary>
  );
}
