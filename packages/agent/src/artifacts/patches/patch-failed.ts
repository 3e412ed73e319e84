import { TierlineError } from '@tierline/core';

export interface Place {
  readonly path?: string | undefined;
  /** From 1, within the file. */
  readonly hunk?: number;
  /** From 1, within the list of edits. */
  readonly edit?: number;
}

const QUOTE_LENGTH = 160;

export const quote = (line: string): string =>
  JSON.stringify(line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH)}…` : line);

export function patchFailed(
  place: Place,
  cause: string,
  fix = 'Read the file as it is now, and propose the change again.',
): TierlineError {
  const { path, hunk, edit } = place;
  const where = [path && ` to ${path}`, hunk && ` at hunk ${hunk}`, edit && ` at edit ${edit}`].filter(
    Boolean,
  );
  return new TierlineError('patch_failed', `The patch does not apply${where.join('')}: ${cause}.`, {
    fix,
    facts: { ...place, cause },
  });
}
