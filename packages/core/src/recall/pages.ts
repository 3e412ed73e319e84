import { codePointBoundary } from '../text/shorten.ts';

export interface Paging {
  readonly maxTokens: number;
  count(text: string): number;
}

/** No token is longer than this in ordinary text, so no more is ever counted. */
const CHARS_PER_TOKEN = 8;

/** The end of the longest page from `start` that fits, at a line's end when one is near. It always moves on. */
export function pageEnd(text: string, start: number, { maxTokens, count }: Paging): number {
  let length = Math.min(text.length - start, Math.max(2, maxTokens * CHARS_PER_TOKEN));
  for (let tokens = count(text.slice(start, start + length)); tokens > maxTokens && length > 2; ) {
    length = Math.max(2, Math.floor(length * Math.min(0.95, maxTokens / tokens)));
    tokens = count(text.slice(start, start + length));
  }
  if (start + length >= text.length) return text.length;
  const line = text.lastIndexOf('\n', start + length - 1) + 1;
  return line > start + length / 2 ? line : codePointBoundary(text, start + length);
}
