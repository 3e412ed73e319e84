import * as z from 'zod';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import { fillTemplate, type Template } from '../json/template.ts';
import { listOf } from '../list-of.ts';
import { once } from '../once.ts';

/** A neutral form shows its raw message several times: as text, and as the `native` of each level. */
const MOST_GROWTH = 8;
const TEMPLATE_LEVELS = 8;

/** A `Message` that another store made. */
export const neutralMessage: () => z.ZodType = once(() => {
  const text = z.string();
  const flag = z.boolean().optional();
  const content = [
    z.object({ type: z.literal('text'), text }),
    z.object({
      type: z.literal('media'),
      kind: z.enum(['image', 'document', 'audio']),
      encoding: z.enum(['base64', 'url', 'reference']),
      source: text,
      mediaType: text.optional(),
      lowDetail: flag,
    }),
    z.object({ type: z.literal('opaque'), label: text, text: text.optional() }),
  ] as const;
  return z.object({
    role: z.enum(['system', 'user', 'assistant', 'tool']),
    name: text.optional(),
    parts: listOf(
      z.discriminatedUnion('type', [
        ...content,
        z.object({ type: z.literal('call'), id: text, name: text, input: z.unknown().optional() }),
        z.object({
          type: z.literal('result'),
          id: text,
          name: text.optional(),
          content: listOf(z.discriminatedUnion('type', content)),
          unanswered: z.never().optional(),
          isError: flag,
          pending: flag,
        }),
        z.object({ type: z.literal('reasoning'), text, signature: text }),
      ]),
    ),
  });
});

export function templateLimits({ itemBytes, nesting }: JsonLimits): JsonLimits {
  return { itemBytes: itemBytes * MOST_GROWTH, nesting: nesting + TEMPLATE_LEVELS };
}

/** A small template can link to a long string any number of times, so this throws when it grows too much. */
export function fillForeignTemplate(template: Template, raw: unknown, limits: JsonLimits): unknown {
  const most = JSON.stringify([raw, template]).length * MOST_GROWTH;
  const message = fillTemplate(template, [raw], most);
  snapshot(message, 'it', templateLimits({ ...limits, itemBytes: most }), 'invalid_message');
  return message;
}
