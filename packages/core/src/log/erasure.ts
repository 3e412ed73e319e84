import { sortedJson } from '../json/equal.ts';
import { hash } from '../json/hash.ts';
import type { CallPart, Message, Part, ResultPart, TextPart } from '../ports/message.ts';
import type { Entry } from './item.ts';
import { partText } from './message-text.ts';

export const ERASED_TEXT = '[erased]';

/**
 * One erased item, as a session knows it: the marks by which it is known again, its `seq` here or 0 when it is
 * only a relative's, and how many packs there were. Later packs hold the placeholder, and still replay.
 */
export type Erasure = readonly [marks: readonly string[], seq: number, packs: number];

const PLACEHOLDER = { type: 'text', text: ERASED_TEXT } as const;

/** Hosts rebuild arguments from a string, and the other way round. */
function argumentsOf({ input }: CallPart): unknown {
  try {
    return typeof input === 'string' ? JSON.parse(input) : input;
  } catch {
    return input;
  }
}

function contentOf(parts: readonly Part[]): string {
  const texts = parts.map((part) => {
    if (part.type === 'call') return sortedJson([part.id, part.name, argumentsOf(part)]);
    return part.type === 'media' ? part.source.replace(/^data:[^,]*,/, '') : partText(part);
  });
  return texts.join('').replace(/\s+/g, '');
}

const isResult = (part: Part): part is ResultPart => part.type === 'result';

/**
 * Fingerprints of each tool result, and of all the rest. They outlast a change of format, in which a speaker's name
 * or an error flag may become part of the text.
 */
export function marksOf({ role, parts, name }: Message): string[] {
  const rest = contentOf(parts.filter((part) => !isResult(part)));
  const spellings = rest === '' ? [] : [rest, ...(name ? [`${name.replace(/\s+/g, '')}:${rest}`] : [])];
  return parts
    .filter(isResult)
    .map(({ id, content }) => hash(`result ${id} ${contentOf(content).replace(/^\[error]/, '')}`))
    .concat(spellings.map((text) => hash(`${role === 'assistant' ? 'reply' : 'words'} ${text}`)));
}

export function bearsMark(message: Message, marks: readonly string[]): boolean {
  return marksOf(message).some((mark) => marks.includes(mark));
}

function bareResult({ id, name, isError, pending }: ResultPart, content: ResultPart['content']): ResultPart {
  return {
    type: 'result',
    id,
    content,
    ...(name !== undefined && { name }),
    ...(isError && { isError }),
    ...(pending && { pending }),
  };
}

/** A message that belongs to no format, and so needs none to be written. */
export function placeholderEntry(message: Message, marks: readonly string[]): Entry {
  return { format: '', raw: { role: message.role, content: ERASED_TEXT }, message, erased: marks };
}

/** What is left of an erased message: its role, and the ids that pair its calls and results. */
export function erasedEntry({ message, erased = [] }: Entry): Entry {
  const { role, parts } = message;
  const results = parts.filter(isResult).map((part) => bareResult(part, [PLACEHOLDER]));
  const calls = parts.flatMap((part): CallPart[] =>
    part.type === 'call' ? [{ type: 'call', id: part.id, name: part.name, input: {} }] : [],
  );
  const words = results.length === parts.length && parts.length > 0 ? [] : [PLACEHOLDER];
  const left = { role, parts: [...results, ...words, ...calls] };
  const own = marksOf(left);
  const marks = marksOf(message).filter((mark) => !own.includes(mark));
  return placeholderEntry(left, [...new Set([...erased, ...marks])]);
}

/** A message of tool results without those that `isErased` picks. The others keep their text. */
export function entryWithout(
  { message, erased = [] }: Entry,
  isErased: (part: ResultPart) => boolean,
): Entry {
  const asText = (part: Part): TextPart => ({
    type: 'text',
    text: partText(part),
  });
  const parts = message.parts.map((part) =>
    isResult(part)
      ? bareResult(part, isErased(part) ? [PLACEHOLDER] : part.content.map(asText))
      : asText(part),
  );
  const marks = marksOf({ ...message, parts: message.parts.filter(isResult).filter(isErased) });
  return placeholderEntry({ role: message.role, parts }, [...erased, ...marks]);
}

/** Whether this pack was made while the item still had its content. */
export function wasErasedSince(erasures: readonly Erasure[], item: number, pack: number): boolean {
  return erasures.some(([, seq, packs]) => seq === item && pack <= packs);
}
