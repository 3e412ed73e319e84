import { z } from '@hono/zod-openapi';
import { fromCursor, limitOf, nextCursor, type PageQuery, paging, toCursor } from '../http/paging.ts';
import { projectRoute, type Route, route } from '../http/route.ts';
import { invalid } from '../http/validate.ts';
import type { Slice } from '../registry/shares.ts';
import { requireRole } from '../users/access.ts';

const role = z.enum(['viewer', 'editor']);

const sliceOf = (query: PageQuery): Slice => ({
  limit: limitOf(query),
  after: fromCursor(query, z.string().regex(/^[0-9a-f]{1,80}$/)),
});

export const memberRoutes: readonly Route[] = [
  projectRoute({
    id: 'listMembers',
    method: 'get',
    path: '/members',
    summary: 'Whom the project is shared with.',
    role: 'viewer',
    query: paging,
    response: z.object({ members: z.array(z.object({ user: z.string(), role })), cursor: nextCursor }),
    async handle({ services, project, query }) {
      const { shares, next } = await services.shares.membersOf(project.owner, project.id, sliceOf(query));
      return {
        members: shares.map((share) => ({ user: share.user, role: share.role })),
        cursor: next && toCursor(next),
      };
    },
  }),
  projectRoute({
    id: 'setMember',
    method: 'put',
    path: '/members/:user',
    summary: 'Shares the project and its sessions with a user, or changes their role.',
    role: 'owner',
    body: z.strictObject({ role }),
    async handle({ services, project: { id, owner }, params: { user }, body, subject }) {
      if (user === owner) throw invalid('path', 'user', "is the project's owner");
      subject.role = body.role;
      await services.shares.grant({ owner, project: id, user, role: body.role });
    },
  }),
  projectRoute({
    id: 'removeMember',
    method: 'delete',
    path: '/members/:user',
    summary: 'Ends a share, from their next request on. A member may end their own.',
    role: 'viewer',
    audited: true,
    async handle({ services, project: { id, owner }, params: { user }, user: caller, role: held }) {
      if (user !== caller) requireRole(held, 'owner', 'remove another member');
      await services.shares.revoke({ owner, project: id, user });
    },
  }),
  route({
    id: 'listSharedProjects',
    method: 'get',
    path: '/v1/shared-projects',
    summary: "Other users' projects that are shared with the caller.",
    query: paging,
    response: z.object({
      projects: z.array(z.object({ id: z.string(), owner: z.string(), role })),
      cursor: nextCursor,
    }),
    async handle({ services, user, query }) {
      const { shares, next } = await services.shares.sharedWith(user, sliceOf(query));
      const projects = shares.map((share) => ({ id: share.project, owner: share.owner, role: share.role }));
      return { projects, cursor: next && toCursor(next) };
    },
  }),
];
