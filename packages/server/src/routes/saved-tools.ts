import { z } from '@hono/zod-openapi';
import { savedToolsOf } from '@tierline/agent';
import { notFound } from '../http/errors.ts';
import { nextCursor, pageOfSorted, paging } from '../http/paging.ts';
import { projectRoute, type Route } from '../http/route.ts';
import { time } from '../schemas/fields.ts';
import { provenance } from './artifacts.ts';

const savedTool = z
  .object({
    name: z.string(),
    version: z.int(),
    description: z.string(),
    code: z.string(),
    inputSchema: z.record(z.string(), z.unknown()),
    createdAt: time,
    uses: z.int(),
    failures: z.int(),
    provenance: provenance.optional(),
  })
  .openapi('SavedTool');

const listing = {
  method: 'get',
  role: 'viewer',
  query: paging,
  response: z.object({ tools: z.array(savedTool), cursor: nextCursor }),
} as const;

export const savedToolRoutes: readonly Route[] = [
  projectRoute({
    ...listing,
    id: 'listSavedTools',
    path: '/tools',
    summary: 'The latest version of each saved Python tool, by name.',
    async handle({ project, query }) {
      const { values, cursor } = await pageOfSorted(
        await savedToolsOf(project).list(),
        query,
        ({ name }) => name,
      );
      return { tools: values, cursor };
    },
  }),
  projectRoute({
    id: 'getSavedTool',
    method: 'get',
    path: '/tools/:toolName',
    summary: 'A saved tool, with its code, uses and failures.',
    role: 'viewer',
    query: { version: z.coerce.number().int().min(1).optional().describe('Default: the latest.') },
    response: savedTool,
    handle: ({ project, params, query }) => savedToolsOf(project).get(params.toolName, query.version),
  }),
  projectRoute({
    ...listing,
    id: 'listSavedToolVersions',
    path: '/tools/:toolName/versions',
    summary: "A saved tool's versions, the oldest first.",
    async handle({ project, params, query }) {
      const all = await savedToolsOf(project).versions(params.toolName);
      if (all.length === 0) throw notFound('tool', params.toolName);
      const { values, cursor } = await pageOfSorted(all, query, ({ version }) => version);
      return { tools: values, cursor };
    },
  }),
  projectRoute({
    id: 'removeSavedTool',
    method: 'delete',
    path: '/tools/:toolName',
    summary: 'Removes all versions of a saved tool.',
    role: 'editor',
    async handle({ project, params }) {
      if (!(await savedToolsOf(project).remove(params.toolName))) throw notFound('tool', params.toolName);
    },
  }),
];
