export type TextRange = readonly [start: number, end: number];

/** Cuts a stretch of text after line breaks where it can, and never inside a surrogate pair. */
export function piecesOf(text: string, [from, to]: TextRange, size: number): TextRange[] {
  const pieces: TextRange[] = [];
  for (let start = from; start < to; ) {
    let end = Math.min(to, start + size);
    if (end < to) {
      const lineEnd = text.slice(start, end).lastIndexOf('\n') + 1;
      if (lineEnd > 0) end = start + lineEnd;
      else if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    }
    pieces.push([start, end]);
    start = end;
  }
  return pieces;
}

/** Lines count from 1, and both are included. */
export function rangeOfLines(text: string, [first, last]: readonly [number, number]): TextRange {
  const startOf = (line: number): number => {
    let at = 0;
    for (let passed = 1; passed < line && at < text.length; passed++)
      at = text.indexOf('\n', at) + 1 || text.length;
    return at;
  };
  return [startOf(first), startOf(last + 1)];
}
