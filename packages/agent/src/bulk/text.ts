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
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(texts)));
  return Array.from(new Uint8Array(hash, 0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
