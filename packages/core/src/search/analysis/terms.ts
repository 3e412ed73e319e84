import { isUsedAsName } from './named-stopwords.ts';
import { isOpaque, wordTerms } from './word-terms.ts';

// Every repeat is bounded, so that no input can exhaust the stack of the matcher.
const WORD = new RegExp(
  [
    String.raw`[1-9]\d{0,2}(?:,\d{3}){1,4}(?:\.\d{1,9})?(?!,?\d)`,
    String.raw`v?\d{1,12}(?:\.\d{1,12}){1,3}`,
    String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}_]{0,255}(?:['’](?:[sStTdDmM]|re|ve|ll)(?![\p{L}\p{N}])|(?<=\b[cCfF])(?:\+\+|#))?`,
    String.raw`\p{Regional_Indicator}{2}|\p{Extended_Pictographic}`,
  ].join('|'),
  'gu',
);
const ENCODED_LINE = /(?:\r?\n|\\n)?[\w+/=-]{60,4096}/y;

const CACHED_WORDS = 20_000;
/** A longer substring would keep the whole text that it came from alive. */
const CACHED_LENGTH = 12;
const cache = new Map<string, readonly string[]>();

function cachedTerms(word: string): readonly string[] {
  // Numbers seldom recur, and would push the words out.
  if (word.length > CACHED_LENGTH || word < ':') return wordTerms(word);
  let terms = cache.get(word);
  if (!terms) {
    if (cache.size >= CACHED_WORDS) cache.clear();
    terms = wordTerms(word);
    cache.set(word, terms);
  }
  return terms;
}

function endOfEncoded(text: string, from: number): number {
  let end = from;
  ENCODED_LINE.lastIndex = from;
  while (ENCODED_LINE.test(text)) end = ENCODED_LINE.lastIndex;
  return end;
}

/** Visits each word in order, stopwords too. Encoded data such as base64 counts as its first word. */
export function eachWord(
  text: string,
  visit: (terms: readonly string[], word: string, offset: number) => void,
): void {
  let offset = 0;
  for (;;) {
    WORD.lastIndex = offset;
    const match = WORD.exec(text);
    if (!match) return;
    const word = match[0];
    offset = match.index + word.length;
    if (isOpaque(word)) offset = Math.max(offset, endOfEncoded(text, match.index));
    const terms = cachedTerms(word);
    const isName = terms.length === 0 && word < 'a' && isUsedAsName(word, text, match.index);
    visit(isName ? [word.replace(/['’]s$/, '').toLowerCase()] : terms, word, match.index);
  }
}

/** In order, with repeats. */
export function termsOf(text: string): string[] {
  const all: string[] = [];
  eachWord(text, (terms) => {
    for (const term of terms) all.push(term);
  });
  return all;
}
