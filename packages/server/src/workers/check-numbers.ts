import { TierlineError } from '@tierline/core';

/** A longer delay makes a timer fire at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Throws `invalid_option` for the first of these options that is not a whole number in the range. */
export function checkWholeNumbers(
  options: Readonly<Record<string, number>>,
  least: number,
  most: number,
): void {
  for (const [option, value] of Object.entries(options)) {
    if (Number.isInteger(value) && value >= least && value <= most) continue;
    throw new TierlineError('invalid_option', `The option ${option} is ${String(value)}.`, {
      fix: `Give a whole number from ${least} to ${most}.`,
      facts: { path: option },
    });
  }
}
