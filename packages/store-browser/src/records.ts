import { type Commit, type NewRecord, type SeqRange, type StoredRecord, TierlineError } from '@tierline/core';
import { isNamed } from './failures.ts';
import { between } from './key-ranges.ts';
import { passagesPerRecord, type Reading, type SessionRow, type StreamKey, type Writing } from './schema.ts';

const indexedRecords = 2 ** 26;

const withoutTag = ({ seq, payload }: StoredRecord): StoredRecord => ({ seq, payload });

export async function readRecords(
  tx: Reading,
  stream: StreamKey,
  ranges: readonly SeqRange[],
): Promise<StoredRecord[]> {
  const table = tx.objectStore('tierline_records');
  const wanted = ranges.filter(([from, to]) => from <= to);
  const found = await Promise.all(wanted.map(async (range) => table.getAll(between(stream, range))));
  return found.flat().map(withoutTag);
}

export async function findRecords(
  tx: Reading,
  stream: StreamKey,
  tags: readonly string[],
): Promise<StoredRecord[]> {
  const index = tx.objectStore('tierline_records').index('byTag');
  const found = await Promise.all([...new Set(tags)].map(async (tag) => index.getAll([...stream, tag])));
  return found
    .flat()
    .map(withoutTag)
    .sort((a, b) => a.seq - b.seq);
}

function refusal(key: string, { stream, seq }: NewRecord, why: string, fix: string): TierlineError {
  const problem = `Cannot write record ${seq} of the stream ${JSON.stringify(stream)}: ${why}.`;
  return new TierlineError('store_failed', problem, { fix, facts: { key, stream, seq } });
}

export function checkPassages(key: string, records: readonly NewRecord[]): void {
  const beyond = records.find(
    ({ seq, passages = [] }) => passages.length > (seq < indexedRecords ? passagesPerRecord : 0),
  );
  if (!beyond) return;
  const fix = 'Give at most 1,024 passages, in a record numbered under 2^26.';
  throw refusal(key, beyond, 'no posting can name its passages', fix);
}

export async function changeRecords(tx: Writing, { id, key }: SessionRow, commit: Commit): Promise<void> {
  const { remove = [], records, rewrite = [] } = commit;
  const table = tx.objectStore('tierline_records');
  const add = async (record: NewRecord): Promise<void> => {
    const { stream, seq, payload, tag } = record;
    try {
      await table.add({ seq, payload, ...(tag !== undefined && { tag: [id, stream, tag] }) }, [
        id,
        stream,
        seq,
      ]);
    } catch (error) {
      if (!isNamed(error, 'ConstraintError')) throw error;
      throw refusal(
        key,
        record,
        'its number is taken',
        'Number new records after the last one in their stream.',
      );
    }
  };
  // Requests run in the order in which they are made, so none needs to wait for the last.
  await Promise.all([
    ...remove.map(async ({ stream, from, to }) => table.delete(between([id, stream], [from, to]))),
    ...records.map(add),
    ...rewrite.map(async ({ stream, seq, payload }) => {
      const old = await table.get([id, stream, seq]);
      if (old) await table.put({ ...old, payload }, [id, stream, seq]);
    }),
  ]);
}
