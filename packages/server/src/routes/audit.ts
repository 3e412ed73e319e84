import { z } from '@hono/zod-openapi';
import { fromCursor, limitOf, nextCursor, paging, takePage } from '../http/paging.ts';
import { type Route, route } from '../http/route.ts';
import { time } from '../schemas/fields.ts';

const auditEntry = z
  .object({
    id: z.string(),
    at: time,
    user: z.string(),
    action: z.string().describe("The operation's id."),
    status: z.int(),
    session: z.string().optional(),
    agent: z.string().optional(),
    project: z.string().optional(),
    workspace: z
      .string()
      .optional()
      .describe('The owner that was named, if they share nothing with the caller.'),
    target: z.string().optional().describe('The id of an item, checkpoint, memory, fork or member.'),
    role: z.string().optional().describe('The one that a member was given.'),
  })
  .openapi('AuditEntry');

export const auditRoutes: readonly Route[] = [
  route({
    id: 'listAudit',
    method: 'get',
    path: '/v1/audit',
    summary: "Writes, exports and refusals in the caller's workspace, the newest first.",
    query: paging,
    response: z.object({ entries: z.array(auditEntry), cursor: nextCursor }),
    async handle({ services, user, query }) {
      const below = fromCursor(query, z.string().regex(/^[0-9a-z]{1,80}$/));
      const found = await services.audit.list(user, limitOf(query) + 1, below);
      const { values, cursor } = await takePage(found, query, { position: ({ id }) => id });
      return { entries: values, cursor };
    },
  }),
];
