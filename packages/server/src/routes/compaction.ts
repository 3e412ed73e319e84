import { z } from '@hono/zod-openapi';
import { nextCursor, pageOfSorted, paging, seqOf } from '../http/paging.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { checkpoint, label } from '../schemas/checkpoint.ts';
import { compaction, compactResult } from '../schemas/compaction.ts';

const commandResult = z.object({
  command: z.enum(['compact', 'save-progress']),
  ok: z.boolean(),
  message: z.string(),
  result: compactResult.optional(),
  checkpoint: checkpoint.optional(),
});

export const compactionRoutes: readonly Route[] = [
  sessionRoute({
    id: 'compact',
    method: 'post',
    path: '/compact',
    summary: 'Compacts now, or with background leaves it to a worker.',
    role: 'editor',
    body: z.strictObject({ force: z.boolean(), fast: z.boolean(), background: z.boolean() }).partial(),
    response: compactResult,
    handle: ({ session, body }) => session.compact(body),
  }),
  sessionRoute({
    id: 'getCompactionStatus',
    method: 'get',
    path: '/compaction',
    summary: 'Whether a compaction is under way, on any node, and the one in effect.',
    role: 'viewer',
    response: z.object({
      state: z.enum(['idle', 'queued', 'running', 'ready']),
      cooldownMs: z.number(),
      current: compaction.optional(),
    }),
    handle: ({ session }) => session.compactionStatus(),
  }),
  sessionRoute({
    id: 'listCompactions',
    method: 'get',
    path: '/compactions',
    summary: 'Every compaction, oldest first.',
    role: 'viewer',
    query: paging,
    response: z.object({ compactions: z.array(compaction), cursor: nextCursor }),
    async handle({ session, query }) {
      const { values, cursor } = await pageOfSorted(await session.compactions(), query, seqOf);
      return { compactions: values, cursor };
    },
  }),
  sessionRoute({
    id: 'flashSave',
    method: 'post',
    path: '/flash-save',
    summary: 'Makes a checkpoint, and carries on with only the summary and the HOT items.',
    role: 'editor',
    body: z.strictObject({ label: label.optional() }),
    response: z.object({
      checkpoint,
      compaction: compaction.optional(),
      tokensBefore: z.number(),
      tokensAfter: z.number(),
    }),
    handle: ({ session, body }) => session.flashSave(body.label),
  }),
  sessionRoute({
    id: 'runCommand',
    method: 'post',
    path: '/command',
    summary: 'Runs /compact or /save-progress. Any other input gives no result.',
    role: 'editor',
    body: z.strictObject({ input: z.string() }),
    response: z.object({ result: commandResult.optional() }),
    handle: async ({ session, body }) => ({ result: await session.command(body.input) }),
  }),
];
