import { TierlineError } from '../errors.ts';
import type { JsonLimits } from '../json/snapshot.ts';
import { damagedExport, truncatedExport } from './export-format.ts';

/** An entry wraps a message in a few levels, and a reply that is still arriving in a few more. */
const WRAPPING_LEVELS = 16;
/** An entry may hold a message both raw and spelled out. */
const ENTRY_ITEMS = 3;
const LEAST_ENTRY_CHARS = 1024 * 1024;
const MOST_ENTRY_CHARS = 500_000_000;
const MOST_HEADER_CHARS = 4096;
/** Parsing turns megabytes of brackets into gigabytes. */
const MOST_ENTRY_VALUES = 4_000_000;

const NEXT_SIGN = { between: /[^\s,]/g, entry: /["{}[\],]/g, string: /["\\]/g };

/** Cuts a JSON array, or JSON Lines, into its objects as the text arrives, however it is laid out. */
export class EntryReader {
  private entries = 0;
  private pending = '';
  private depth = 0;
  private values = 0;
  private place: keyof typeof NEXT_SIGN = 'between';
  private isEscaped = false;
  private isInArray = false;

  constructor(private readonly limits: JsonLimits) {}

  *read(text: string): Generator<Record<string, unknown>> {
    if (text === '') return;
    let [start, at] = [0, this.isEscaped ? 1 : 0];
    for (;;) {
      const pattern = NEXT_SIGN[this.place];
      pattern.lastIndex = at;
      const found = pattern.exec(text);
      if (!found) break;
      const [sign] = found;
      at = found.index + (sign === '\\' ? 2 : 1);
      if (this.place === 'between') start = found.index;
      if (this.take(sign)) yield this.parse(this.collect(text.slice(start, at)));
    }
    this.isEscaped = at > text.length;
    if (this.place !== 'between') this.pending = this.collect(text.slice(start));
  }

  end(): void {
    if (this.place !== 'between' || this.isInArray) throw truncatedExport(this.entries);
  }

  /** Whether the sign ends an entry. */
  private take(sign: string): boolean {
    if (this.place === 'between' && sign !== '{') this.takeBracket(sign);
    else if (sign === '"') this.place = this.place === 'string' ? 'entry' : 'string';
    else if (sign === ',') this.countValue();
    else if (this.place !== 'string') {
      const opens = sign === '{' || sign === '[';
      if (opens) this.countValue();
      this.depth += opens ? 1 : -1;
      if (this.depth > this.limits.nesting + WRAPPING_LEVELS)
        throw this.tooMuch('nesting', 'is nested too deeply');
      this.place = this.depth === 0 ? 'between' : 'entry';
      return this.depth === 0;
    }
    return false;
  }

  private countValue(): void {
    if (++this.values <= MOST_ENTRY_VALUES) return;
    const [entry, max] = [this.entries + 1, MOST_ENTRY_VALUES];
    throw new TierlineError(
      'limit_exceeded',
      `Nothing was imported: entry ${entry} has over ${max} values.`,
      {
        fix: 'Erase that item before you export.',
        facts: { limit: 'values', max, entry },
      },
    );
  }

  private takeBracket(sign: string): void {
    const isExpected = this.isInArray ? sign === ']' : sign === '[' && this.entries === 0;
    if (isExpected) this.isInArray = !this.isInArray;
    else
      throw damagedExport(
        this.entries === 0
          ? 'this is not a Tierline export'
          : `there is stray text after entry ${this.entries}`,
      );
  }

  private collect(text: string): string {
    if (this.entries === 0 && this.pending.length + text.length > MOST_HEADER_CHARS)
      throw damagedExport('this is not a Tierline export');
    const most = Math.min(MOST_ENTRY_CHARS, Math.max(LEAST_ENTRY_CHARS, this.limits.itemBytes * ENTRY_ITEMS));
    if (this.pending.length + text.length > most) throw this.tooMuch('itemBytes', 'is too large');
    return this.pending + text;
  }

  private parse(json: string): Record<string, unknown> {
    this.pending = '';
    this.values = 0;
    this.entries++;
    try {
      return JSON.parse(json);
    } catch {
      // The parser's message would quote the conversation.
      throw damagedExport(`entry ${this.entries} is not valid JSON`, { entry: this.entries });
    }
  }

  private tooMuch(limit: keyof JsonLimits, problem: string): TierlineError {
    const entry = this.entries + 1;
    return new TierlineError('limit_exceeded', `Nothing was imported: entry ${entry} ${problem}.`, {
      fix: `Raise limits.${limit} to what the exporting program had.`,
      facts: { limit, max: this.limits[limit], entry },
    });
  }
}
