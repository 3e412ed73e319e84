import { TierlineError } from '@tierline/core';

const MAX_STEPS = 50_000_000;

export interface Matches {
  readonly starts: number[];
  /** The longest beginning of the pattern that occurs. */
  readonly closest: { readonly start: number; readonly length: number };
}

/** Searches in linear time, and bounds the work of one patch, since a model's input runs on the host's event loop. */
export class Matcher {
  private steps = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= MAX_STEPS) return;
    throw new TierlineError(
      'limit_exceeded',
      'The patch has too many changes to look for in files this large.',
      {
        fix: 'Split it, or give each hunk its exact line number.',
        facts: { max: MAX_STEPS },
      },
    );
  }

  /** The first two places where `pattern` occurs, by Knuth-Morris-Pratt. `indexOf` can take quadratic time. */
  find<Unit>(text: ArrayLike<Unit>, pattern: ArrayLike<Unit>): Matches {
    this.spend(text.length + pattern.length);
    const fallback = new Int32Array(pattern.length + 1);
    const extend = (matched: number, unit: Unit | undefined): number => {
      let length = matched;
      while (length > 0 && pattern[length] !== unit) length = fallback[length] ?? 0;
      return pattern[length] === unit ? length + 1 : 0;
    };
    for (let at = 1; at < pattern.length; at++) fallback[at + 1] = extend(fallback[at] ?? 0, pattern[at]);

    const starts: number[] = [];
    let closest = { start: 0, length: 0 };
    for (let at = 0, length = 0; at < text.length && starts.length < 2; at++) {
      length = extend(length, text[at]);
      if (length > closest.length) closest = { start: at + 1 - length, length };
      if (length === pattern.length) starts.push(at + 1 - length);
    }
    return { starts, closest };
  }
}
