import type { MediaPart } from '@tierline/core';
import { type Fields, fieldsOf, patched } from '../shared/json.ts';
import type { Place } from '../shared/place.ts';

const sources = {
  base64: { type: 'base64', field: 'data' },
  url: { type: 'url', field: 'url' },
  reference: { type: 'file', field: 'file_id' },
} as const;

const encodings = Object.keys(sources) as MediaPart['encoding'][];

/** Undefined for other blocks, and for documents made of text: those are counted by their words. */
export function decodeMedia(native: Fields, place: Place): MediaPart | undefined {
  const kind = native.type;
  if (kind !== 'image' && kind !== 'document') return undefined;
  const at = place.at('source');
  const origin = at.record(native.source);
  const type = at.string(origin, 'type');
  const encoding = encodings.find((candidate) => sources[candidate].type === type);
  if (encoding === undefined) return undefined;
  const source = at.string(origin, sources[encoding].field);
  const typed = encoding === 'base64' ? { mediaType: at.string(origin, 'media_type') } : {};
  return { type: 'media', kind, encoding, source, ...typed, native };
}

export function encodeMedia(part: MediaPart): Fields {
  const native = fieldsOf(part.native);
  const previous = fieldsOf(native.source);
  const { type, field } = sources[part.encoding];
  const source = patched(previous.type === type ? previous : {}, {
    type,
    ...(type === 'base64' ? { media_type: part.mediaType } : {}),
    [field]: part.source,
  });
  return patched(native, { type: part.kind, source });
}
