import { z } from '@hono/zod-openapi';
import type { Pack } from '@tierline/core';
import { compaction } from './compaction.ts';
import { role, time } from './fields.ts';

const tier = z.enum(['hot', 'warm', 'cold']);
const bucket = z.enum(['instructions', 'immediate', 'working', 'longTerm', 'artifacts']);
const form = z.enum([
  'verbatim',
  'repaired',
  'clipped',
  'quoted',
  'stub',
  'summary',
  'omitted',
  'recalled',
  'file',
]);
const buckets = z.record(bucket, z.number());
const sentences = z.array(z.string());

export const profileName = z.enum(['simple', 'tools', 'bulk', 'long']);

const packItem = z
  .object({
    id: z.string(),
    seq: z.int().optional(),
    pinned: z.boolean(),
    draft: z.literal(true).optional(),
    role,
    form,
    tier,
    bucket,
    tokens: z.number(),
    score: z.number(),
    reasons: sentences,
    preview: z.string(),
  })
  .openapi('PackItem');

const outline = {
  id: z.string(),
  tokens: z.number(),
  budget: z.number(),
  format: z.string(),
  model: z.string().optional(),
  profile: z.object({ name: profileName, outputTokens: z.number(), recallTokens: z.number() }),
  createdAt: time,
  repairs: sentences,
  prefixBreak: z.string().optional(),
  compaction: compaction.optional(),
};

export const packOutline = z.object(outline).openapi('PackOutline');

export const pack = z
  .object({ ...outline, items: z.array(packItem), buckets, coldItems: z.int() })
  .openapi('Pack');

/** Without the fields that take a pass over the pack's items, which the engine works out only when they are read. */
export function outlineOf(whole: Pack): Omit<Pack, 'items' | 'buckets' | 'coldItems'> {
  const { id, tokens, budget, format, model, profile, createdAt, repairs, prefixBreak } = whole;
  return {
    id,
    tokens,
    budget,
    format,
    model,
    profile,
    createdAt,
    repairs,
    prefixBreak,
    compaction: whole.compaction,
  };
}

export const explanation = z
  .object({
    itemId: z.string(),
    included: z.boolean(),
    tier: tier.optional(),
    form: form.optional(),
    score: z.number(),
    factors: z.object({
      weight: z.number(),
      ageTurns: z.number(),
      decay: z.number(),
      uses: z.number(),
      boost: z.number(),
      relevance: z.number(),
      affinity: z.number(),
      pinned: z.boolean(),
    }),
    reasons: sentences,
    sentence: z.string(),
  })
  .openapi('Explanation');

export const packDiff = z
  .object({
    added: z.array(packItem),
    removed: z.array(packItem),
    changed: z.array(z.object({ before: packItem, after: packItem })),
    tokensBefore: z.number(),
    tokensAfter: z.number(),
    instructionsChanged: z.boolean(),
    sharedMessages: z.int(),
  })
  .openapi('PackDiff');

export const status = z
  .object({
    tokens: z.number(),
    budget: z.number(),
    percent: z.number(),
    level: z.enum(['green', 'yellow', 'red']),
    tiers: z.record(tier, z.object({ items: z.int(), tokens: z.number() })),
    buckets,
  })
  .openapi('Status');
