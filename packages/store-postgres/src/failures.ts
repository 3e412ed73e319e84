import { type ErrorCode, TierlineError } from '@tierline/core';

/** Broken connections, a server that is stopping, starting or full, and the codes of Node's sockets. */
const awayCodes = /^(08|57P0[1235]|53300|25P03|E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN|NOENT))/;
const awayMessages = /^Connection terminated|not queryable|^Query read timeout/;

/** Matched against the SQLSTATE; the first match wins. */
const known: readonly (readonly [pattern: RegExp, code: ErrorCode, fix: string])[] = [
  [/^53100/, 'store_full', "Free some space on the server's disk, then try again."],
  [/^25006/, 'store_read_only', 'Connect to the primary server, with a role that may write.'],
  [/^(XX00[12]|42P01|42703)/, 'store_damaged', 'Restore the database from a backup.'],
  [/^42P07/, 'store_foreign', 'Give Tierline a schema of its own.'],
  [/^(28|3D000)/, 'store_failed', 'Check the user, the password and the database in the URL.'],
  [/^42501/, 'store_failed', 'Grant the role that right; see docs/postgres.md.'],
  [/^(57014|55P03)/, 'store_failed', 'End the transaction that holds it up, or raise timeoutMs.'],
  [/^54000/, 'invalid_option', 'Use shorter ids and names: an index entry holds about 2,700 bytes.'],
];

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function isAway(error: unknown): boolean {
  return error instanceof Error && (awayCodes.test(codeOf(error)) || awayMessages.test(error.message));
}

/** A deadlock, a serialization failure, or a name that was taken meanwhile. Another try sees the winner's work. */
export function lostRace(error: unknown): boolean {
  return ['40P01', '40001', '23505'].includes(codeOf(error));
}

/** The error of `pg` is not kept as the cause: its details can quote rows, and its client holds the password. */
export function toStoreError(error: unknown): TierlineError {
  if (TierlineError.is(error)) return error;
  const reason = codeOf(error);
  const otherFix = isAway(error)
    ? 'Check that the server runs and can be reached.'
    : 'Remove the cause, then try again.';
  const [, code = 'store_failed', fix = otherFix] = known.find(([pattern]) => pattern.test(reason)) ?? [];
  // The messages of class 22 quote the value that was refused.
  const message = reason.startsWith('22')
    ? 'it refused a value'
    : (error as Error | undefined)?.message || reason;
  return new TierlineError(code, `Cannot use PostgreSQL: ${message}.`, {
    fix,
    facts: reason ? { reason } : {},
  });
}

export function unknownOutcome(): TierlineError {
  return new TierlineError(
    'store_failed',
    'The connection to PostgreSQL broke during a commit, which may have taken effect.',
    {
      fix: 'Read before you write again, or repeat an append with the same key.',
      facts: { outcome: 'unknown' },
    },
  );
}

export function closed(what: 'store' | 'queue'): TierlineError {
  return new TierlineError('closed', `The PostgreSQL ${what} is closed.`, { fix: 'Create a new one.' });
}
