import { z } from '@hono/zod-openapi';
import { time } from './fields.ts';

export const compaction = z
  .object({
    id: z.string(),
    createdAt: time,
    trigger: z.enum(['threshold', 'budget', 'manual', 'task']),
    flash: z.boolean(),
    method: z.enum(['rules', 'model']),
    tokensBefore: z.number(),
    tokensAfter: z.number(),
    durationMs: z.number(),
    summary: z.string(),
    ledger: z.string(),
    throughSeq: z.int(),
  })
  .openapi('Compaction');

export const compactResult = z
  .object({
    outcome: z.enum(['compacted', 'cooldown', 'queued', 'unchanged']),
    compaction: compaction.optional(),
    retryAfterMs: z.number().optional(),
  })
  .openapi('CompactResult');
