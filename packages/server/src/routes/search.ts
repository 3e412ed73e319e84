import { z } from '@hono/zod-openapi';
import { projectRoute, type Route, sessionRoute } from '../http/route.ts';
import { name, role, time } from '../schemas/fields.ts';

const span = z.tuple([z.int(), z.int()]);

const hit = z
  .object({
    item: z.object({
      id: z.string(),
      kind: z.enum(['message', 'summary', 'file', 'memory']),
      seq: z.int(),
      text: z.string(),
      range: span.optional(),
      tokens: z.number(),
      createdAt: time,
      sessionId: z.string().optional(),
      role: role.optional(),
      name: z.string().optional(),
      path: z.string().optional(),
      lines: span.optional(),
    }),
    score: z.number(),
    reasons: z.array(z.string()),
  })
  .openapi('Hit');

const search = z.strictObject({
  query: z.string().max(100_000),
  budget: z.int().min(0).max(1_000_000).optional(),
  limit: z.int().min(0).max(1000).optional(),
  branches: z.enum(['current', 'all']).optional(),
  agents: z.enum(['own', 'all']).optional(),
});

/** By POST, so that a query stays out of the logs of proxies. */
const searching = {
  method: 'post',
  path: '/search',
  role: 'viewer',
  response: z.object({ hits: z.array(hit) }),
} as const;

export const searchRoutes: readonly Route[] = [
  sessionRoute({
    ...searching,
    id: 'searchSession',
    summary: 'Messages, the summary, files and memories, best first.',
    body: search.extend({ scope: z.enum(['session', 'project']).optional() }),
    handle: async ({ session, body: { query, ...options } }) => ({
      hits: await session.search(query, options),
    }),
  }),
  projectRoute({
    ...searching,
    id: 'searchProject',
    summary: "The project's files, memories and sessions, best first.",
    body: search.extend({ agent: name.optional() }),
    handle: async ({ project, body: { query, ...options } }) => ({
      hits: await project.search(query, options),
    }),
  }),
];
