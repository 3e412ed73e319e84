import { z } from '@hono/zod-openapi';
import { type Route, sessionRoute } from '../http/route.ts';
import { checkpoint } from '../schemas/checkpoint.ts';
import { time } from '../schemas/fields.ts';
import { itemList } from '../schemas/item.ts';

const inFlight = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('tool-call'),
    call: z.object({ id: z.string(), name: z.string(), input: z.unknown() }),
  }),
  z.object({ kind: z.literal('reply'), packId: z.string(), text: z.string().optional() }),
  z.object({ kind: z.enum(['compaction', 'erasure']) }),
]);

export const recoveryRoutes: readonly Route[] = [
  sessionRoute({
    id: 'getRecovery',
    method: 'get',
    path: '/recovery',
    summary: 'Whether the node that last wrote to it died, and what was in flight.',
    role: 'viewer',
    response: z.object({
      status: z.enum(['clean', 'in-use', 'interrupted']),
      lastSeenAt: time.optional(),
      inFlight: z.array(inFlight),
      checkpoint: checkpoint.optional(),
    }),
    handle: ({ session }) => session.recovery(),
  }),
  sessionRoute({
    id: 'resumeSession',
    method: 'post',
    path: '/resume',
    summary: 'Continues an interrupted session, and gives the items that a partial reply became.',
    role: 'editor',
    body: z.strictObject({ partial: z.enum(['keep', 'discard']).optional() }),
    response: itemList,
    handle: async ({ session, body }) => ({ items: await session.resume(body) }),
  }),
];
