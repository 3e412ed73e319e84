import { TierlineError } from '@tierline/core';
import { messageOf } from '../failure.ts';
import type { BulkRecords } from './bulk-types.ts';
import { unlessCancelled } from './errors.ts';
import type { Entry } from './prompts.ts';

function badRecords(problem: string, position: number, cause: unknown): TierlineError {
  return new TierlineError('invalid_option', `${problem}: ${messageOf(cause).replace(/\.$/, '')}.`, {
    fix: 'Mend that, and run the job again.',
    facts: { path: 'records', record: position },
    cause,
  });
}

function textOf(record: unknown, position: number): string {
  try {
    const text: string | undefined = typeof record === 'string' ? record : JSON.stringify(record);
    if (text === undefined) throw new Error(`its type is ${typeof record}`);
    if (text === '{}' && Symbol.toStringTag in Object(record)) throw new Error(`it is ${String(record)}`);
    return text;
  } catch (cause) {
    throw badRecords(`Record ${position} is neither a string nor JSON`, position, cause);
  }
}

/** The records as text, pulled one at a time. A source that hangs does not hold up the end of the job. */
export async function* entriesOf(records: BulkRecords, signal: AbortSignal): AsyncGenerator<Entry> {
  const source = (async function* pull(): AsyncGenerator<unknown> {
    yield* records;
  })();
  try {
    for (let position = 1; ; position++) {
      const next = source.next().catch((cause: unknown) => {
        throw badRecords(`The source of the records failed at record ${position}`, position, cause);
      });
      const { done, value } = await unlessCancelled(next, signal);
      if (done) return;
      yield { position, text: textOf(value, position) };
    }
  } finally {
    // The job has failed already, and its own error says more than one from closing the source.
    await unlessCancelled(source.return(undefined), signal).catch(() => undefined);
  }
}
