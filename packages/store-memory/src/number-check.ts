import { type Commit, type RecordRange, TierlineError } from '@tierline/core';
import type { SessionStreams } from './session-streams.ts';
import { passagesPerRecord } from './term-index.ts';

const indexedRecords = 2 ** 26;

/** Follows which record numbers a session's commits would take and free, without changing the session. */
export class NumberCheck {
  readonly #key: string;
  readonly #stored: SessionStreams | undefined;
  readonly #removed: RecordRange[] = [];
  /** By stream. */
  readonly #added = new Map<string, Set<number>>();

  constructor(key: string, stored?: SessionStreams) {
    this.#key = key;
    this.#stored = stored;
  }

  /** Throws if the commit cannot follow those before it. */
  accept({ remove = [], records }: Commit): void {
    for (const range of remove) {
      this.#removed.push(range);
      const added = this.#added.get(range.stream);
      for (const seq of added ?? []) if (covers(range, range.stream, seq)) added?.delete(seq);
    }
    for (const { stream, seq, passages = [] } of records) {
      const refusal = (problem: string, fix: string): TierlineError =>
        new TierlineError('store_failed', `Stream ${JSON.stringify(stream)} ${problem} record ${seq}.`, {
          fix,
          facts: { key: this.#key, stream, seq },
        });
      const added = this.#added.get(stream) ?? new Set<number>();
      if (added.has(seq) || this.#isStillStored(stream, seq)) {
        throw refusal('already has', 'Number new records after the last one in their stream.');
      }
      if (passages.length > (seq < indexedRecords ? passagesPerRecord : 0)) {
        throw refusal('cannot index', 'Give at most 1,024 passages, in a record numbered under 2^26.');
      }
      this.#added.set(stream, added.add(seq));
    }
  }

  #isStillStored(stream: string, seq: number): boolean {
    const isStored = this.#stored?.get(stream)?.records.has(seq) ?? false;
    return isStored && !this.#removed.some((range) => covers(range, stream, seq));
  }
}

function covers(range: RecordRange, stream: string, seq: number): boolean {
  return range.stream === stream && range.from <= seq && seq <= range.to;
}
