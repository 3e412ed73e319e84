import { toTallies } from '../costs/totals.ts';
import { describeCause, TierlineError } from '../errors.ts';
import { sameJson } from '../json/equal.ts';
import { callStore } from '../log/records.ts';
import { parseState, type SessionState, type Stream } from '../log/state.ts';
import type { NewRecord, StoredSession } from '../ports/store.ts';
import { isReserved, STAGED_AGENT } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import { damagedExport, type Entries, EXPORTED_STREAMS } from './export-format.ts';
import type { ImportOutcome } from './import-types.ts';
import { RecordIntake } from './record-intake.ts';
import { dropIfAbandoned, stage } from './staging.ts';

const FLUSH = { records: 1000, chars: 2 * 1024 * 1024 };

type SessionEntry = Entries['session'];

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
function outcomeOf(entry: SessionEntry, given: SessionState, { state, row }: Transaction): ImportOutcome {
  const leads = (first: SessionState, second: SessionState): boolean =>
    EXPORTED_STREAMS.some((stream) => first.counts[stream] > second.counts[stream]);
  const [ours, theirs] = [state.erased ?? [], given.erased ?? []];
  const isNewer = leads(given, state) || (!leads(state, given) && entry.updatedAt > row.updatedAt);
  const isDeleted = entry.kind === 'session' && isReserved(row.agent);
  if (!sameJson(theirs, ours.slice(0, theirs.length))) throw diverged(entry);
  if (!isNewer && !isDeleted) return 'unchanged';
  if (leads(state, given) || ours.length > theirs.length) throw diverged(entry);
  return isDeleted ? 'added' : 'updated';
}

/** One session or project of an export, on its way into the store. Nothing shows until `finish` is committed. */
export class SessionImport {
  readonly outcome: ImportOutcome;
  private readonly intake: RecordIntake;
  private readonly arrived: Partial<Record<Stream, number>> = {};
  /** To be written to the stage, or compared with what the store has. */
  private waiting: NewRecord[] = [];
  private waitingChars = 0;
  /** What a session that exists gains. It goes into the last commit, so it is held in memory. */
  private readonly gained: NewRecord[] = [];

  private constructor(
    private readonly runtime: Runtime,
    readonly entry: SessionEntry,
    private readonly state: SessionState,
    /** The session as the store has it, or its stage. */
    private stored: Transaction,
  ) {
    this.outcome = this.isStaged ? 'added' : outcomeOf(entry, state, stored);
    this.intake = new RecordIntake(state.counts, runtime.config.tokenizer);
  }

  static async begin(runtime: Runtime, entry: SessionEntry): Promise<SessionImport> {
    const { owner, key } = entry;
    const state = parseState(JSON.stringify(entry.state));
    const { counts, head, boundary, lastPack } = state;
    if (head > counts.item || boundary > counts.boundary || lastPack > counts.pack)
      throw damagedExport(`the state of ${JSON.stringify(entry.id)} is not sound`);

    const found = await callStore(() => runtime.store.getSession({ owner, key }));
    if (found && found.agent !== STAGED_AGENT)
      return new SessionImport(runtime, entry, state, runtime.inspect(found));
    if (runtime.importing.has(key) || (found && !(await dropIfAbandoned(runtime, found)))) {
      throw importConflict(entry, 'is being imported already', 'Wait for that import to end.');
    }
    runtime.importing.add(key);
    let staged: StoredSession | undefined;
    try {
      staged = await stage(runtime, entry);
    } finally {
      if (!staged) runtime.importing.delete(key);
    }
    if (!staged)
      throw importConflict(
        entry,
        'cannot be given to this owner in this store',
        'Import it into another store.',
      );
    return new SessionImport(runtime, entry, state, runtime.inspect(staged));
  }

  /** The id that the store has it under, if it does. */
  get storedId(): string | undefined {
    const { agent, name } = this.stored.row;
    return isReserved(agent) ? undefined : name;
  }

  get isStaged(): boolean {
    return this.stored.row.agent === STAGED_AGENT;
  }

