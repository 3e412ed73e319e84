import { headAndTail, oneLine } from '../../text/shorten.ts';

export interface Passage {
  readonly text: string;
  /** `unsure` may be either: it lies deep in a long message, or follows pasted text whose end is not marked. */
  readonly source: 'own' | 'pasted' | 'unsure';
}

const MAX_READ_CHARS = 200_000;
const LONG_MESSAGE_CHARS = 1_500;
const OWN_WORDS = /instruction|rule|preference|constraint|requirement|convention|task|request|query/i;
const THIRD_PARTY = /\b(?:their|his|her|from|sent|wrote|says|said|pasted|copied|found)\b/i;
const DOCUMENT =
  '(?:e-?mail|message|letter|article|doc|document|documentation|readme|page|post|text|log|output|error|trace|transcript|file|report|review|thread|ticket|contract|excerpt|snippet|draft|memo|manual|recipe|comment|reply|terms|notice)s?';
const ANNOUNCES = `(?:here(?:['’]s| is| are)|below is|following|attached)\\b.{0,50}\\b${DOCUMENT}|${DOCUMENT} below|past(?:ed|ing)|(?:summari[sz]e|translate|proofread|rewrite) (?:this|the following)`;
const REPORTS = `(?:this|these|from|at|read)\\b.{0,50}\\b${DOCUMENT}|copied|forward(?:ed|ing)(?!,)|(?<!\\bI )(?:wrote|says|said|sent|reads|replied)`;
const PASTE_LEAD_IN = new RegExp(
  `\\b(?:${ANNOUNCES})\\b[^:]{0,60}(?::(?= |$)|[.?]$)|\\b(?:${REPORTS})\\b[^:.]{0,40}:(?= |$)`,
  'i',
);
const MAIL_HEADER = /^(?:(?:From|Subject): |Dear \w|-+ ?(?:Forwarded|Original) message)/i;
const MACHINE_LINE = /^(?:>|\w*(?:Error|Exception|ERROR|WARN\w*|INFO)\b ?[:[]|\[[\w:. -]{2,30}\] )|":["{[]/;
const ASIDE =
  /^(?:anyway|also|btw|by the way|oh\b|and\b|please|can you|could you|what|from now on|going forward)/i;
const FIRST_PERSON = /\b(?:i|my|me)\b/i;

/** In code, logs and tables, few of the characters are letters. */
function isProse(line: string): boolean {
  if (/[{};]$|^(?:[$➜|] |at \S+ \()/.test(line) && /[=({|$➜]|^\}/.test(line)) return false;
  return line.replace(/[\p{L}\p{M}\p{N} .,'’]{1,256}/gu, '').length <= Math.max(6, line.length * 0.25);
}

/** The lines that are not blank, with those that were wrapped in mid-sentence joined. */
function unwrapped(text: string): string[] {
  const lines: string[] = [];
  let wrapped = false;
  for (const raw of headAndTail(text, MAX_READ_CHARS).split(/\r\n|[\n\r]/)) {
    const line = oneLine(raw);
    if (wrapped && /^\p{Ll}/u.test(line)) lines[lines.length - 1] += ` ${line}`;
    else if (line !== '') lines.push(line);
    wrapped = line.length >= 60 && line.length <= 120 && /[\p{L},]$/u.test(line) && !line.startsWith('<');
  }
  return lines;
}

/** The fence or tag that opens in this line, and what closes it. */
function openerIn(line: string): { at: number; closer: string } | undefined {
  const match = /`{3,}|^~{3,}|"""|(?<=^|: )<([\w-]{1,40})(?: [^>]{0,200})?(?<!\/)>/.exec(line);
  if (!match || OWN_WORDS.test(match[1] ?? '')) return undefined;
  return { at: match.index, closer: match[1] === undefined ? match[0] : `</${match[1]}>` };
}

/** Sets apart what stands between fences or tags. Code is replaced by an empty pasted line. */
function withMarkedQuotations(lines: readonly string[]): Passage[] {
  const found: Passage[] = [];
  let closer: string | undefined;
  for (const line of lines) {
    let rest = line;
    if (closer === undefined) {
      const opener = openerIn(line);
      if (opener?.at !== 0) found.push({ text: line.slice(0, opener?.at).trim(), source: 'own' });
      if (!opener) continue;
      closer = opener.closer;
      rest = line.slice(opener.at).replace(/^(?:<[^>]*>|`+|~+|""")/, '');
    }
    const end = rest.indexOf(closer);
    const quoted = end < 0 ? rest : rest.slice(0, end);
    found.push({ text: /^[`~]/.test(closer) ? '' : quoted.trim(), source: 'pasted' });
    if (end < 0) continue;
    const after = rest.slice(end + closer.length).trim();
    if (after !== '') found.push({ text: after, source: openerIn(after) ? 'pasted' : 'unsure' });
    closer = undefined;
  }
  return found;
}

/** Where the words that announce a paste end, if the line has any. "Here are my rules:" announces none. */
function leadInEnd(line: string): number | undefined {
  const match = PASTE_LEAD_IN.exec(line);
  if (!match) return undefined;
  const end = match.index + match[0].length;
  const leadIn = line.slice(Math.max(0, match.index - 30), end);
  return OWN_WORDS.test(leadIn) && !THIRD_PARTY.test(leadIn) ? undefined : end;
}

/** A message's lines of prose, each with who wrote it, as far as the layout shows. Fenced code is blank. */
export function attributedLines(message: string): Passage[] {
  const lines = withMarkedQuotations(unwrapped(message));
  const isLong =
    lines.reduce((chars, line) => chars + (line.source === 'own' ? line.text.length : 0), 0) >
    LONG_MESSAGE_CHARS;
  const isDocument = /^#+ /.test(lines[0]?.text ?? '') && !OWN_WORDS.test(lines[0]?.text ?? '');
  let pasting = false;
  const attributed = lines.flatMap(({ text, source }, index): Passage[] => {
    const isLast = index === lines.length - 1;
    if (source !== 'own') return [{ text, source }];
    if (pasting || MAIL_HEADER.test(text)) {
      pasting = true;
      return [{ text, source: isLast && ASIDE.test(text) ? 'unsure' : 'pasted' }];
    }
    if (MACHINE_LINE.test(text)) return [{ text, source: 'pasted' }];
    const isDeep = isDocument || (isLong && index > 0 && !isLast);
    const end = leadInEnd(text);
    const next = lines[index + 1];
    // Marks around the announced text also say where it ends.
    const isMarked = end === text.length && (next?.source === 'pasted' || next?.text.startsWith('>'));
    pasting = end !== undefined && !isMarked;
    const own: Passage = {
      text: text.slice(0, end),
      source: isDeep && !FIRST_PERSON.test(text) ? 'unsure' : 'own',
    };
    return own.text === text ? [own] : [own, { text: text.slice(end).trim(), source: 'pasted' }];
  });
  return attributed.filter(({ text }) => isProse(text));
}
