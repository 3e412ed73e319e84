import { z } from '@hono/zod-openapi';
import { type Route, sessionRoute } from '../http/route.ts';

const ofFile = { path: z.string().describe('Its name in the project.') };

export const protectionRoutes: readonly Route[] = [
  sessionRoute({
    id: 'pinItem',
    method: 'put',
    path: '/items/:itemId/pin',
    summary: 'Keeps an item verbatim in every request.',
    role: 'editor',
    handle: ({ session, params }) => session.pin(params.itemId),
  }),
  sessionRoute({
    id: 'unpinItem',
    method: 'delete',
    path: '/items/:itemId/pin',
    summary: 'Lets an item be compacted again.',
    role: 'editor',
    handle: ({ session, params }) => session.unpin(params.itemId),
  }),
  sessionRoute({
    id: 'listPinnedFiles',
    method: 'get',
    path: '/pinned-files',
    summary: 'The files that are in every request.',
    role: 'viewer',
    // A pin outlives a move, and with it the name of another project's file.
    showsRecalled: true,
    response: z.object({ paths: z.array(z.string()) }),
    handle: async ({ session }) => ({ paths: await session.pinnedFiles() }),
  }),
  sessionRoute({
    id: 'pinFile',
    method: 'put',
    path: '/pinned-files',
    summary: 'Keeps a file of the project in every request, in its latest version.',
    role: 'editor',
    query: ofFile,
    handle: ({ session, query }) => session.pinFile(query.path),
  }),
  sessionRoute({
    id: 'unpinFile',
    method: 'delete',
    path: '/pinned-files',
    summary: 'Stops sending a file.',
    role: 'editor',
    query: ofFile,
    handle: ({ session, query }) => session.unpinFile(query.path),
  }),
];
