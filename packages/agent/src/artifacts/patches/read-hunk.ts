import { type Place, patchFailed, quote } from './patch-failed.ts';

export interface HunkLine {
  readonly sign: ' ' | '-' | '+';
  text: string;
  hasCr: boolean;
  /** Marked as having no newline after it. */
  isLast?: boolean;
}

export interface Hunk {
  /** The index of its first old line, if the header says. */
  readonly start: number | undefined;
  readonly lines: readonly HunkLine[];
}

const RANGES = /^@@ *-(\d+)(?:,(\d+))? +\+\d+(?:,(\d+))?/;

const startsDiff = (line: string): boolean => /^(?:diff -|Index: )/.test(line);

export function startsFile(lines: readonly string[], at: number): boolean {
  return /^---\s/.test(lines[at] ?? '') && /^\+\+\+\s/.test(lines[at + 1] ?? '');
}

/** Tells a file's header from a removed `-- comment` above an added `++ line`. */
function namesFile(minus: string, plus: string): boolean {
  return /^--- (?:"?a\/|\/dev\/null)/.test(minus) || minus.slice(3) === plus.slice(3);
}

/**
 * Reads the hunk whose header is at `first`, and gives the index after it. Models miscount, so the counts in the
 * header only settle what the lines leave open.
 */
export function readHunk(source: readonly string[], first: number, place: Place): [Hunk, number] {
  const header = source[first] ?? '';
  const [, start, oldCount = '1', newCount = '1'] = RANGES.exec(header) ?? [];
  let oldLeft = start === undefined ? Number.NaN : Number(oldCount);
  let newLeft = Number(newCount);
  const lineAt = (at: number): string =>
    (header.endsWith('\r') ? source[at]?.replace(/\r$/, '') : source[at]) ?? '';
  const isEnd = (at: number): boolean => {
    const line = lineAt(at);
    if (at >= source.length || line.startsWith('@@') || startsDiff(line)) return true;
    if (!startsFile(source, at) || !lineAt(at + 2).startsWith('@@')) return false;
    return oldLeft !== 1 || newLeft !== 1 || namesFile(line, lineAt(at + 1));
  };
  const isComplete = (): boolean => oldLeft === 0 && newLeft === 0;

  const lines: HunkLine[] = [];
  let blanks = 0;
  let at = first + 1;
  for (; !isEnd(at); at++) {
    const line = lineAt(at);
    const isBlank = line === '' || line === '\r';
    const sign = isBlank ? ' ' : line[0];
    const previous = lines.at(-1);
    if (sign === '\\' && previous) {
      if (previous.hasCr) previous.text += '\r';
      Object.assign(previous, { hasCr: false, isLast: true });
      continue;
    }
    const isSignature = line === '-- ' && isComplete() && /^[^-+ @\\]/.test(lineAt(at + 1)) && !isEnd(at + 1);
    if (isSignature) break;
    if (sign !== ' ' && sign !== '-' && sign !== '+') {
      // Prose or a fence may follow a patch, but a line that lost its sign must not cut a hunk short.
      const isFence = line.startsWith('```');
      const isShort = oldLeft + blanks > 0 || newLeft + blanks > 0;
      let next = at;
      while (!isEnd(next) && !/^[-+]/.test(lineAt(next))) next++;
      const hasMore = !isEnd(next) && !(isFence && !isShort && start !== undefined);
      if (!hasMore && (isFence || blanks > 0 || !isShort)) break;
      throw patchFailed(
        place,
        `line ${at + 1} of the patch, ${quote(line)}, has no sign`,
        'Begin each line of a hunk with a space, "-" or "+".',
      );
    }
    const hasCr = line.endsWith('\r');
    lines.push({ sign, text: line.slice(1, hasCr ? -1 : undefined), hasCr });
    const isSurplus = oldLeft <= 0 && line.trim() === '';
    blanks = isBlank || isSurplus ? blanks + 1 : 0;
    if (sign !== '+') oldLeft--;
    if (sign !== '-') newLeft--;
  }
  // Empty lines at the end are context or a separator, and the hunk needs neither.
  lines.length -= blanks;
  const index = start === undefined ? undefined : Math.max(0, Number(start) - (oldCount === '0' ? 0 : 1));
  return [{ start: index, lines }, at];
}
