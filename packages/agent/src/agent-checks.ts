import * as z from 'zod';
import { callback, LONGEST_TIMER_MS, port, whole, words } from './check.ts';

const options = (shape: z.ZodRawShape): z.ZodObject => z.strictObject(shape).partial();
const limits = options({
  steps: whole,
  timeMs: z.number().positive().max(LONGEST_TIMER_MS),
  cost: z.number().positive(),
});
const routing = options({
  route: z.string(),
  models: z.array(z.string()),
  prefer: z.enum(['order', 'cost', 'speed', 'smart']),
});

const tool = z.strictObject({
  name: z
    .string()
    .regex(/^[A-Za-z_][\w-]{0,63}$/, 'expected up to 64 letters, digits, "_" or "-", a letter or "_" first'),
  description: z.string(),
  input: port('a zod schema', 'safeParseAsync'),
  readOnly: z.boolean().optional(),
  idempotent: z.boolean().optional(),
  needsApproval: z.union([z.boolean(), callback], 'expected a boolean or a function').optional(),
  run: callback,
});

export const schemas = {
  agent: options({
    system: z.string(),
    tools: z.array(tool),
    limits,
    maxOutputTokens: whole,
    recall: z.boolean(),
    parallelTools: whole,
    onFrame: callback,
  }).extend({
    tierline: port('what createTierline gives', 'session', 'project'),
    model: z.union([port('', 'request', 'stream'), port('', 'ask')], 'expected a chat model or a router'),
  }),
  session: port('a session', 'ask', 'recordResults'),
  // Core checks the parts, as it logs them.
  prompt: z.union([words, z.array(z.unknown()).min(1)], 'expected some words, or parts'),
  id: z.string().max(200),
  run: options({ limits, routing }),
  regenerate: options({ limits, routing, itemId: z.string() }),
  approve: options({ plan: words }),
  reject: options({ reason: z.string() }),
  resume: options({ limits }),
  resumeAll: options({ owner: z.string(), agent: z.string() }),
  runs: options({ before: z.string().regex(/^\d{1,15}$/, "expected a run's id"), limit: whole.max(1000) }),
  close: options({ graceMs: z.number().min(0).max(LONGEST_TIMER_MS) }),
};
