import { type ErrorCode, TierlineError } from '@tierline/core';

const kinds = {
  missing: [
    'store_failed',
    'Use browserStore only in a browser or its workers, and another store on a server.',
  ],
  denied: ['store_failed', 'Allow this site to store data, or use memoryStore.'],
  blocked: ['store_failed', "Close this site's other tabs, then try again."],
  full: ['store_full', 'Delete sessions or other data of this site, or free disk space, then try again.'],
  foreign: ['store_foreign', 'Give Tierline a database name of its own.'],
  tooNew: ['store_too_new', 'Reload the page, or upgrade Tierline.'],
  damaged: ['store_damaged', 'Delete the database, and import an export of it.'],
  closed: ['closed', 'Create a new store.'],
  other: ['store_failed', 'Remove the cause, then try again.'],
} as const satisfies Record<string, readonly [ErrorCode, string]>;

export function failure(
  kind: keyof typeof kinds,
  database: string,
  reason: string,
  cause?: unknown,
): TierlineError {
  const problem = `Cannot use the browser database ${JSON.stringify(database)}: ${reason}.`;
  return new TierlineError(kinds[kind][0], problem, { fix: kinds[kind][1], facts: { database }, cause });
}

export const isNamed = (error: unknown, ...names: string[]): boolean =>
  error instanceof Error && names.includes(error.name);

export function toStoreError(cause: unknown, database: string): TierlineError {
  if (TierlineError.is(cause)) return cause;
  if (isNamed(cause, 'QuotaExceededError')) {
    return failure('full', database, "this site's storage quota is full, so nothing was written", cause);
  }
  if (isNamed(cause, 'SecurityError')) {
    return failure('denied', database, 'the browser denies this page access to IndexedDB', cause);
  }
  const kind = isNamed(cause, 'NotReadableError') ? 'damaged' : 'other';
  return failure(kind, database, `the operation failed (${String(cause)})`, cause);
}
