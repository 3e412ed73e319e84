import { z } from '@hono/zod-openapi';
import { boundedList, role, time, usage } from './fields.ts';

const MOST_PARTS = 10_000;

const toolSpan = z.object({
  type: z.enum(['call', 'result']),
  name: z.string().optional(),
  isError: z.boolean().optional(),
  start: z.int(),
  end: z.int(),
});

export const contextItem = z
  .object({
    id: z.string(),
    seq: z.int(),
    role,
    text: z.string(),
    spans: z.array(toolSpan).readonly().optional().describe('The tool calls and results within the text.'),
    name: z.string().optional(),
    tokens: z.number(),
    createdAt: time,
    pinned: z.boolean(),
    format: z.string().optional(),
    message: z.unknown().describe('As it was given.'),
    packId: z.string().optional(),
    model: z.string().optional(),
    usage: usage.optional(),
    partial: z.boolean().optional(),
    truncated: z.boolean().optional(),
    erased: z.boolean().optional(),
  })
  .openapi('Item');

export const itemList = z.object({ items: z.array(contextItem) });

const inputPart = z.union([
  z.strictObject({ type: z.literal('text'), text: z.string() }),
  z.strictObject({ type: z.enum(['image', 'document', 'audio']), url: z.string() }),
]);

export const content = z.union(
  [z.string(), boundedList(inputPart, MOST_PARTS)],
  "expected a string, or parts such as { type: 'text', text } and { type: 'image', url }",
);

export const newItem = z
  .strictObject({
    role,
    content,
    name: z.string().optional(),
    createdAt: z.iso.datetime({ offset: true }).optional(),
    pinned: z.boolean().optional(),
  })
  .openapi('NewItem');

export const branch = z
  .object({ headId: z.string(), preview: z.string(), items: z.int(), createdAt: time, current: z.boolean() })
  .openapi('Branch');
