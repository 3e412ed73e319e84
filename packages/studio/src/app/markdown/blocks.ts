/** A part of a text that is parsed alone, so that a growing reply parses only its end again. */
export interface Block {
  /** Where it begins in the text. */
  readonly start: number;
  readonly source: string;
  /** `plain`: parsing it could hold the tab up. `unlit`: highlighting it could. */
  readonly form: 'rich' | 'unlit' | 'plain';
}

const BLOCK_CHARS = 1500;
/** In the units of `workOf`. The parser is quadratic in several things, and overflows its stack on deep nesting. */
const MOST_WORK = 1_500_000;
const WORK = { block: 1500, char: 8, line: 60, proseLine: 240, prefix: 100, cell: 300 } as const;
const DEEPEST_PREFIX = 48;
const LONGEST_LIT_LINE = 500;

const OPENING_FENCE = /^(?:(`{3,})[^`]*|(~{3,})(?!~).*)$/;
const CLOSING_FENCE = /^ {0,3}(`{3,}|~{3,})[ \t]*$/;
const BULLET = /^ {0,3}[-+*] +\S/;
const CONTINUATION = /^(?:\s|[-+*]\s|\d{1,9}[.)]\s|$)/;
const DEFINITION = /^ {0,3}\[[^\]\n]{1,200}\]:/m;
const PREFIX = /^(?:[\s>]|[-+*]\s|\d{1,9}[.)]\s|\[\^[^\]]{1,200}\]:){0,64}/;
const TABLE_RULE = /^[\s>|:-]+$/;
const ADDRESS = /(?:www\.|:\/\/)\S+/gi;
/** Where a highlighter's patterns find nothing to stop at. */
const UNPUNCTUATED = /[\w\s]{100,}/g;
const MARKS = /[*~[\]`<@]|(?<![a-z\d])_|_(?![a-z\d])|www\.|:\/\//gi;

const countOf = (line: string, pattern: RegExp): number => line.match(pattern)?.length ?? 0;

const squaresOf = (text: string, pattern: RegExp): number =>
  (text.match(pattern) ?? []).reduce((sum, { length }) => sum + length ** 2, 0);

function highlightWorkOf(source: string, lines: readonly string[]): number {
  if (!/```|~~~/.test(source)) return 0;
  if (lines.some((line) => line.length > LONGEST_LIT_LINE)) return Infinity;
  return source.length * WORK.char + squaresOf(source, UNPUNCTUATED) / 10;
}

/** An estimate from above of what parsing these lines takes. */
function workOf(lines: readonly string[]): number {
  let [work, marks, columns] = [lines.length ** 2 / 2, 0, 0];
  for (const line of lines) {
    const prefix = PREFIX.exec(line)?.[0].replace(/\s\s/g, ' ').length ?? 0;
    if (prefix > DEEPEST_PREFIX) return Infinity;
    work += prefix * WORK.prefix + squaresOf(line, ADDRESS) / 4;
    if (/^[ \t]*$/.test(line) || BULLET.test(line)) [work, marks] = [work + marks ** 2, 0];
    if (/^[ \t]*$/.test(line)) columns = 0;
    else if (TABLE_RULE.test(line)) columns = Math.max(columns, countOf(line, /\|/g));
    marks += countOf(line, MARKS);
    work += WORK.proseLine + (columns > 0 ? Math.max(columns, countOf(line, /\|/g)) * WORK.cell : 0);
  }
  return work + marks ** 2;
}

interface Run {
  readonly lines: string[];
  readonly isCode: boolean;
}

function* runsOf(text: string): Generator<Run> {
  const lines = text.split('\n');
  // A reference and its definition must be parsed together.
  if (DEFINITION.test(text)) return yield { lines, isCode: false };
  let run: string[] = [];
  let chars = 0;
  let fence: string | undefined;
  for (const line of lines) {
    const opening = fence === undefined ? OPENING_FENCE.exec(line) : null;
    const isBreak =
      fence === undefined && chars > BLOCK_CHARS && run.at(-1) === '' && !CONTINUATION.test(line);
    if ((opening || isBreak) && run.length > 0) {
      yield { lines: run, isCode: false };
      [run, chars] = [[], 0];
    }
    run.push(line);
    chars += line.length;
    if (opening) fence = opening[1] ?? opening[2];
    else if (fence !== undefined && CLOSING_FENCE.exec(line)?.[1]?.startsWith(fence)) {
      yield { lines: run, isCode: true };
      [run, chars, fence] = [[], 0, undefined];
    }
  }
  if (run.length > 0) yield { lines: run, isCode: fence !== undefined };
}

/** Joined by line breaks, the blocks are the whole text. The work of parsing them is bounded, whatever it holds. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  let [start, left] = [0, MOST_WORK];
  for (const { lines, isCode } of runsOf(text.replace(/\r\n?/g, '\n'))) {
    const source = lines.join('\n');
    const linear = WORK.block + source.length * WORK.char + lines.length * WORK.line;
    const work = linear > left || isCode ? linear : linear + workOf(lines);
    const last = blocks.at(-1);
    if (work <= left) {
      const litWork = work + highlightWorkOf(source, lines);
      const isLit = litWork <= left;
      left -= isLit ? litWork : work;
      blocks.push({ start, source, form: isLit ? 'rich' : 'unlit' });
    } else if (last?.form === 'plain')
      blocks[blocks.length - 1] = { ...last, source: `${last.source}\n${source}` };
    else blocks.push({ start, source, form: 'plain' });
    start += source.length + 1;
  }
  return blocks;
}
