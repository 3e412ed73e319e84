import { oneLine } from '../text/shorten.ts';
import { wellFormed } from '../text/unicode.ts';

const FENCE = /^\s*(`{3,}|~{3,}(?!~))([^`]*)$/;
const LANGUAGE = /^[\w+#.-]{1,30}/;
/** A short code span that no reader could take for anything else, or a sign that could start markup. */
const SPAN_OR_SIGN = /(?<![`\\])`[^`|\\]{1,200}`(?!`)|[\\`<[]/g;

/** A control character would act on the terminal that shows the file. */
export function printable(text: string): string {
  const spelled = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return wellFormed(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, spelled);
}

/** For a heading or a list entry. */
export function inline(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|#&~!]/g, '\\$&');
}

export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

/** Emphasis, lists and code stay Markdown. HTML, links and images become text. */
function prose(line: string): string {
  const escaped = line.replace(SPAN_OR_SIGN, (found) =>
    found.length > 1 && !/[<[]/.test(found) ? found : found.replace(/[\\`<[]/g, '\\$&'),
  );
  return escaped.replace(/~{3,}/g, (tildes) => `\\${tildes}`);
}

/** Code blocks are written again with fences of our own, so that an open or odd one cannot take in what follows. */
function body(text: string): string {
  const lines: string[] = [];
  let code: { fence: string; language: string; lines: string[] } | undefined;
  const close = (): void => {
    if (code) lines.push('', codeBlock(code.lines.join('\n'), code.language));
    code = undefined;
  };
  for (const line of text.split(/\r\n?|\n/)) {
    const [, fence, info = ''] = FENCE.exec(line) ?? [];
    if (code && fence?.startsWith(code.fence) && info.trim() === '') close();
    else if (code) code.lines.push(line);
    else if (fence) code = { fence, language: LANGUAGE.exec(info.trim())?.[0] ?? '', lines: [] };
    else lines.push(prose(line));
  }
  close();
  return lines.join('\n').replace(/^\n/, '');
}

/** Inside a quotation, nothing that a speaker wrote can pass for the document's own heading. */
export function quotation(text: string): string {
  return body(text)
    .split('\n')
    .map((line) => (line === '' ? '>' : `> ${line}`))
    .join('\n');
}
