import type { ContentPart, ResultPart } from '@tierline/core';
import { type Fields, fieldsOf, isAbsent, isRecord, patched, reuse } from '../shared/json.ts';
import { silentFailure } from '../shared/mending.ts';
import type { Place } from '../shared/place.ts';
import { decodeMedia } from './media.ts';
import { payloadsOf, withSignature } from './parts.ts';
import { field, keyOf, readRepeated, withField } from './spelling.ts';

/** Keys that say nothing themselves: they are there because a response must be an object. */
const wrappers = new Set(['output', 'error', 'result', 'content', 'response', 'return_value']);

/** Gemini demands a name, also where the history has none. */
export const unknownTool = 'unknown_tool';

function isFailure(response: unknown): boolean {
  const { error, output } = fieldsOf(response);
  return Boolean(error) && isAbsent(output);
}

function responseText(response: unknown): string {
  if (isAbsent(response)) return '';
  if (!isRecord(response)) return typeof response === 'string' ? response : JSON.stringify(response);
  const [only, ...others] = Object.entries(response);
  if (only === undefined) return '';
  const [key, value] = only;
  const isWrapped = others.length === 0 && wrappers.has(key) && typeof value === 'string';
  return isWrapped ? value : JSON.stringify(response);
}

function decodeAttachment(native: Fields, place: Place): ContentPart {
  return decodeMedia(native, place) ?? { type: 'opaque', label: payloadsOf(native)[0] ?? 'part', native };
}

export function decodeResult(native: Fields, place: Place): ResultPart {
  const at = place.at(keyOf(native, 'functionResponse'));
  const result = at.record(field(native, 'functionResponse'));
  const text = responseText(result.response);
  const attachments = readRepeated(result.parts ?? [], at.at('parts'), decodeAttachment);
  return {
    type: 'result',
    id: at.optionalString(result, 'id') ?? '',
    name: at.string(result, 'name'),
    content: text === '' ? attachments : [{ type: 'text', text }, ...attachments],
    ...(isFailure(result.response) ? { isError: true } : {}),
    native,
  };
}

/** Shortened JSON is JSON no longer, so any text but the original travels as a string inside the object. */
function encodeResponse({ content, isError = false }: ResultPart, previous: unknown): unknown {
  const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  const isIntact = !isAbsent(previous) && text === responseText(previous) && isError === isFailure(previous);
  if (isIntact) return previous;
  if (isError) return { error: text || silentFailure };
  return text === '' ? {} : { output: text };
}

/** Holds only the files that it came with. Those from another format are sent behind the results. */
export function encodeResult(part: ResultPart): Fields {
  const native = fieldsOf(part.native);
  const previous = fieldsOf(field(native, 'functionResponse'));
  const own = part.content.flatMap((item) => (item.type === 'text' ? [] : (item.native ?? [])));
  const hasSameFiles = own.length === 1 ? own[0] === previous.parts : isAbsent(previous.parts) && !own[0];
  const files = reuse(previous.parts, own);
  const result = patched(previous, {
    id: part.id === (previous.id ?? '') ? previous.id : part.id || undefined,
    name: part.name ?? previous.name ?? unknownTool,
    response: encodeResponse(part, previous.response),
    parts: hasSameFiles || files === previous.parts ? previous.parts : own[0] && files,
  });
  return result === previous
    ? native
    : withSignature(withField(native, 'functionResponse', result), undefined);
}
