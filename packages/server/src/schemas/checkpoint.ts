import { z } from '@hono/zod-openapi';
import { time } from './fields.ts';

export const label = z.string().max(200);

export const checkpoint = z
  .object({
    id: z.string(),
    label: z.string().optional(),
    reason: z.enum(['manual', 'flash-save', 'code', 'compaction', 'restore']),
    automatic: z.boolean(),
    keep: z.boolean(),
    createdAt: time,
    expiresAt: time.optional(),
    headId: z.string().optional(),
    items: z.int(),
    tokens: z.number(),
    preview: z.string(),
  })
  .openapi('Checkpoint');
