import { describeCause } from '../errors.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import { makeTemplate } from '../json/template.ts';
import { placeholderEntry } from '../log/erasure.ts';
import { type Entry, type Item, parentOf } from '../log/item.ts';
import { fillForeignTemplate, neutralMessage, templateLimits } from '../log/neutral-form.ts';
import { describeIssue } from '../option-checks.ts';
import type { Format } from '../ports/format.ts';
import type { Message } from '../ports/message.ts';
import { unsound, type WireItem } from './protocol.ts';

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

function neutralForm(given: unknown, raw: unknown, path: string, limits: JsonLimits): Message {
  const template = snapshot(given, path, templateLimits(limits), 'invalid_message');
  let message: unknown;
  try {
    message = fillForeignTemplate(template, raw, limits);
  } catch (cause) {
    throw unsound(path, `is not a neutral form (${describeCause(cause)})`, 'invalid_message');
  }
  const issue = neutralMessage().safeParse(message).error?.issues[0];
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
