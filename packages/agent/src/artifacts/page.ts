const PAGE_LINES = 400;
const PAGE_LENGTH = 12_000;

/** A page of text for a model, without carriage returns or a byte order mark, and how to get the next one. */
export function pageOf(
  text: string,
  { line = 1, column = 1 }: { readonly line?: number | undefined; readonly column?: number | undefined },
): string {
  const lines =
    text
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n')
      .match(/[^\n]*\n|[^\n]+/g) ?? [];
  if (line > lines.length) return `[The file has ${lines.length} lines.]`;
  let page = (lines[line - 1] ?? '').slice(column - 1);
  if (page.length > PAGE_LENGTH) {
    const part = page.slice(0, PAGE_LENGTH).replace(/\p{Cs}$/u, '');
    return `${part}\n[Go on with line ${line} and column ${column + part.length}.]`;
  }
  let last = line;
  for (const next of lines.slice(line, line + PAGE_LINES - 1)) {
    if (page.length + next.length > PAGE_LENGTH) break;
    page += next;
    last++;
  }
  if (last === lines.length) return page;
  return `${page}[Lines ${line} to ${last} of ${lines.length}. Go on with line ${last + 1}.]`;
}
