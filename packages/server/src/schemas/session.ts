import { z } from '@hono/zod-openapi';
import { addressable, name, time } from './fields.ts';

export const sessionInfo = z
  .object({
    id: z.string(),
    agent: z.string(),
    owner: z.string(),
    project: z.string().optional(),
    moved: z.boolean().optional().describe('It was in another project, so only its owner sees its packs.'),
    name: z.string(),
    goal: z.string().optional(),
    model: z.string().optional(),
    budget: z.number().optional().describe("The session's own."),
    spendingLimit: z.number().optional().describe("The session's own, in US dollars."),
    preview: z.string(),
    items: z.int(),
    tokens: z.number(),
    archived: z.boolean(),
    createdAt: time,
    updatedAt: time,
  })
  .openapi('Session');

export const displayName = z.string().max(512).regex(/\S/, 'expected some words');

export const sessionSettings = {
  name: displayName,
  budget: z.int().positive(),
  model: name,
  goal: z.string().max(8192),
  project: addressable,
  spendingLimit: z.number().min(0),
};
