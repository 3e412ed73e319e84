import { z } from '@hono/zod-openapi';
import type { Memories, Memory } from '@tierline/core';
import { nextCursor, pageOfSorted, paging, seqOf } from '../http/paging.ts';
import { projectRoute, type Route, sessionRoute } from '../http/route.ts';
import { time } from '../schemas/fields.ts';
import type { ProjectGrant, SessionGrant } from '../users/access.ts';

const scope = z.enum(['session', 'project']);
const text = z.string().max(32_768).regex(/\S/, 'expected some words');
const memory = z.object({ id: z.string(), text: z.string(), scope, updatedAt: time }).openapi('Memory');

const memoriesOf = (grant: SessionGrant | ProjectGrant): Memories =>
  ('session' in grant ? grant.session : grant.project).memories;

/** A session's own come first. */
const placeOf = (note: Memory): number => seqOf(note) + (note.scope === 'project' ? 2 ** 40 : 0);

/** The same four routes, under a session and under a project. */
function routesUnder(holder: 'Session' | 'Project'): Route[] {
  const define = holder === 'Session' ? sessionRoute : (projectRoute as unknown as typeof sessionRoute);
  return [
    define({
      id: `list${holder}Memories`,
      method: 'get',
      path: '/memories',
      summary: "Memories, a session's own before its project's.",
      role: 'viewer',
      query: paging,
      response: z.object({ memories: z.array(memory), cursor: nextCursor }),
      async handle(call) {
        const sorted = (await memoriesOf(call).list()).sort((one, other) => placeOf(one) - placeOf(other));
        const { values, cursor } = await pageOfSorted(sorted, call.query, placeOf);
        return { memories: values, cursor };
      },
    }),
    define({
      id: `add${holder}Memory`,
      method: 'post',
      path: '/memories',
      summary: 'Adds a durable note.',
      role: 'editor',
      ...(holder === 'Project' && { creates: true }),
      body: z.strictObject({ text, scope: scope.optional() }),
      response: memory,
      statuses: [201],
      handle: (call) => memoriesOf(call).add(call.body.text, { scope: call.body.scope }),
    }),
    define({
      id: `revise${holder}Memory`,
      method: 'put',
      path: '/memories/:memoryId',
      summary: 'Replaces its text. It gets a new id, and the old one goes on naming it.',
      role: 'editor',
      body: z.strictObject({ text }),
      response: memory,
      handle: (call) => memoriesOf(call).revise(call.params.memoryId, call.body.text),
    }),
    define({
      id: `remove${holder}Memory`,
      method: 'delete',
      path: '/memories/:memoryId',
      summary: 'Removes a memory.',
      role: 'editor',
      handle: (call) => memoriesOf(call).remove(call.params.memoryId),
    }),
  ];
}

export const memoryRoutes: readonly Route[] = [...routesUnder('Session'), ...routesUnder('Project')];
