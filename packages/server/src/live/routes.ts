import { z } from '@hono/zod-openapi';
import { PRIVATE_HEADERS } from '../http/errors.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { unauthorized } from '../users/jwt.ts';

/** How long a connection goes on with a token that was good. A share is checked before each delivery. */
const TRUST_MS = 5000;

const cursor = z.string().max(400).optional();

export const liveRoutes: readonly Route[] = [
  sessionRoute({
    id: 'streamEvents',
    method: 'get',
    path: '/events',
    summary: 'Live events, as Server-Sent Events. A WebSocket to the same URL gets the same frames.',
    role: 'viewer',
    query: { cursor: cursor.describe("A frame's cursor. Without one, events begin now.") },
    headers: { 'Last-Event-ID': cursor.describe('Takes the place of `cursor`.') },
    produces: ['text/event-stream'],
    async handle({ services, session, user, request, query, role }) {
      const { identify, access, live } = services;
      let identifiedAt = performance.now();
      const checkAccess = async (): Promise<void> => {
        if (performance.now() - identifiedAt >= TRUST_MS) {
          if ((await identify.user(request)) !== user)
            throw unauthorized('The request now names another user.');
          identifiedAt = performance.now();
        }
        if (role !== 'owner') await access.checkStill(user, session);
      };
      const from = request.headers.get('last-event-id') || query.cursor;
      const stream = await live.open({ session, user, cursor: from, signal: request.signal, checkAccess });
      // The last header keeps nginx from holding events back.
      const headers = { ...PRIVATE_HEADERS, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };
      return new Response(stream, { headers });
    },
  }),
];
