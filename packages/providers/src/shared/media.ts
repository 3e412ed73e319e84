import type { MediaPart } from '@tierline/core';

const imageTypes = new Set(['image/jpeg', 'image/png', 'image/gif', 'image/webp']);
const base64Header = /^data:([^;,]{1,100})(?:;[^;,]{1,200}){0,4};base64,/i;

export const pdfType = 'application/pdf';

/** The media type that a base64 data URL declares. */
export function declaredType(url: string): string | undefined {
  return base64Header.exec(url)?.[1];
}

export function fromUrl(source: string): Pick<MediaPart, 'encoding' | 'source' | 'mediaType'> {
  const mediaType = declaredType(source);
  return { encoding: 'url', source, ...(mediaType === undefined ? {} : { mediaType }) };
}

/** A URL for the media: its own, or a data URL. */
export function toUrl(part: MediaPart): string {
  return part.encoding === 'base64' ? `data:${part.mediaType};base64,${part.source}` : part.source;
}

export function isWebLink(part: MediaPart): boolean {
  return part.encoding === 'url' && /^https?:\/\//i.test(part.source);
}

/** The part as bare base64, if it holds the bytes of a PDF or of an image type that both vendors read. */
export function asPortableBytes(part: MediaPart): MediaPart | undefined {
  const header = part.encoding === 'url' ? base64Header.exec(part.source) : null;
  if (header === null && part.encoding !== 'base64') return undefined;
  const mediaType = (header?.[1] ?? part.mediaType ?? '').toLowerCase().replace('image/jpg', 'image/jpeg');
  const source = part.source.slice(header?.[0].length ?? 0);
  const readable =
    part.kind === 'image' ? imageTypes.has(mediaType) : part.kind === 'document' && mediaType === pdfType;
  if (!readable || source === '') return undefined;
  if (header === null && mediaType === part.mediaType) return part;
  return { ...part, encoding: 'base64', source, mediaType };
}

/** For a format that takes web links as well. Audio is left out, because only the audio models take it. */
export function asLinkOrBytes(part: MediaPart): MediaPart | undefined {
  return isWebLink(part) && part.kind !== 'audio' ? part : asPortableBytes(part);
}
