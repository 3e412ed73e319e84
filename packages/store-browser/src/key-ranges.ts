import type { RecordRange, SeqRange } from '@tierline/core';
import { passagesPerRecord, type StreamKey } from './schema.ts';

type KeyPart = string | number;

/** Above every key that starts with `prefix`, because IndexedDB sorts an array after any number or string. */
export const endOf = (prefix: readonly KeyPart[]): IDBValidKey => [...prefix, []];

export function startingWith(...prefix: KeyPart[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, endOf(prefix));
}

export function between(stream: StreamKey, [from, to]: SeqRange): IDBKeyRange {
  return IDBKeyRange.bound([...stream, from], [...stream, to]);
}

export const lastPostingOf = (seq: number): number => (seq + 1) * passagesPerRecord - 1;

/** The first and the last posting that these records can have. */
export function postingsOf({ from, to }: RecordRange): SeqRange {
  return [from * passagesPerRecord, lastPostingOf(to)];
}
