import { eastAsianWidth } from 'get-east-asian-width';

/** Control characters, line separators, and the marks that reorder text on screen. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Surrogate}\u2028\u2029]/gu;
const ZERO_WIDTH = /[\p{Mark}\p{Cf}]/u;

const escapeChar = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text from a file or a database, made unable to move the cursor, set a colour or begin a line. */
export function escapeText(text: string): string {
  return text.replace(UNSAFE, escapeChar);
}

/** The same for a document, which keeps its lines and tabs. */
export function escapeDocument(text: string): string {
  return text.replace(UNSAFE, (char) => (char === '\n' || char === '\t' ? char : escapeChar(char)));
}

/** `JSON.stringify` leaves some control characters raw. Escaping them changes no value. */
export function toJson(value: unknown): string {
  return escapeDocument(JSON.stringify(value, undefined, 2));
}

function charWidth(char: string): number {
  if (ZERO_WIDTH.test(char)) return 0;
  return eastAsianWidth(char.codePointAt(0) as number);
}

export function widthOf(text: string): number {
  let width = 0;
  for (const char of text) width += charWidth(char);
  return width;
}

/** The length of the longest start of `text` that takes at most `columns`. */
function fittingLength(text: string, columns: number): number {
  let length = 0;
  let width = 0;
  for (const char of text) {
    width += charWidth(char);
    if (width > columns) break;
    length += char.length;
  }
  return length;
}

export function truncate(text: string, columns: number): string {
  if (fittingLength(text, columns) === text.length) return text;
  return `${text.slice(0, fittingLength(text, columns - 1))}…`;
}

/** The start of a text, on one line and escaped. */
export function excerpt(text: string, columns: number): string {
  return truncate(escapeText(text.replace(/\s+/g, ' ').trim()), columns);
}

export const shellWord = (word: string): string =>
  /^(?!~)[\w./:@+~-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Escapes one paragraph, and breaks it at spaces where it can. Every line starts with `indent`. */
export function wrap(text: string, columns: number, indent = ''): string[] {
  const room = Math.max(2, columns - indent.length);
  const lines: string[] = [];
  for (let rest = escapeText(text); rest !== ''; ) {
    const fitting = fittingLength(rest, room);
    const space = fitting === rest.length ? -1 : rest.lastIndexOf(' ', fitting);
    const end = space > 0 ? space : fitting;
    lines.push(indent + rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return lines;
}

export const formatCount = (count: number): string => Math.round(count).toLocaleString('en-US');

export const formatShare = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const plural = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
