import type { TextRange } from '../ui/text-ranges.ts';

const MOST_WORDS = 32;
const MOST_MATCHES = 200;
const LEAD_CHARS = 70;

/** The words that a hit's reasons quote, which leave out those that the search ignored. Or else the query's. */
export function wordsOf(query: string, reasons: readonly string[]): string[] {
  const quoted = reasons.flatMap((reason) => reason.match(/"[^"]+"/g) ?? []).join(' ');
  return [...new Set((quoted || query).match(/[\p{L}\p{N}\p{M}]+/gu))].slice(0, MOST_WORDS);
}

/** Where the words stand, also with another ending. */
export function matchesIn(text: string, words: readonly string[]): TextRange[] {
  if (words.length === 0) return [];
  // A word has only letters, digits and marks, so it needs no escape.
  const patterns = words
    .toSorted((one, other) => other.length - one.length)
    .map((word) =>
      /^[a-z]{4,}$/i.test(word)
        ? `${word.replace(/(?<=.{4})(?:ing|ed|es|e|s)$/i, '')}(?:ing|ed|es|e|s)?`
        : word,
    );
  const ranges: TextRange[] = [];
  for (const { index, 0: found } of text.matchAll(new RegExp(patterns.join('|'), 'giu'))) {
    // A part of a longer word counts only in camelCase.
    const isInside = /^[a-z]{2}$/.test(text.slice(Math.max(0, index - 1), index + 1)) && index > 0;
    if (!isInside && ranges.push([index, index + found.length]) === MOST_MATCHES) break;
  }
  return ranges;
}

/** On one line, from a little before the first match. */
export function snippetOf(text: string, words: readonly string[], chars: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const first = matchesIn(line, words)[0]?.[0] ?? 0;
  const earliest = Math.min(first - LEAD_CHARS, line.length - chars);
  const space = line.indexOf(' ', earliest);
  const start = earliest <= 0 ? 0 : space >= 0 && space < first ? space + 1 : earliest;
  const cut = line.slice(start, start + chars).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return `${start > 0 ? '…' : ''}${cut}${start + chars < line.length ? '…' : ''}`;
}
