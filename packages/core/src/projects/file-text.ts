import { wellFormed } from '../text/unicode.ts';
import type { SkippedFile } from './file-types.ts';

export const DEFAULT_MAX_FILE_BYTES = 4 * 1024 * 1024;
const SAMPLE_PAIRS = 256;

export interface FileText {
  readonly text: string;
  /** As UTF-8. */
  readonly bytes: number;
}
type Refusal = Omit<SkippedFile, 'path'>;

const BINARY: Refusal = { reason: 'binary', message: 'it holds a NUL, so it counts as binary' };
const NOT_UNICODE: Refusal = { reason: 'encoding', message: 'it is not UTF-8 or UTF-16 text' };

/** Without a byte order mark, UTF-16 shows by the zero half of each Latin letter. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(SAMPLE_PAIRS, bytes.length >> 1);
  const isLatin = (low = 0, high = 0): number => Number(high === 0 && (low >= 32 || low === 10));
  let little = 0;
  let big = 0;
  for (let at = 0; at < 2 * pairs; at += 2) {
    little += isLatin(bytes[at], bytes[at + 1]);
    big += isLatin(bytes[at + 1], bytes[at]);
  }
  if (Math.max(little, big) <= pairs / 2) return 'utf-8';
  return little > big ? 'utf-16le' : 'utf-16be';
}

function decode(bytes: Uint8Array): string | Refusal {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return bytes.includes(0) ? BINARY : NOT_UNICODE;
  }
}

const utf8Length = (text: string): number => new TextEncoder().encode(text).length;

/** The text as it is stored, or why it is not. */
export function toFileText(content: string | Uint8Array, maxBytes: number): FileText | Refusal {
  const isString = typeof content === 'string';
  if (content.length > maxBytes || (isString && utf8Length(content) > maxBytes)) {
    return { reason: 'too-large', message: `it is larger than ${maxBytes} bytes` };
  }
  const decoded = isString ? wellFormed(content) : decode(content);
  if (typeof decoded !== 'string') return decoded;
  if (decoded.includes('\0')) return BINARY;
  const text = decoded.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  return { text, bytes: utf8Length(text) };
}
