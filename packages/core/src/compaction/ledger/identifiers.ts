import type { Message, Part } from '../../ports/message.ts';
import { headAndTail } from '../../text/shorten.ts';
import { oncePerPlan } from '../plan-memo.ts';
import { argumentsOf } from '../summary/call-arguments.ts';

const MAX_SCANNED_CHARS = 1_000_000;
const MAX_IDENTIFIER_CHARS = 240;
const MAX_NAME_CHARS = 72;
const MAX_RUN_CHARS = 600;

// Scripts written without spaces are left out, so that a path inside a Chinese sentence stands alone.
const RUN = /[\w\u00c0-\u024f\u0370-\u052f@./\\:~%+=&?#-]{4,}/g;
const PLAIN_WORD = /^[A-Z]?[a-z]+[.:?]?$/;
const URL_START = /[a-z]{2,12}:\/\//i;
const SEPARATOR = /(?<!^[A-Za-z]):|:(?![\\/])|[%=&?]|(?=#)|\.{3,}/;
const EMAIL = /^[\w.+-]+@[\w-]+(?:\.[\w-]+)+$/;
const FILE_NAME = /^[^.]{2}.*\.(?:[a-z][a-z\d]{0,3}|ipynb|jsonl|parquet|proto|swift|scala|svelte|graphql)$/;
const DOT_FILE = /^\.[a-z]{3}[\w.-]*$/;
const ROOTED = /^(?:[~.]{0,2}\/[\w.@-]{2}|@[\w-]+\/\w|[A-Za-z]:[\\/])/;
const NAME = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_]_+[^\W_]|^_+[A-Za-z]{3}/;
const CODE = /^#[\da-f]{3,8}$|^\d{5,}$|^(?=.*\d)(?=.*[a-z])[\w-]{5,}$|^\d{3,}(?:-\d+)+$|^v?\d+\.\d+\.\d+$/i;
const MEASURE = /^\d+(?:st|nd|rd|th|ms|px|[kmg]b|[ap]m|-[a-z-]+)$|^\d{4}-\d\d-\d\dT|^base64$/i;

function trimmed(word: string): string {
  let end = word.length;
  while (end > 0 && '.:?#&=+-\\@~'.includes(word.charAt(end - 1))) end--;
  return word.slice(0, end).replace(/^[-+]+|^\\+\.?|^@(?![\w-]+\/[\w-]+$)/, '');
}

/** Long paths use the same alphabet as base64, but are mostly lower case. Hashes are hexadecimal. */
function isEncoded(run: string): boolean {
  if (run.length < 44 || /^(?:0x)?[\da-f]{1,64}$/i.test(run)) return false;
  // The alphabet for URLs is also that of constants and long ids, so it needs more evidence.
  if (!(run.length > 100 ? /^[\w+/=-]+$/ : /^[A-Za-z\d+/=]+$/).test(run)) return false;
  return run.replace(/[^a-z]/g, '').length < run.length * 0.62;
}

function addNames(word: string, found: Set<string>): void {
  for (const piece of word.split(/[./\\@~+]/)) {
    if (piece.length < 4 || piece.length > MAX_NAME_CHARS || MEASURE.test(piece)) continue;
    if (CODE.test(piece)) found.add(piece);
    else for (const name of piece.split(/[-#]/)) if (name.length >= 5 && NAME.test(name)) found.add(name);
  }
}

function addWord(word: string, found: Set<string>): void {
  if (word.length < 4 || word.length > MAX_IDENTIFIER_CHARS) return;
  if (EMAIL.test(word) || (word.includes('.') && CODE.test(word))) {
    found.add(word);
    return;
  }
  const segments = word.split(/[\\/]/);
  const last = segments.at(-1) ?? '';
  const isFile = FILE_NAME.test(last) || DOT_FILE.test(last);
  const isPath =
    segments.length > 1 && (isFile || segments.length > 2 || /[-_]/.test(word) || ROOTED.test(word));
  if (isPath && /[a-z]{2}/i.test(word)) found.add(word);
  if (isFile) found.add(last);
  if (!/^\d*\.\d+$/.test(word)) addNames(word, found);
}

function addRun(run: string, found: Set<string>): void {
  const urlAt = run.includes('://') ? run.search(URL_START) : -1;
  if (urlAt >= 0) {
    const url = trimmed(run.slice(urlAt));
    if (url.length <= MAX_IDENTIFIER_CHARS) found.add(url);
  } else {
    for (const word of run.split(SEPARATOR)) addWord(trimmed(word), found);
  }
}

/** A member such as `.join(` or `console.log(` looks like a file name, and only its surroundings tell. */
function isMember(run: string, before: string, after: string): boolean {
  if (/[:\\]/.test(run)) return false;
  return after === '(' || /^(?:this|self)\./.test(run) || (run.startsWith('.') && /[)\]]/.test(before));
}

/** Tool output is often JSON, where a line break reads as a backslash and a letter. */
function splitAtEscapes(run: string): string[] {
  return /^(?:[A-Za-z]:|\.{1,2})\\/.test(run) ? [run] : run.split(/\\[nrt]/);
}

function addText(whole: string, found: Set<string>): void {
  const text = headAndTail(whole, MAX_SCANNED_CHARS);
  let encodedEnd = Number.NEGATIVE_INFINITY;
  for (const { 0: run, index } of text.matchAll(RUN)) {
    const before = text.charAt(index - 1);
    const end = index + run.length;
    // The last line of wrapped base64 is too short to be recognised alone.
    const endsEncoded = index - encodedEnd <= 2 && before === '\n' && /^[A-Za-z\d+/]+=*$/.test(run);
    if (isEncoded(run) || endsEncoded) encodedEnd = end;
    else if (run.length > MAX_RUN_CHARS || PLAIN_WORD.test(run)) continue;
    else if (isMember(run, before, text.charAt(end))) addNames(run, found);
    else for (const line of splitAtEscapes(run)) addRun(line, found);
  }
}

function addPart(part: Part, found: Set<string>): void {
  if (part.type === 'text') addText(part.text, found);
  else if (part.type === 'call') for (const { value } of argumentsOf(part)) addText(value, found);
  else if (part.type === 'result') for (const inner of part.content) addPart(inner, found);
}

const identifiersInPart = oncePerPlan((part: Part): ReadonlySet<string> => {
  const found = new Set<string>();
  addPart(part, found);
  return found;
});

/**
 * The paths, file names, code names, ids, URLs, e-mail addresses and hashes in a message's text, argument values
 * and tool output. Each is a substring with no spaces. Media and reasoning are not read.
 */
export function identifiersOf({ parts }: Message): ReadonlySet<string> {
  if (parts.length === 1) return identifiersInPart(parts[0] as Part);
  return new Set(parts.flatMap((part) => [...identifiersInPart(part)]));
}
