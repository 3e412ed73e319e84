import { z } from '@hono/zod-openapi';
import { boundedList, name, time } from './fields.ts';

const MOST_MODELS = 100;

const ofRun = { id: z.string(), runId: z.string() };
const call = z.object({ id: z.string(), name: z.string(), input: z.unknown() });

const approval = z
  .union([
    z.object({ ...ofRun, kind: z.literal('plan'), plan: z.string() }),
    z.object({ ...ofRun, kind: z.enum(['tool', 'retry']), call }),
  ])
  .openapi('Approval');

export const runInfo = z
  .object({
    id: z.string(),
    kind: z.enum(['chat', 'task']),
    status: z.enum(['running', 'waiting', 'interrupted', 'failed', 'limited', 'cancelled', 'done']),
    phase: z.enum(['planning', 'executing']),
    promptId: z.string().optional(),
    answerId: z.string().optional(),
    steps: z.int(),
    cost: z.number(),
    timeMs: z.number(),
    createdAt: time,
    approvals: z.array(approval),
    limit: z.enum(['steps', 'timeMs', 'cost']).optional(),
    error: z.object({ code: z.string(), message: z.string() }).optional(),
  })
  .openapi('Run');

export const runLimits = z
  .strictObject({ steps: z.int().positive(), timeMs: z.int().positive(), cost: z.number().positive() })
  .partial();

export const routing = z
  .strictObject({
    route: name,
    models: boundedList(name, MOST_MODELS),
    prefer: z.enum(['order', 'cost', 'speed', 'smart']),
  })
  .partial();

export const stream = z.boolean().optional().describe('Answers with frames, as Server-Sent Events.');
