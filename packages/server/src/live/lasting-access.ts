import type { Call } from '../http/route.ts';
import type { SessionGrant } from '../users/access.ts';
import { unauthorized } from '../users/jwt.ts';

/** How long a connection goes on with a token that was good. A share is checked before each delivery. */
const TRUST_MS = 5000;

export type SessionCall = Pick<Call, 'services' | 'request' | 'user'> & SessionGrant;

/** Gives a check that throws once the caller may no longer see the session. */
export function lastingAccess({ services, request, user, session, role }: SessionCall): () => Promise<void> {
  let identifiedAt = performance.now();
  return async () => {
    if (performance.now() - identifiedAt >= TRUST_MS) {
      if ((await services.identify.user(request)) !== user)
        throw unauthorized('The request now names another user.');
      identifiedAt = performance.now();
    }
    if (role !== 'owner') await services.access.checkStill(user, session);
  };
}
