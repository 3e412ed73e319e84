import * as z from 'zod';
import { describeCause } from '../errors.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import { fillTemplate, makeTemplate } from '../json/template.ts';
import { placeholderEntry } from '../log/erasure.ts';
import { type Entry, type Item, parentOf } from '../log/item.ts';
import { describeIssue } from '../option-checks.ts';
import type { Format } from '../ports/format.ts';
import type { Message } from '../ports/message.ts';
import { listOf, unsound, type WireItem } from './protocol.ts';

/** A neutral form shows its raw message several times: as text, and as the `native` of each level. */
const MOST_GROWTH = 8;
const TEMPLATE_LEVELS = 8;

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
const neutral = z.object({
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

export interface Intake {
  readonly limits: JsonLimits;
  readonly formats: ReadonlyMap<string, Format>;
}

export interface Arrival {
  readonly seq: number;
  readonly parent: number;
  readonly entry: Entry;
}

/** Its measure and its pack stay behind. */
export function toWireItem(item: Item): WireItem {
  const { seq, createdAt, format, raw, message, model, signer, reply, erased } = item;
  return {
    ...{ seq, parent: parentOf(item), createdAt, format, raw, model, signer },
    message: makeTemplate(message, [raw]),
    reply: reply && { usage: reply.usage, partial: reply.partial, truncated: reply.truncated || undefined },
    erased: erased && [...erased],
  };
}

/** A small template can link to a long string any number of times, so what it grows to is bounded. */
function neutralForm(
  given: unknown,
  raw: unknown,
  path: string,
  { itemBytes, nesting }: JsonLimits,
): Message {
  const limits = { itemBytes: itemBytes * MOST_GROWTH, nesting: nesting + TEMPLATE_LEVELS };
  const template = snapshot(given, path, limits, 'invalid_message');
  const most = JSON.stringify([raw, template]).length * MOST_GROWTH;
  let message: unknown;
  try {
    message = fillTemplate(template, [raw], most);
    snapshot(message, path, { ...limits, itemBytes: most * MOST_GROWTH }, 'invalid_message');
  } catch (cause) {
    throw unsound(path, `is not a neutral form (${describeCause(cause)})`, 'invalid_message');
  }
  const issue = neutral.safeParse(message).error?.issues[0];
  if (!issue) return message as Message;
  const { path: field, problem } = describeIssue(issue);
  throw unsound(field ? `${path}.${field}` : path, problem, 'invalid_message');
}

export function toArrival(item: WireItem, path: string, { limits, formats }: Intake): Arrival {
  const { seq, parent, createdAt, format, model, signer, erased } = item;
  const raw = snapshot(item.raw, `${path}.raw`, limits, 'invalid_message');
  const message =
    formats.get(format)?.decode(raw, `${path}.raw`) ??
    neutralForm(item.message, raw, `${path}.message`, limits);
  const said = erased ? placeholderEntry(message, erased) : { format, raw, message, model, signer };
  return { seq, parent, entry: { ...said, createdAt, reply: item.reply && { ...item.reply, pack: 0 } } };
}
