import type { MediaPart, OpaquePart } from '@tierline/core';
import { type Fields, fieldsOf, isRecord, stringOf } from '../shared/json.ts';
import { declaredType, pdfType } from '../shared/media.ts';
import type { Place } from '../shared/place.ts';

/** The field that holds the file, for each type of part and of tool output. */
const sourceFields = new Map<unknown, string>([
  ['image', 'image'],
  ['file', 'data'],
  ['media', 'data'],
  ['image-data', 'data'],
  ['file-data', 'data'],
  ['image-url', 'url'],
  ['file-url', 'url'],
]);

/** How each kind of image begins in base64. The SDK needs no media type for one, but other formats do. */
const imageOpenings = [
  ['iVBORw0KGgo', 'image/png'],
  ['/9j/', 'image/jpeg'],
  ['R0lGOD', 'image/gif'],
  ['UklGR', 'image/webp'],
] as const;

function kindOf(type: string, mediaType: string): MediaPart['kind'] {
  if (type.startsWith('image') || mediaType.startsWith('image')) return 'image';
  return mediaType.startsWith('audio') ? 'audio' : 'document';
}

function locate(data: unknown, place: Place): Pick<MediaPart, 'encoding' | 'source'> {
  if (typeof data === 'string') {
    return { encoding: /^[a-z][a-z\d+.-]{0,30}:/i.test(data) ? 'url' : 'base64', source: data };
  }
  if (!isRecord(data)) return place.reject('bytes, a URL or a string', data);
  if (data.type === 'data') return { encoding: 'base64', source: place.string(data, 'data') };
  if (data.type === 'url') return { encoding: 'url', source: place.string(data, 'url') };
  return { encoding: 'reference', source: JSON.stringify(data.reference ?? data) };
}

export function decodeMedia(native: Fields, place: Place): MediaPart | OpaquePart | undefined {
  const field = sourceFields.get(native.type);
  if (field === undefined) return undefined;
  const inline = fieldsOf(native[field]);
  if (inline.type === 'text') return { type: 'opaque', label: 'file', text: stringOf(inline.text), native };

  const { encoding, source } = locate(native[field], place.at(field));
  const declared = declaredType(source) ?? place.optionalString(native, 'mediaType') ?? '';
  const kind = kindOf(stringOf(native.type), declared);
  const sniffed = imageOpenings.find(([opening]) => kind === 'image' && source.startsWith(opening))?.[1];
  const mediaType = sniffed ?? (/\/[^*]/.test(declared) ? declared : undefined);
  return { type: 'media', kind, encoding, source, ...(mediaType ? { mediaType } : {}), native };
}

function mediaTypeOf({ kind, mediaType }: MediaPart): string {
  return mediaType ?? { image: 'image/*', audio: 'audio/*', document: pdfType }[kind];
}

/** As a part of a message. Media that is quoted out of a tool's output changes its shape. */
export function encodeMedia(part: MediaPart): Fields {
  const native = fieldsOf(part.native);
  if (native.type === 'image' || native.type === 'file') return native;
  return { type: 'file', data: part.source, mediaType: mediaTypeOf(part) };
}

/** As a tool's output, in the shapes that both versions of the SDK take. */
export function encodeOutputMedia(part: MediaPart): Fields {
  if (isRecord(part.native)) return part.native;
  const { kind, encoding, source } = part;
  if (kind === 'image' && encoding === 'url') return { type: 'image-url', url: source };
  const mediaType = mediaTypeOf(part);
  if (encoding === 'url') return { type: 'file-url', url: source, mediaType };
  return { type: kind === 'image' ? 'image-data' : 'file-data', data: source, mediaType };
}
