import { TierlineError } from '@tierline/core';
import type { ArtifactRecord } from './artifact-record.ts';
import type { ArtifactStatus } from './artifact-types.ts';

export function aborted(signal: AbortSignal): TierlineError {
  return new TierlineError('aborted', 'The call was stopped before it wrote anything.', {
    fix: 'Call it again to start over.',
    cause: signal.reason,
  });
}

const FIXES: Readonly<Record<ArtifactStatus, string>> = {
  proposed: 'Reject it instead.',
  applied: 'Undo it first.',
  rejected: 'Propose the change again.',
  undone: 'Apply it first.',
};

export function wrongStatus({ id, status, pending }: ArtifactRecord, wanted: ArtifactStatus): TierlineError {
  const state = pending ? `being ${pending}` : status;
  return new TierlineError('conflict', `${id} cannot be ${wanted}, because it is ${state}.`, {
    fix: FIXES[pending ?? status],
    facts: { id, status },
  });
}

export function damaged(what: string, facts: Record<string, unknown> = {}): TierlineError {
  return new TierlineError('store_damaged', `${what} is missing or damaged.`, {
    fix: 'Save or propose it again, or restore the project from a backup or an export.',
    facts,
  });
}

export function missingOption(option: 'workspace' | 'gate'): TierlineError {
  return new TierlineError('invalid_option', `This needs a ${option}, and none was given.`, {
    fix: `Pass the ${option} option.`,
    facts: { path: option },
  });
}
