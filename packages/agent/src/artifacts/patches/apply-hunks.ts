import type { Matcher } from './matcher.ts';
import { type Place, patchFailed, quote } from './patch-failed.ts';
import type { Hunk, HunkLine } from './read-hunk.ts';
import { BOM, isLfOnly, usesCrlf } from './text-style.ts';

/** What splitting a file costs for each line, in steps of a search. */
const LINE_STEPS = 10;

const oldSide = ({ lines }: Hunk): HunkLine[] => lines.filter(({ sign }) => sign !== '+');
const newSide = ({ lines }: Hunk): HunkLine[] => lines.filter(({ sign }) => sign !== '-');

function onlyPlace(start: number, second: number | undefined, place: Place): number {
  if (second === undefined) return start;
  throw patchFailed(
    place,
    `it fits at line ${start + 1} and at line ${second + 1}`,
    'Give it more context, or its exact line number.',
  );
}

/** A file's lines, without the white space at their ends, which models and editors drop. */
class Lines {
  readonly texts: string[];
  private readonly ids = new Map<string, number>();
  private numbered: number[] | undefined;

  constructor(
    whole: readonly string[],
    private readonly matcher: Matcher,
  ) {
    this.texts = whole.map((line) => line.trimEnd());
  }

  fits(wanted: readonly string[], start: number): boolean {
    const { texts } = this;
    return (
      start >= 0 && start <= texts.length && wanted.every((text, index) => text === texts[start + index])
    );
  }

  /** The only guess that fits, or else the only place where the lines are. */
  locate(wanted: readonly string[], guesses: readonly number[], place: Place): number {
    const { texts } = this;
    const [guess, rival] = [...new Set(guesses)].filter((start) => this.fits(wanted, start));
    if (guess !== undefined) return onlyPlace(guess, rival, place);
    if (wanted.length === 0) {
      if (texts.length === 0) return 0;
      throw patchFailed(place, 'it has neither context nor the number of a line in the file');
    }
    this.numbered ??= texts.map((text) => this.idOf(text));
    const { starts, closest } = this.matcher.find(
      this.numbered,
      wanted.map((text) => this.idOf(text)),
    );
    const [start, second] = starts;
    if (start === undefined) {
      const at = closest.start + closest.length;
      const expected = quote(wanted[closest.length] ?? '');
      if (closest.length === 0) throw patchFailed(place, `the file has no line ${expected}`);
      const found = at < texts.length ? `line ${at + 1} is ${quote(texts[at] ?? '')}` : 'the file ends';
      throw patchFailed(place, `${found} where the hunk expects ${expected}`);
    }
    return onlyPlace(start, second, place);
  }

  private idOf(text: string): number {
    if (!this.ids.has(text)) this.ids.set(text, this.ids.size);
    return this.ids.get(text) ?? 0;
  }
}

/**
 * Lines that no hunk changes keep their bytes. The `diff` library's own `applyPatch` takes quadratic time on
 * repetitive files, guesses among equal places, and gives no cause for a failure.
 */
export function applyHunks(source: string, hunks: readonly Hunk[], path: string, matcher: Matcher): string {
  if (source.includes('\r') && !source.includes('\n') && hunks.some((hunk) => oldSide(hunk).length > 1)) {
    throw patchFailed({ path }, "the file's lines end in CR alone", 'Give edits instead of a diff.');
  }
  let hasBom = source.startsWith(BOM);
  const whole: string[] = source.slice(hasBom ? 1 : 0).match(/[^\n]*\n|[^\n]+/g) ?? (hasBom ? [''] : []);
  matcher.spend(source.length + whole.length * LINE_STEPS);
  const file = new Lines(whole, matcher);
  let endsInNewline = source === '' || source.endsWith('\n');
  // A patch that has carriage returns of its own means them. Any other takes those of the lines it matches.
  const isLiteral = hunks.some(({ lines }) => lines.some(({ hasCr }) => hasCr));
  const ending = usesCrlf(source) ? '\r\n' : '\n';
  const removed = new Set<number>();
  const inserted = new Map<number, string[]>();

  let drift = 0;
  hunks.forEach((hunk, index) => {
    const place = { path, hunk: index + 1 };
    const [before, after] = [oldSide(hunk), newSide(hunk)];
    const isAtTop = (hunk.start ?? 0) === 0;
    const [oldMarked, newMarked] = [before[0], after[0]].map((line) =>
      isAtTop && line?.text.startsWith(BOM) ? line : undefined,
    );
    const textOf = (line: HunkLine): string =>
      line === (line.sign === '+' ? newMarked : oldMarked) ? line.text.slice(1) : line.text;
    if (oldMarked !== newMarked) {
      // A line that is pushed down takes its mark along.
      if (hasBom && oldMarked?.sign === ' ') whole[0] = BOM + whole[0];
      hasBom = newMarked?.sign === '+';
    }

    const [wasOpen, isOpen] = [before, after].map((side) => side.at(-1)?.isLast === true);
    const wanted = before.map((line) => textOf(line).trimEnd());
    const last = whole.length - before.length;
    const guesses = hunk.start === undefined ? [] : [hunk.start, hunk.start + drift];
    let at = (wasOpen || isOpen) && file.fits(wanted, last) ? last : file.locate(wanted, guesses, place);
    const usual = isLfOnly(whole.slice(at, at + before.length).join('')) ? '\n' : ending;
    if (wasOpen !== isOpen && at + before.length === whole.length) endsInNewline = !isOpen;
    drift = at - (hunk.start ?? at);

    const added = new Map<number, string[]>();
    for (const line of hunk.lines) {
      const isTaken = line.sign === '-' ? removed.has(at) : line.sign === '+' && inserted.has(at);
      if (isTaken)
        throw patchFailed(place, `an earlier hunk also changes line ${at + 1}`, 'Merge the two hunks.');
      if (line.sign === '-') removed.add(at);
      if (line.sign !== '+') at++;
      else {
        const own = line.hasCr ? '\r\n' : '\n';
        if (!added.has(at)) added.set(at, []);
        added.get(at)?.push(textOf(line) + (line.isLast ? '' : isLiteral ? own : usual));
      }
    }
    for (const [position, lines] of added) inserted.set(position, lines);
  });

  const result: string[] = [];
  for (let at = 0; at <= whole.length; at++) {
    for (const line of inserted.get(at) ?? []) result.push(line);
    if (at < whole.length && !removed.has(at)) result.push(whole[at] ?? '');
  }
  const ended = result.map((line, at) => {
    if (at === result.length - 1 && !endsInNewline) return line.replace(/\r?\n$/, '');
    return line.endsWith('\n') ? line : line + ending;
  });
  return (hasBom ? BOM : '') + ended.join('');
}
