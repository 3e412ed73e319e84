import type { Matcher } from './matcher.ts';
import { type Place, patchFailed, quote } from './patch-failed.ts';
import { isLfOnly, toCrlf, usesCrlf } from './text-style.ts';

export function replaceOnce(
  source: string,
  { oldText, newText }: { readonly oldText: string; readonly newText: string },
  place: Place,
  matcher: Matcher,
): string {
  if (oldText === '') throw patchFailed(place, 'oldText is empty', 'Give content to write a whole file.');
  const lineOf = (index: number): number => source.slice(0, index).split('\n').length;
  const isCrlf = usesCrlf(source);
  const spellings = new Set(isCrlf ? [toCrlf(oldText), oldText] : [oldText, toCrlf(oldText)]);
  let best = { start: 0, length: 0, wanted: oldText };
  for (const wanted of spellings) {
    const { starts, closest } = matcher.find(source, wanted);
    const [start, second] = starts;
    if (start !== undefined && second !== undefined) {
      throw patchFailed(
        place,
        `oldText occurs at line ${lineOf(start)} and at line ${lineOf(second)}`,
        'Include enough of the text around it to make it unique.',
      );
    }
    if (start !== undefined) {
      const isInCrlf = wanted.includes('\r\n') || (isCrlf && !isLfOnly(wanted));
      const replacement = isInCrlf ? toCrlf(newText) : newText;
      return source.slice(0, start) + replacement + source.slice(start + wanted.length);
    }
    if (closest.length > best.length) best = { ...closest, wanted };
  }
  const { start, length, wanted } = best;
  const restOfLine = (text: string, at: number): string => quote(text.slice(at).split('\n', 1)[0] ?? '');
  const hint = `; the closest text, at line ${lineOf(start + length)}, goes on with ${restOfLine(source, start + length)} instead of ${restOfLine(wanted, length)}`;
  throw patchFailed(place, `oldText is not in the file${length > 0 ? hint : ''}`);
}
