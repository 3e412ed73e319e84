import type { ContentPart, ResultPart } from '@tierline/core';
import { decodeContent, omissionNote } from '../shared/content.ts';
import { type Fields, fieldsOf, patched, reuse, stringOf } from '../shared/json.ts';
import { silentFailure } from '../shared/mending.ts';
import type { Place } from '../shared/place.ts';
import { decodeMedia, encodeOutputMedia } from './media.ts';

const failures = new Set<unknown>(['error-text', 'error-json', 'execution-denied']);

/** What the model reads of any output but `content`. */
function textOf(output: Fields): string {
  if (output.type === 'execution-denied') return stringOf(output.reason) || 'The call was denied.';
  if (output.type === 'text' || output.type === 'error-text') return stringOf(output.value);
  return JSON.stringify(output.value ?? null);
}

export function isSilentFailure(output: Fields): boolean {
  return output.type === 'error-text' && textOf(output).trim() === '';
}

export function decodeOutput(value: unknown, place: Place): Pick<ResultPart, 'content' | 'isError'> {
  const output = place.record(value);
  const type = place.string(output, 'type');
  if (type === 'content') return { content: decodeContent(output.value, place.at('value'), decodeMedia) };
  if (type === 'text' || type === 'error-text') place.string(output, 'value');
  return {
    content: [{ type: 'text', text: textOf(output) }],
    ...(failures.has(type) ? { isError: true } : {}),
  };
}

function asText(part: ContentPart): string {
  if (part.type === 'text') return part.text;
  return omissionNote(part.type === 'media' ? part.kind : part.label);
}

function encodeItem(part: ContentPart): Fields {
  if (part.type === 'media') return encodeOutputMedia(part);
  if (part.type === 'opaque' && part.native !== undefined) return fieldsOf(part.native);
  return patched(fieldsOf(part.native), { type: 'text', text: asText(part) });
}

export function encodeOutput({ content, isError = false }: ResultPart, previous: Fields): Fields {
  const isRich = content.some((part) => part.type !== 'text' || part.native !== undefined);
  if (!isError && (isRich || (previous.type === 'content' && content.length === 0))) {
    return patched(previous, { type: 'content', value: reuse(previous.value, content.map(encodeItem)) });
  }
  const text = content.map(asText).join('\n');
  const value = isError && text.trim() === '' ? silentFailure : text;
  const isSame =
    previous.type !== undefined && value === textOf(previous) && isError === failures.has(previous.type);
  return isSame
    ? previous
    : patched(previous, { type: isError ? 'error-text' : 'text', value, reason: undefined });
}
