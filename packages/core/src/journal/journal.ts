import { TierlineError } from '../errors.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import { checkOptions } from '../option-checks.ts';
import type { Run } from '../session/listing.ts';
import { itemSeq } from '../session/pins.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Writer } from '../sharing/writer.ts';
import { findEntries, type JournalRecord, journalTag, type StoredEntry } from './journal-record.ts';
import type { Journal, JournalEntry, JournalWrite } from './journal-types.ts';

async function toEntry(stored: StoredEntry, self: Writer): Promise<JournalEntry> {
  const { key, value, seq, at, writer } = stored;
  const entry = { key, value, version: seq, updatedAt: new Date(at) };
  if (writer === self.id) return { ...entry, held: 'here' };
  const isAlive = writer !== undefined && (await self.livenessOf(writer)).status === 'alive';
  return isAlive ? { ...entry, held: 'elsewhere' } : entry;
}

function changedMeanwhile(key: string, version: number): TierlineError {
  return new TierlineError('conflict', `The journal entry ${JSON.stringify(key)} has changed meanwhile.`, {
    fix: 'Read it again.',
    facts: { key, version },
  });
}

/** JSON drops a function or a symbol, which would then read as a removal. */
function copyOf(value: unknown, path: string, limits: JsonLimits): unknown {
  const copy = snapshot(value, path, limits, 'invalid_option');
  if (copy !== undefined) return copy;
  throw new TierlineError('invalid_option', `${path} is not JSON.`, {
    fix: 'Pass JSON, or undefined to remove the entry.',
    facts: { path },
  });
}

async function write(tx: Transaction, writes: readonly JournalWrite[], self: Writer): Promise<number[]> {
  const { records, now } = tx;
  const current = await findEntries(
    tx,
    writes.map(({ key }) => key),
  );
  if (writes.some(({ hold }) => hold)) await self.arrive();
  return writes.map(({ key, value, ifVersion, hold, itemId }) => {
    const version = current.get(key)?.seq ?? 0;
    if (ifVersion !== undefined && ifVersion !== version) throw changedMeanwhile(key, version);
    if (version > 0) records.remove('journal', version);
    if (value === undefined) return 0;
    const item = itemId === undefined ? undefined : itemSeq(tx, itemId);
    const record: JournalRecord = { key, value, at: now, writer: hold ? self.id : undefined, item };
    return records.add('journal', JSON.stringify(record), journalTag(key));
  });
}

export function journalOf(run: Run, { writer, config }: Runtime): Journal {
  const getAll = async <Value>(keys: readonly string[]): Promise<(JournalEntry<Value> | undefined)[]> => {
    checkOptions('journalKeys', { keys });
    const wanted = [...keys];
    return run(async (tx) => {
      const found = await findEntries(tx, wanted);
      const entries = wanted.map((key) => found.get(key)).map((stored) => stored && toEntry(stored, writer));
      return (await Promise.all(entries)) as (JournalEntry<Value> | undefined)[];
    });
  };
  return {
    getAll,
    get: async <Value>(key: string) => (await getAll<Value>([key]))[0],
    async write(writes) {
      checkOptions('journalWrites', { writes });
      const copies = writes.map(({ value, ...rest }, index) => ({
        ...rest,
        value: value === undefined ? value : copyOf(value, `writes[${index}].value`, config.limits),
      }));
      return run((tx) => write(tx, copies, writer));
    },
  };
}
