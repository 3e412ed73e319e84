import type { ContentPart, MediaPart, Part } from '@tierline/core';
import { decodeContent, omissionNote, opaqueText } from '../../shared/content.ts';
import { type Fields, fieldsOf, isAbsent, isRecord, patched, stringOf } from '../../shared/json.ts';
import { fromUrl, isWebLink, pdfType, toUrl } from '../../shared/media.ts';
import type { Place } from '../../shared/place.ts';
import { inputAsString } from '../../shared/tool-input.ts';

const mediaKinds = new Map<unknown, MediaPart['kind']>([
  ['input_image', 'image'],
  ['computer_screenshot', 'image'],
  ['input_file', 'document'],
  ['input_audio', 'audio'],
]);

const urlFields = { image: 'image_url', document: 'file_url', audio: 'audio_url' } as const;

type Payload = Pick<MediaPart, 'encoding' | 'source' | 'mediaType'>;

export function mediaKind(block: Fields): MediaPart['kind'] | undefined {
  return mediaKinds.get(block.type);
}

function readPayload(block: Fields, kind: MediaPart['kind'], place: Place): Payload | undefined {
  if (isRecord(block.input_audio)) {
    const at = place.at('input_audio');
    const source = at.string(block.input_audio, 'data');
    return { encoding: 'base64', source, mediaType: `audio/${at.string(block.input_audio, 'format')}` };
  }
  const data = place.optionalString(block, 'file_data');
  if (data !== undefined && !data.startsWith('data:')) {
    return { encoding: 'base64', source: data, mediaType: pdfType };
  }
  const url = data ?? place.optionalString(block, urlFields[kind]);
  if (url === undefined) {
    return isAbsent(block.file_id)
      ? undefined
      : { encoding: 'reference', source: place.string(block, 'file_id') };
  }
  return fromUrl(url);
}

function decodeBlock(native: Fields, place: Place): ContentPart | undefined {
  if (native.type === 'refusal') return { type: 'text', text: place.string(native, 'refusal'), native };
  if (native.type === 'input_text' || native.type === 'output_text') {
    return { type: 'text', text: place.string(native, 'text'), native };
  }
  return decodeMedia(native, place);
}

export function decodeMedia(native: Fields, place: Place): MediaPart | undefined {
  const kind = mediaKind(native);
  const payload = kind && readPayload(native, kind, place);
  if (kind === undefined || payload === undefined) return undefined;
  return { type: 'media', kind, ...payload, ...(native.detail === 'low' ? { lowDetail: true } : {}), native };
}

export function decodeBlocks(content: unknown, place: Place): ContentPart[] {
  return decodeContent(content, place, decodeBlock);
}

/** The fields that say where an image is. */
export function imageSource(part: MediaPart): Fields {
  return part.encoding === 'reference' ? { file_id: part.source } : { image_url: toUrl(part) };
}

function encodeMedia(part: MediaPart): Fields {
  const native = fieldsOf(part.native);
  if (stringOf(native.type).startsWith('input_')) return native;
  if (part.kind === 'image') {
    return { type: 'input_image', ...imageSource(part), detail: part.lowDetail ? 'low' : 'auto' };
  }
  if (part.kind === 'audio') return inputText(omissionNote(part.kind));
  if (isWebLink(part)) return { type: 'input_file', file_url: part.source };
  // Inline data is refused without a file name.
  return { type: 'input_file', filename: 'document.pdf', file_data: toUrl(part) };
}

export function inputText(text: string): Fields {
  return { type: 'input_text', text };
}

/** A part that has no place of its own, as words. */
export function asText(part: Part): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'call') return `${part.name}(${inputAsString(part.input)})`;
  if (part.type === 'opaque') return opaqueText(part);
  return omissionNote(part.type === 'media' ? part.kind : part.type);
}

/** A block for anything but an assistant message. */
export function encodeBlock(part: Part): Fields {
  const native = fieldsOf(part.native);
  if (part.type === 'media') return encodeMedia(part);
  if (part.type === 'text' && native.type === 'input_text') return patched(native, { text: part.text });
  // An opaque part with `text` stands for a whole item, or for a field of one.
  if (part.type === 'opaque' && part.text === undefined && native.type === part.label) return native;
  return inputText(asText(part));
}
