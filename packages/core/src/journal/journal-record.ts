import { hash } from '../json/hash.ts';
import { callStore } from '../log/records.ts';
import { parseStored } from '../log/state.ts';
import type { StoredRecord } from '../ports/store.ts';
import type { Transaction } from '../session/transaction.ts';

/** The stream holds only the latest record of each key, so it has gaps. */
export interface JournalRecord {
  readonly key: string;
  readonly value: unknown;
  readonly at: number;
  readonly writer?: string | undefined;
  readonly item?: number | undefined;
}

export interface StoredEntry extends JournalRecord {
  readonly seq: number;
}

export const journalTag = (key: string): string => hash(key);

export function toStoredEntry({ seq, payload }: StoredRecord): StoredEntry {
  return { ...parseStored<JournalRecord>(payload, `journal entry ${seq}`), seq };
}

// These two also see what was written after the call began, since that took the place of what the call would see.

export async function findEntries(
  { store, ref }: Transaction,
  keys: readonly string[],
): Promise<Map<string, StoredEntry>> {
  if (keys.length === 0) return new Map();
  const found = await callStore(() => store.find(ref, 'journal', [...new Set(keys)].map(journalTag)));
  return new Map(found.map(toStoredEntry).map((entry) => [entry.key, entry]));
}

export function wholeJournal({ store, ref }: Transaction): Promise<StoredRecord[]> {
  return callStore(() => store.read(ref, 'journal', [[1, Number.MAX_SAFE_INTEGER]]));
}
