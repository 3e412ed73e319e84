export const BOM = '\uFEFF';

/** Whether most lines end in CRLF. */
export function usesCrlf(text: string): boolean {
  let lead = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
    lead += text[at - 1] === '\r' ? 1 : -1;
  return lead > 0;
}

/** Such lines stay so, even in a file that mostly has CRLF. */
export const isLfOnly = (text: string): boolean => text.includes('\n') && !text.includes('\r\n');

/** Text that has carriage returns of its own stays as it is. */
export const toCrlf = (text: string): string => (text.includes('\r') ? text : text.replaceAll('\n', '\r\n'));

/** Gives a file's new text the line endings and byte order mark of its old one, which a model does not see. */
export function inStyleOf(old: string, text: string): string {
  const mark = old.startsWith(BOM) && !text.startsWith(BOM) ? BOM : '';
  return mark + (usesCrlf(old) ? toCrlf(text) : text);
}
