import { z } from '@hono/zod-openapi';
import { projectRoute, type Route } from '../http/route.ts';
import type { ProjectGrant } from '../users/access.ts';

const maxAgeMs = z.number().positive().optional().describe('Without it, sessions are kept for good.');
const projectInfo = z
  .object({
    id: z.string(),
    owner: z.string(),
    role: z.enum(['viewer', 'editor', 'owner']).describe("The caller's."),
    retention: z.object({ maxAgeMs }),
  })
  .openapi('Project');

async function describe({ project, role }: ProjectGrant): Promise<z.output<typeof projectInfo>> {
  return { id: project.id, owner: project.owner, role, retention: await project.retention() };
}

export const projectRoutes: readonly Route[] = [
  projectRoute({
    id: 'createProject',
    method: 'put',
    path: '',
    summary: "Creates a project, unless it exists. Its owner's first write to it does so too.",
    role: 'owner',
    creates: true,
    response: projectInfo,
    handle: describe,
  }),
  projectRoute({
    id: 'getProject',
    method: 'get',
    path: '',
    summary: "A project, with the caller's role and its retention policy.",
    role: 'viewer',
    response: projectInfo,
    handle: describe,
  }),
  projectRoute({
    id: 'setRetention',
    method: 'put',
    path: '/retention',
    summary: 'Sets how long its sessions are kept after their last change. A worker deletes them.',
    role: 'owner',
    creates: true,
    body: z.strictObject({ maxAgeMs }),
    handle: ({ project, body }) => project.setRetention(body),
  }),
];
