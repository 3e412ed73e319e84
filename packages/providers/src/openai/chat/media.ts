import type { MediaPart } from '@tierline/core';
import { type Fields, fieldsOf, isAbsent, patched } from '../../shared/json.ts';
import { asPortableBytes, fromUrl, isWebLink, pdfType, toUrl } from '../../shared/media.ts';
import type { Place } from '../../shared/place.ts';

/** Each media block keeps its payload in a field named after its type. */
const blockTypes = { image: 'image_url', audio: 'input_audio', document: 'file' } as const;
const kinds = Object.keys(blockTypes) as MediaPart['kind'][];

type Payload = Pick<MediaPart, 'encoding' | 'source' | 'mediaType' | 'lowDetail'>;

export function mediaKind(block: Fields): MediaPart['kind'] | undefined {
  return kinds.find((kind) => blockTypes[kind] === block.type);
}

function readPayload(kind: MediaPart['kind'], payload: Fields, place: Place): Payload | undefined {
  if (kind === 'image') {
    return {
      ...fromUrl(place.string(payload, 'url')),
      ...(payload.detail === 'low' ? { lowDetail: true } : {}),
    };
  }
  if (kind === 'audio') {
    const source = place.string(payload, 'data');
    return { encoding: 'base64', source, mediaType: `audio/${place.string(payload, 'format')}` };
  }
  const data = place.optionalString(payload, 'file_data');
  if (data !== undefined) {
    return /^(?:data|https?):/i.test(data)
      ? fromUrl(data)
      : { encoding: 'base64', source: data, mediaType: pdfType };
  }
  return isAbsent(payload.file_id)
    ? undefined
    : { encoding: 'reference', source: place.string(payload, 'file_id') };
}

export function decodeMedia(native: Fields, place: Place): MediaPart | undefined {
  const kind = mediaKind(native);
  if (kind === undefined) return undefined;
  const at = place.at(blockTypes[kind]);
  const payload = readPayload(kind, at.record(native[blockTypes[kind]]), at);
  return payload && { type: 'media', kind, ...payload, native };
}

function writePayload(part: MediaPart, previous: Fields): Fields {
  if (part.kind === 'image') {
    const otherDetail = previous.detail === 'low' ? undefined : previous.detail;
    return patched(previous, { url: toUrl(part), detail: part.lowDetail ? 'low' : otherDetail });
  }
  if (part.kind === 'audio') {
    return patched(previous, { data: part.source, format: part.mediaType?.slice('audio/'.length) });
  }
  if (part.encoding === 'reference')
    return previous.file_id === part.source ? previous : { file_id: part.source };
  if (previous.file_data === part.source) return previous;
  // Inline data is refused without a file name.
  return patched(previous, {
    filename: previous.filename ?? 'document.pdf',
    file_data: toUrl(part),
    file_id: undefined,
  });
}

export function encodeMedia(part: MediaPart): Fields {
  const native = fieldsOf(part.native);
  const type = blockTypes[part.kind];
  return patched(native, { type, [type]: writePayload(part, fieldsOf(native[type])) });
}

/** Audio is left out, because only the audio models take it. */
export function adaptMedia(part: MediaPart): MediaPart | undefined {
  if (isWebLink(part)) return part.kind === 'image' ? part : undefined;
  const bytes = asPortableBytes(part);
  return bytes !== undefined && toUrl(bytes) === part.source ? part : bytes;
}
