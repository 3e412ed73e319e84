import { z } from '@hono/zod-openapi';
import { nextCursor, offsetOf, paging, takePage } from '../http/paging.ts';
import { projectRoute, type Route, route, sessionRoute } from '../http/route.ts';
import { time, usage } from '../schemas/fields.ts';

const purpose = z.enum(['reply', 'summary', 'other']);

const totals = {
  calls: z.int(),
  unpricedCalls: z.int(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  cost: z.number().describe('In US dollars.'),
};
const spend = z.object(totals).openapi('Spend');
const costs = z
  .object({ ...totals, byModel: z.record(z.string(), spend), byPurpose: z.record(purpose, spend) })
  .openapi('Costs');

const charge = z
  .object({
    at: time,
    model: z.string(),
    purpose,
    packId: z.string().optional(),
    usage,
    estimated: z.boolean(),
    cost: z.number().optional(),
  })
  .openapi('Charge');

export const costRoutes: readonly Route[] = [
  route({
    id: 'getCosts',
    method: 'get',
    path: '/v1/costs',
    summary: "Tokens and money of the caller's workspace, deleted sessions included.",
    response: costs,
    handle: ({ services, user }) => services.tierline.costs({ owner: user }),
  }),
  projectRoute({
    id: 'getProjectCosts',
    method: 'get',
    path: '/costs',
    summary: 'Tokens and money of a project.',
    role: 'viewer',
    response: costs,
    handle: ({ services, project }) => services.tierline.costs({ owner: project.owner, project: project.id }),
  }),
  sessionRoute({
    id: 'getSessionCosts',
    method: 'get',
    path: '/costs',
    summary: 'Tokens and money of a session, on all branches.',
    role: 'viewer',
    response: costs,
    handle: ({ session }) => session.costs(),
  }),
  sessionRoute({
    id: 'listCharges',
    method: 'get',
    path: '/charges',
    summary: 'Every model call, oldest first.',
    role: 'viewer',
    query: paging,
    response: z.object({ charges: z.array(charge), cursor: nextCursor }),
    async handle({ session, query }) {
      const after = offsetOf(query);
      const page = await takePage(session.charges({ after }), query, {
        position: (_, index) => after + index + 1,
      });
      return { charges: page.values, cursor: page.cursor };
    },
  }),
];
