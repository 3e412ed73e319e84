import { encode, hashOf } from '../artifacts/bytes.ts';

const FINGERPRINT_CHARS = 32;
const OUR_TAG = /<(?=[\s/]*(?:bulk_|tierline))/gi;

/** Wraps text as data. Nothing in the text can close the wrapper or open another. */
export function wrap(kind: string, text: string, attributes = ''): string {
  return `<bulk_${kind}${attributes}>\n${text.replace(OUR_TAG, '&lt;')}\n</bulk_${kind}>`;
}

/** Never ends within a surrogate pair. */
export function startOf(text: string, length: number): string {
  const start = text.slice(0, length);
  return /[\ud800-\udbff]/.test(start.slice(-1)) && length < text.length ? start.slice(0, -1) : start;
}

export function rangeOf(first: number, last: number): string {
  return first === last ? `${first}` : `${first} to ${last}`;
}

export async function fingerprint(texts: readonly string[]): Promise<string> {
  return (await hashOf(encode(JSON.stringify(texts)))).slice(0, FINGERPRINT_CHARS);
}
