import { z } from '@hono/zod-openapi';
import { type Route, sessionRoute } from '../http/route.ts';
import { eventResponse } from './frame-stream.ts';
import { lastingAccess } from './lasting-access.ts';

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
    async handle(call) {
      const { services, session, user, request, query } = call;
      const from = request.headers.get('last-event-id') || query.cursor;
      const checkAccess = lastingAccess(call);
      return eventResponse(
        await services.live.open({ session, user, cursor: from, signal: request.signal, checkAccess }),
      );
    },
  }),
];
