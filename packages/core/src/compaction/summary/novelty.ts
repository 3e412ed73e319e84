import { oncePerPlan } from '../plan-memo.ts';
import { type Entry, lastTurn } from './document.ts';

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+/gu;
const FUNCTION_WORDS = new Set(
  `a an the and or but so if of to in on at by for from with as is are was be it this that these i you we me my our your
  s t d ll re m do don not no please can should must will have has always never use now all any`.split(/\s+/),
);
/** Wording shared by this many sentences is a template. */
const TEMPLATE_USES = 8;

/** Lower-case words, all numbers alike. In scripts without spaces each character is a word. */
const wordsOf = oncePerPlan(
  (text: string): readonly string[] => text.toLowerCase().replace(/\d+/g, '0').match(WORD) ?? [],
);

export function contentWordsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => !FUNCTION_WORDS.has(word)));
}

const pairsOf = oncePerPlan((text: string): ReadonlySet<string> => {
  const pairs = new Set<string>();
  let before = '';
  for (const word of wordsOf(text)) {
    if (!FUNCTION_WORDS.has(word) || (before !== '' && !FUNCTION_WORDS.has(before)))
      pairs.add(`${before} ${word}`);
    before = word;
  }
  return pairs;
});

/** For each text, how much of its wording recurs in the others: 0 when unique, 1 for a template. */
export function familiarity(texts: readonly string[]): number[] {
  const pairs = texts.map(pairsOf);
  const uses = new Map<string, number>();
  for (const own of pairs) for (const pair of own) uses.set(pair, (uses.get(pair) ?? 0) + 1);
  return pairs.map((own) => {
    let sum = 0;
    for (const pair of own) sum += Math.min(1, Math.log(uses.get(pair) ?? 1) / Math.log(TEMPLATE_USES));
    return own.size === 0 ? 1 : sum / own.size;
  });
}

/** A sentence that was said twice becomes one entry with both turns. Pasted text never restates the user. */
export function mergeRepeats(entries: readonly Entry[]): Entry[] {
  const merged = new Map<string, Entry>();
  for (const entry of entries) {
    const key = `${entry.section === 'pasted'} ${entry.text.toLowerCase().replace(/[.!。]$/, '')}`;
    const first = merged.get(key);
    if (!first) merged.set(key, entry);
    else if (lastTurn(entry) > lastTurn(first)) merged.set(key, { ...first, again: lastTurn(entry) });
  }
  return [...merged.values()];
}
