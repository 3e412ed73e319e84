export type Bytes = Uint8Array<ArrayBuffer>;

const encoder = new TextEncoder();
// By default a decoder drops U+FEFF from the start of a text.
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Well under any engine's limit on the arguments of a call. */
const BYTES_AT_ONCE = 8192;

export const toUtf8 = (text: string): Bytes => encoder.encode(text);
export const fromUtf8 = (bytes: ArrayBuffer): string => decoder.decode(bytes);

export function toBase64(bytes: Bytes): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
    // Several times as fast as spreading.
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_AT_ONCE));
  }
  return btoa(binary);
}

/** Throws if the text is not base64. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
