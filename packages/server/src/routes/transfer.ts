import { z } from '@hono/zod-openapi';
import type { Project, Session } from '@tierline/core';
import { chunksOf } from '../http/body-chunks.ts';
import { PRIVATE_HEADERS } from '../http/responses.ts';
import { projectRoute, type Route, route, sessionRoute } from '../http/route.ts';
import { textStream } from '../http/text-stream.ts';
import { loggable } from '../loggable.ts';
import { addressable } from '../schemas/fields.ts';
import type { Services } from '../services.ts';
import { type MemberRole, requireRole } from '../users/access.ts';

const FILES = {
  json: { type: 'application/json', name: 'tierline-export.json' },
  markdown: { type: 'text/markdown; charset=utf-8', name: 'tierline-export.md' },
} as const;

const exporting = {
  method: 'get',
  path: '/export',
  role: 'viewer',
  audited: true,
  query: {
    format: z.enum(['json', 'markdown']).optional().describe('Default json, which only the owner may have.'),
  },
  produces: ['application/json', 'text/markdown'],
} as const;

interface Exporting {
  readonly services: Services;
  readonly role: MemberRole;
  readonly query: { readonly format?: keyof typeof FILES | undefined };
}

async function download(source: Session | Project, { services, role, query }: Exporting): Promise<Response> {
  const { format = 'json' } = query;
  // It holds the whole of every project that a session has quoted.
  if (format === 'json') requireRole(role, 'owner', 'export as JSON');
  const body = await textStream(source.export({ format }), (error) =>
    services.logger.error({ error: loggable(error) }, 'an export broke off'),
  );
  const { type, name } = FILES[format];
  return new Response(body, {
    headers: {
      ...PRIVATE_HEADERS,
      'content-type': type,
      'content-disposition': `attachment; filename="${name}"`,
    },
  });
}

const arrival = { id: z.string(), owner: z.string(), outcome: z.enum(['added', 'updated', 'unchanged']) };

export const transferRoutes: readonly Route[] = [
  sessionRoute({
    ...exporting,
    id: 'exportSession',
    summary: 'Streams a session as a file.',
    handle: (call) => download(call.session, call),
  }),
  projectRoute({
    ...exporting,
    id: 'exportProject',
    summary: "Streams a project's files, memories and sessions as a file.",
    handle: (call) => download(call.project, call),
  }),
  route({
    id: 'import',
    method: 'post',
    path: '/v1/import',
    summary: "Reads a JSON export into the caller's workspace, all of it or nothing.",
    query: { id: addressable.min(1).optional().describe('Another id, for the export of one session.') },
    rawBody: z.array(z.looseObject({})),
    response: z.object({
      sessions: z.array(z.object({ ...arrival, agent: z.string() })),
      projects: z.array(z.object(arrival)),
    }),
    async handle({ services, request, user, query, subject }) {
      const imported = await services.tierline.import(chunksOf(request), {
        owner: user,
        id: query.id,
        // It would replace the run's own record.
        beforeUpdate: (session) => services.kit.runs.requireNoneIn(session),
      });
      if (imported.sessions.length === 1) subject.session = imported.sessions[0]?.id;
      subject.project = imported.projects[0]?.id;
      return imported;
    },
  }),
];
