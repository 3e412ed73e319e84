import type { Entry } from './prompts.ts';

const FIRST_CHARS_PER_TOKEN = 3.5;
const MOST_CHARS_PER_TOKEN = 16;
/** About what an entry's wrapper takes. */
const WRAPPER_CHARS = 40;
const AIM = 0.98;
const FULL_ENOUGH = 0.85;
const MOST_REGROWTHS = 2;

export interface Scale {
  /** The tokens that a request has for its entries. */
  readonly room: number;
  /** What these entries add to a request. */
  tokens(entries: readonly Entry[]): Promise<number>;
}

const charsOf = ({ text }: Entry): number => text.length + WRAPPER_CHARS;

/** Cuts a stream into batches. It guesses by characters and then counts, so that a batch takes about one count. */
export class Cutter {
  private readonly buffer: Entry[] = [];
  private charsPerToken = FIRST_CHARS_PER_TOKEN;

  constructor(private readonly entries: AsyncIterator<Entry>) {}

  /** Whether that many are left. */
  async has(count: number): Promise<boolean> {
    while (this.buffer.length < count) {
      const next = await this.entries.next();
      if (next.done) return false;
      this.buffer.push(next.value);
    }
    return true;
  }

  async take(count: number): Promise<Entry[]> {
    await this.has(count);
    return this.buffer.splice(0, count);
  }

  /** As many as fit, and `least` whether they fit or not. */
  async cut({ room, tokens }: Scale, least: number): Promise<Entry[]> {
    let most = Number.POSITIVE_INFINITY;
    for (let round = 0; ; round++) {
      const { count, chars } = await this.guess(room * AIM * this.charsPerToken, least, most);
      const counted = await tokens(this.buffer.slice(0, count));
      this.charsPerToken = Math.min(MOST_CHARS_PER_TOKEN, Math.max(0.1, chars / Math.max(1, counted)));
      if (counted > room && count > least) most = Math.min(count - 1, Math.floor(count * AIM));
      else if (counted >= room * FULL_ENOUGH || round >= MOST_REGROWTHS || !(await this.has(count + 1)))
        return this.take(count);
    }
  }

  private async guess(limit: number, least: number, most: number): Promise<{ count: number; chars: number }> {
    let [count, chars] = [0, 0];
    while (await this.has(count + 1)) {
      const more = chars + charsOf(this.buffer[count] as Entry);
      if (count >= least && (more > limit || count >= most)) break;
      [count, chars] = [count + 1, more];
    }
    return { count, chars };
  }
}
