import { type Fields, fieldsOf } from './json.ts';

/** Notes which rule was broken, and returns the corrected value. */
export type Correct = <Value>(problem: string, corrected: Value) => Value;

/** Corrects a message that breaks rules of its own, and returns a sound one as it is. */
export type Mend = (message: Fields, correct: Correct) => Fields;

/** What stands in where a provider refuses an empty message, or an empty failure. */
export const noContent = '[no content]';
export const silentFailure = 'The tool failed without output.';

export const silently: Correct = (_problem, corrected) => corrected;

/** Detection runs the correction itself, so the two cannot disagree. */
export function firstFlaw(message: unknown, mend: Mend): string | undefined {
  let first: string | undefined;
  mend(fieldsOf(message), (problem, corrected) => {
    first ??= problem;
    return corrected;
  });
  return first;
}
