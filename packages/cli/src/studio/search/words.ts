const MOST_WORDS = 32;
/** A much longer pattern overflows the stack of the compiler, so such a word counts as several. */
const WORD = /[\p{L}\p{N}\p{M}]{1,200}/gu;
const LEAD_CHARS = 100;
const PASSAGE_CHARS = 600;

/** Plain matching, for what the engine has no index of: names, artifacts and saved tools. */
export class Words {
  readonly #patterns: readonly (readonly [word: string, pattern: RegExp])[];

  constructor(query: string) {
    // A word has only letters, digits and marks, so it needs no escape.
    const words = [...new Set(query.match(WORD))].slice(0, MOST_WORDS);
    this.#patterns = words.map((word) => [word, new RegExp(word, 'iu')]);
  }

  get isEmpty(): boolean {
    return this.#patterns.length === 0;
  }

  in(text: string): string[] {
    return this.#patterns.filter(([, pattern]) => pattern.test(text)).map(([word]) => word);
  }

  /** Which field holds which words. Undefined unless the fields hold them all. */
  reasonsIn(fields: Readonly<Record<string, string | undefined>>): string[] | undefined {
    const held = Object.entries(fields).map(([field, text = '']) => ({ field, words: this.in(text) }));
    if (new Set(held.flatMap(({ words }) => words)).size < this.#patterns.length) return undefined;
    return held
      .filter(({ words }) => words.length > 0)
      .map(({ field, words }) => `its ${field} holds ${words.map((word) => `"${word}"`).join(', ')}`);
  }

  /** From the line of the first match. Undefined without one. */
  passageOf(text: string): string | undefined {
    const at = Math.min(
      ...this.#patterns.map(([, pattern]) => pattern.exec(text)?.index ?? Number.POSITIVE_INFINITY),
    );
    if (!Number.isFinite(at)) return undefined;
    const start = Math.max(text.lastIndexOf('\n', at) + 1, at - LEAD_CHARS);
    const passage = text.slice(start, start + PASSAGE_CHARS);
    const lineEnd = passage.lastIndexOf('\n');
    return (lineEnd > 0 ? passage.slice(0, lineEnd + 1) : passage).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  }
}
