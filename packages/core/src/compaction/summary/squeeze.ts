import { type Count, clipToTokens, longestFit } from '../../text/shorten.ts';
import { isRuleSummary, linesOf, parse } from './document.ts';
import { rankNotes } from './ranking.ts';
import { renderWithin } from './selection.ts';
import { splitSentences } from './sentences.ts';

function squeezeFreeText(text: string, maxTokens: number, count: Count): string {
  const sentences = linesOf(text).flatMap((whole, line) =>
    splitSentences(whole).map((piece) => ({ text: piece, line })),
  );
  const ranked = rankNotes(sentences).slice(0, Math.ceil(maxTokens));
  const build = (kept: number): string => {
    const best = new Set(ranked.slice(0, kept));
    return sentences
      .filter((sentence) => best.has(sentence))
      .map(
        (sentence, index, shown) => (shown[index - 1]?.line === sentence.line ? ' ' : '\n') + sentence.text,
      )
      .join('')
      .slice(1);
  };
  return (
    longestFit(ranked.length, build, maxTokens, count) ||
    clipToTokens(ranked[0]?.text ?? '', maxTokens, count)
  );
}

/** Shortens a rule summary or a model's text to `maxTokens`, the least valuable lines first. Unchanged when it fits. */
export function squeezeSummary(text: string, maxTokens: number, count: Count): string {
  if (maxTokens <= 0) return '';
  if (count(text) <= maxTokens) return text;
  return isRuleSummary(text)
    ? renderWithin(parse(text), maxTokens, count)
    : squeezeFreeText(text, maxTokens, count);
}
