import { z } from '@hono/zod-openapi';
import { nextCursor, pageOfSorted, paging, seqOf } from '../http/paging.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { checkpoint, label } from '../schemas/checkpoint.ts';

export const checkpointRoutes: readonly Route[] = [
  sessionRoute({
    id: 'createCheckpoint',
    method: 'post',
    path: '/checkpoints',
    summary: 'Makes a point to go back to.',
    role: 'editor',
    body: z.strictObject({ label, keep: z.boolean() }).partial(),
    response: checkpoint,
    statuses: [201],
    handle: ({ session, body }) => session.checkpoint(body.label, { keep: body.keep }),
  }),
  sessionRoute({
    id: 'listCheckpoints',
    method: 'get',
    path: '/checkpoints',
    summary: 'The timeline, oldest first.',
    role: 'viewer',
    query: paging,
    response: z.object({ checkpoints: z.array(checkpoint), cursor: nextCursor }),
    async handle({ session, query }) {
      const { values, cursor } = await pageOfSorted(await session.checkpoints(), query, seqOf);
      return { checkpoints: values, cursor };
    },
  }),
  sessionRoute({
    id: 'getCheckpoint',
    method: 'get',
    path: '/checkpoints/:checkpointId',
    summary: 'One checkpoint.',
    role: 'viewer',
    response: checkpoint,
    handle: ({ session, params }) => session.getCheckpoint(params.checkpointId),
  }),
  sessionRoute({
    id: 'keepCheckpoint',
    method: 'patch',
    path: '/checkpoints/:checkpointId',
    summary: 'Marks a checkpoint to keep, or takes the mark off.',
    role: 'editor',
    body: z.strictObject({ keep: z.boolean() }),
    response: checkpoint,
    handle: ({ session, params, body }) => session.keepCheckpoint(params.checkpointId, body.keep),
  }),
  sessionRoute({
    id: 'deleteCheckpoint',
    method: 'delete',
    path: '/checkpoints/:checkpointId',
    summary: 'Removes a checkpoint. The log stays.',
    role: 'editor',
    handle: ({ session, params }) => session.deleteCheckpoint(params.checkpointId),
  }),
  sessionRoute({
    id: 'restoreCheckpoint',
    method: 'post',
    path: '/checkpoints/:checkpointId/restore',
    summary: 'Goes back to a checkpoint, after making one to undo that.',
    role: 'editor',
    response: z.object({ checkpoint, undo: checkpoint }),
    handle: ({ session, params }) => session.restore(params.checkpointId),
  }),
];
