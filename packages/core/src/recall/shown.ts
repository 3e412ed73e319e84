import { messageText } from '../log/message-text.ts';
import type { Layout } from '../packing/layout.ts';
import type { View } from '../packing/view.ts';
import type { Excerpt } from '../search/excerpt.ts';
import { oneLine } from '../text/shorten.ts';

const overlaps = ([start, end]: readonly [number, number], [from, to]: readonly [number, number]): boolean =>
  start < to && from < end;
const TELLING_CHARS = 12;
const TELLING_LINES = 3;
const WHOLE = [0, Number.POSITIVE_INFINITY] as const;

/** What a prompt already holds, and recall must not repeat. */
export class Shown {
  private readonly whole = new Set<number>();
  private readonly texts: string[] = [];
  private readonly recalled: readonly Excerpt[];
  private readonly paths: ReadonlySet<string | undefined>;
  private all: string | undefined;

  constructor({ recalls, files }: Layout, { slots, absorbed }: View) {
    for (const { items, form, message } of slots.concat(absorbed)) {
      this.texts.push(messageText(message));
      if (form === 'stub' || form === 'clipped') continue;
      for (const { seq } of items) this.whole.add(seq);
    }
    this.recalled = recalls.flatMap(({ recall }) => recall.hits.map(({ excerpt }) => excerpt));
    this.paths = new Set(files.map(({ hits }) => hits[0]?.excerpt.path));
  }

  hasItem(seq: number): boolean {
    return this.whole.has(seq);
  }

  /** Whether any of it is there. */
  has(excerpt: Excerpt): boolean {
    const { id, range = WHOLE } = excerpt;
    if (this.recalled.some((other) => other.id === id && overlaps(range, other.range ?? WHOLE))) return true;
    return this.holds(excerpt);
  }

  /** Whether all of it is there, also under another id, as when a tool has read the file. */
  holds({ kind, path, text }: Excerpt): boolean {
    if (this.paths.has(path)) return true;
    this.all ??= oneLine(this.texts.join('\n'));
    const { all } = this;
    // Tools often print a file with line numbers, so it is looked for line by line.
    const lines =
      kind === 'file'
        ? text
            .split('\n')
            .map(oneLine)
            .filter((line) => line.length >= TELLING_CHARS)
        : [];
    return lines.length >= TELLING_LINES
      ? lines.every((line) => all.includes(line))
      : all.includes(oneLine(text));
  }
}
