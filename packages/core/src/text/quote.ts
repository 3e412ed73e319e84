const OUR_TAG = /<(?=[\s/]{0,64}tierline)/gi;

/** Wraps text as data. Nothing in the text can close the wrapper or open another. */
export function quote(kind: string, text: string): string {
  return `<tierline_${kind}>\n${text.replace(OUR_TAG, '&lt;')}\n</tierline_${kind}>`;
}

export function holdsQuote(text: string, kind: string): boolean {
  return text.includes(`<tierline_${kind}>\n`);
}
