import { codePointBoundary } from '../../text/shorten.ts';

const MAX_SENTENCE_CHARS = 360;
const MAX_JOINED_CHARS = 240;
const SENTENCE_END = /[.!?…؟।]["'”’)*]{0,2} |[。！？][」』”]? ?/g;
const ABBREVIATION =
  /(?:\b(?:e\.g|i\.e|etc|vs|approx|incl|mrs?|ms|dr|prof|st|[ap]\.m)|[ .][A-Z]|^\d+|\.\.)\. $/i;
/** A sentence that means nothing without the one before it. */
const DEPENDENT =
  /^(?:(?:so|but|because|otherwise|unless|not even|no exceptions?|ever|they|he|she)\b|(?:that|it)(?:['’]s| is| means| goes| applies| stays)\b|(?:please )?(?:keep|bear|remember) (?:that|this|it)\b|(?:please )?(?:don['’]?t|do not|never) \w+ (?:it|that|them)\b)/i;

/** Text with no full stops is cut at a comma, or failing that at a space. */
function pushPieces(sentence: string, pieces: string[]): void {
  let start = 0;
  while (sentence.length - start > MAX_SENTENCE_CHARS) {
    const window = sentence.slice(start, codePointBoundary(sentence, start + MAX_SENTENCE_CHARS));
    const cut = [', ', '; ', '，', '、', ' '].map((mark) => window.lastIndexOf(mark)).find((at) => at > 100);
    const length = cut === undefined ? window.length : cut + 1;
    pieces.push(window.slice(0, length).trim());
    start += length;
  }
  const rest = sentence.slice(start).trim();
  if (rest !== '') pieces.push(rest);
}

/** One line as sentences, verbatim. A sentence that leans on the one before stays with it. */
export function splitSentences(line: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let quotes = 0;
  let scanned = 0;
  for (const { 0: mark, index } of line.matchAll(SENTENCE_END)) {
    const end = index + mark.length;
    quotes += line.slice(scanned, end).match(/["“”]/g)?.length ?? 0;
    scanned = end;
    if (ABBREVIATION.test(line.slice(Math.max(start, end - 10), end))) continue;
    if (quotes % 2 === 1 && end - start < MAX_JOINED_CHARS) continue;
    const leans = DEPENDENT.test(line.slice(end, end + 40)) && mark[0] !== '?';
    if (leans && end - start < MAX_JOINED_CHARS / 2) continue;
    pushPieces(line.slice(start, end), pieces);
    start = end;
  }
  pushPieces(line.slice(start), pieces);
  return pieces;
}
