import { toStoredCheckpoint } from '../checkpoints/checkpoint-record.ts';
import { TierlineError } from '../errors.ts';
import { sameJson } from '../json/equal.ts';
import { shapeIn } from '../log/item-codec.ts';
import type { SessionState, Stream } from '../log/state.ts';
import type { NewRecord } from '../ports/store.ts';
import { isReserved } from '../session/reserved.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Entries, EXPORTED_STREAMS } from './export-format.ts';
import type { ImportOutcome } from './import-types.ts';

// How an export's session stands to the store's own copy of it.

export type SessionEntry = Entries['session'];

export function importConflict({ kind, id }: SessionEntry, problem: string, fix: string): TierlineError {
  const what = kind === 'session' ? 'session' : 'project';
  return new TierlineError(
    'conflict',
    `Nothing was imported: the ${what} ${JSON.stringify(id)} ${problem}.`,
    { fix, facts: { kind: what, id } },
  );
}

const diverged = (entry: SessionEntry): TierlineError =>
  importConflict(
    entry,
    'has gone on differently here and in the export',
    'Import into another store, or delete it here first.',
  );

/** What is erased on one side must not come back from the other. */
export function outcomeOf(
  entry: SessionEntry,
  given: SessionState,
  { state, row }: Transaction,
): ImportOutcome {
  const leads = (first: SessionState, second: SessionState): boolean =>
    EXPORTED_STREAMS.some((stream) => first.counts[stream] > second.counts[stream]);
  const [ours, theirs] = [state.erased ?? [], given.erased ?? []];
  const isNewer = leads(given, state) || (!leads(state, given) && entry.updatedAt > row.updatedAt);
  const isDeleted = entry.kind === 'session' && isReserved(row.agent);
  if (!sameJson(theirs, ours.slice(0, theirs.length))) throw diverged(entry);
  if (!isNewer && !isDeleted) return 'unchanged';
  const isChangedHere = !isDeleted && row.updatedAt > entry.updatedAt;
  if (isChangedHere || leads(state, given) || ours.length > theirs.length) throw diverged(entry);
  return isDeleted ? 'added' : 'updated';
}

/** Throws unless the store has the same records, which are of one stream. After an erasure here, only the other items can be compared. */
export async function checkSame(
  entry: SessionEntry,
  stored: Transaction,
  records: readonly NewRecord[],
): Promise<void> {
  const stream = records[0]?.stream as Stream;
  const isErasedHere = stored.state.erased?.length !== entry.state.erased?.length;
  if (isErasedHere && stream !== 'item') return;
  const ours = await stored.records.read(
    stream,
    records.map(({ seq }) => seq),
  );
  const differs = ours.some(
    ({ payload }, index) => payload !== records[index]?.payload && !(isErasedHere && shapeIn(payload) === 0),
  );
  if (differs) throw diverged(entry);
}

/** Gives a session the export's checkpoints. Those that were asked for or marked here stay. */
export async function mergeCheckpoints(
  entry: SessionEntry,
  tx: Transaction,
  given: readonly NewRecord[],
): Promise<void> {
  const incoming = new Map(given.map((record) => [record.seq, record]));
  let staying = 0;
  for (const ours of (await tx.records.existing('checkpoint')).map(toStoredCheckpoint)) {
    if (ours.automatic && !ours.keep) {
      tx.records.remove('checkpoint', ours.seq);
      continue;
    }
    const theirs = incoming.get(ours.seq);
    if (theirs && !sameJson({ ...ours, keep: undefined }, { ...toStoredCheckpoint(theirs), keep: undefined }))
      throw diverged(entry);
    if (theirs && !ours.keep) {
      tx.records.remove('checkpoint', ours.seq);
      continue;
    }
    incoming.delete(ours.seq);
    staying++;
  }
  for (const record of incoming.values()) tx.records.staged.push(record);
  tx.state.checkpoints = staying + incoming.size;
}
