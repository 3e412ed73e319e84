/** The size of a text in the budget's tokens. Nearly additive, not exactly. */
export type Count = (text: string) => number;

/** Moves an offset back if it would split a surrogate pair. */
export function codePointBoundary(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}

/** The text itself, or its two ends when it is longer than `maxChars`. */
export function headAndTail(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const half = Math.floor(maxChars / 2);
  const head = text.slice(0, codePointBoundary(text, half));
  return `${head}\n${text.slice(codePointBoundary(text, text.length - half))}`;
}

/** With no line break or control character left, a quotation cannot start a line of the summary. */
export function oneLine(text: string): string {
  // A lone space is left alone, since replacing each one takes most of the time.
  return text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim();
}

/** One line of at most `maxChars`, and an ellipsis where it was cut. */
export function clip(text: string, maxChars: number): string {
  const start = text.trimStart();
  const line = oneLine(start.slice(0, codePointBoundary(start, maxChars * 4)));
  if (line.length <= maxChars) return line;
  const space = line.lastIndexOf(' ', maxChars);
  return `${line.slice(0, space > maxChars * 0.7 ? space : codePointBoundary(line, maxChars))}…`;
}

/** The text that `build` makes from as many of `most` pieces as fit, or '' when none do. */
export function longestFit(
  most: number,
  build: (kept: number) => string,
  maxTokens: number,
  count: Count,
): string {
  let best = '';
  let low = 1;
  let high = most;
  for (let kept = most; low <= high; kept = Math.ceil((low + high) / 2)) {
    const text = build(kept);
    if (count(text) <= maxTokens) {
      best = text;
      low = kept + 1;
    } else {
      high = kept - 1;
    }
  }
  return best;
}

export function clipToTokens(text: string, maxTokens: number, count: Count): string {
  const most = Math.min(text.length, Math.ceil(maxTokens) * 12);
  return longestFit(most, (chars) => clip(text, chars), maxTokens, count);
}
