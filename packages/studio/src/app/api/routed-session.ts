import type { RemoteSession } from '@tierline/client';
import { useMemo } from 'react';
import { useRoute } from '../shell/route.ts';
import { client } from './client.ts';

/** The session in the route, for what the hooks do not cover. Only for a session's screens. */
export function useRoutedSession(): RemoteSession {
  const { session = '', agent } = useRoute();
  return useMemo(() => client.session(session, { agent }), [session, agent]);
}