  async add(entry: Entries['record'], number: number): Promise<void> {
    const { stream, seq } = entry;
    const last = this.arrived[stream] ?? 0;
    const isInOrder =
      (stream === 'checkpoint' ? seq > last : seq === last + 1) && seq <= this.state.counts[stream];
    if (!isInOrder)
      throw damagedExport(`entry ${number} is out of place, or one before it is missing`, { entry: number });
    this.arrived[stream] = seq;
    let record: NewRecord;
    try {
      record = this.intake.take(entry);
    } catch (cause) {
      throw damagedExport(
        `entry ${number} is not a sound ${stream}: ${describeCause(cause)}`,
        { entry: number },
        cause,
      );
    }
    if (!this.isStaged && (stream === 'checkpoint' || seq > this.stored.state.counts[stream])) {
      this.gained.push(record);
      return;
    }
    if (!this.isStaged && this.waiting[0]?.stream !== stream) await this.flush();
    this.waiting.push(record);
    this.waitingChars += record.payload.length;
    if (this.waiting.length >= FLUSH.records || this.waitingChars >= FLUSH.chars) await this.flush();
  }

  async end(): Promise<void> {
    const short = EXPORTED_STREAMS.find(
      (stream) => stream !== 'checkpoint' && (this.arrived[stream] ?? 0) < this.state.counts[stream],
    );
    if (short)
      throw damagedExport(`${JSON.stringify(this.entry.id)} lacks some of its ${short} records`, {
        stream: short,
      });
    await this.flush();
  }

  /** The session with its last changes staged. Its name and project are still to be settled. */
  finish(): Transaction {
    const { entry, state, stored } = this;
    const tx = this.runtime.inspect(
      this.outcome === 'unchanged' ? stored.row : { ...stored.row, updatedAt: entry.updatedAt },
    );
    tx.isUpkeep = true;
    if (this.outcome === 'unchanged') return tx;
    const { embedded, spent = [], counts } = stored.state;
    const ancestors = this.isStaged
      ? state.ancestors?.map((ancestor) => ({ ...ancestor, isShared: false }))
      : stored.state.ancestors;
    tx.replaceState({
      ...state,
      counts: { ...state.counts, fork: counts.fork, receipt: counts.receipt },
      ancestors,
      embedded,
      writers: undefined,
      lease: undefined,
    });
    tx.project = entry.kind === 'session' ? entry.project : '';

    const { records } = tx;
    if (counts.checkpoint > 0) records.remove('checkpoint', 1, counts.checkpoint);
    for (const record of this.gained) records.staged.push(record);
    for (const record of this.intake.outdated()) records.unindexed.push(record);
    for (const tally of spent.flatMap((total) => toTallies(total, tx.project)))
      records.addTally({ ...tally, amount: -tally.amount });
    for (const tally of (state.spent ?? []).flatMap((total) => toTallies(total, tx.project)))
      records.addTally(tally);
    return tx;
  }

  /** After the last commit, or instead of it. */
  async release(isPublished: boolean): Promise<void> {
    const { runtime, stored } = this;
    if (!this.isStaged) return;
    runtime.importing.delete(stored.ref.key);
    const row = isPublished ? undefined : await callStore(() => runtime.store.getSession(stored.ref));
    if (row?.agent === STAGED_AGENT) await dropIfAbandoned(runtime, row);
  }

  private async flush(): Promise<void> {
    const { waiting: records } = this;
    [this.waiting, this.waitingChars] = [[], 0];
    if (records.length > 0) await (this.isStaged ? this.write(records) : this.compare(records));
  }

  private async write(records: readonly NewRecord[]): Promise<void> {
    const { row } = this.stored;
    const { project, updatedAt, state, version } = row;
    if (
      !(await callStore(() =>
        this.runtime.store.commit(row, { project, updatedAt, state, records, expectedVersion: version }),
      ))
    ) {
      throw importConflict(this.entry, 'was taken over by another import', 'Try again.');
    }
    this.stored = this.runtime.inspect({ ...row, version: version + 1 });
  }

  /** The records are of one stream. After an erasure here, they are bound to differ. */
  private async compare(records: readonly NewRecord[]): Promise<void> {
    if (this.stored.state.erased?.length !== this.state.erased?.length) return;
    const ours = await this.stored.records.read(
      records[0]?.stream as Stream,
      records.map(({ seq }) => seq),
    );
    if (ours.some(({ payload }, index) => payload !== records[index]?.payload)) throw diverged(this.entry);
  }
}
