import { toTallies } from '../costs/totals.ts';
import { describeCause } from '../errors.ts';
import { randomKey } from '../log/ids.ts';
import { callStore } from '../log/records.ts';
import { parseState, type SessionState, type Stream } from '../log/state.ts';
import type { NewRecord, StoredSession } from '../ports/store.ts';
import { isReserved, STAGED_AGENT } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import type { ErasedHere } from './erased-here.ts';
import { damagedExport, type Entries, EXPORTED_STREAMS, hasGaps } from './export-format.ts';
import type { ImportOutcome } from './import-types.ts';
import { checkSame, importConflict, mergeCheckpoints, outcomeOf, type SessionEntry } from './reconcile.ts';
import { RecordIntake } from './record-intake.ts';
import { dropIfAbandoned, stage } from './staging.ts';

const INCARNATION_CHARS = 8;
const FLUSH = { records: 1000, chars: 2 * 1024 * 1024 };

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
    erased: ReadonlySet<string>,
  ) {
    this.outcome = this.isStaged ? 'added' : outcomeOf(entry, state, stored);
    this.intake = new RecordIntake(state.counts, runtime.config, erased);
  }

  static async begin(runtime: Runtime, entry: SessionEntry, erasedHere: ErasedHere): Promise<SessionImport> {
    const { owner, key } = entry;
    const state = parseState(JSON.stringify(entry.state));
    const { counts, head, boundary, lastPack } = state;
    if (head > counts.item || boundary > counts.boundary || lastPack > counts.pack)
      throw damagedExport(`the state of ${JSON.stringify(entry.id)} is not sound`);

    const erased = await erasedHere.unknownTo(entry, state);
    const found = await callStore(() => runtime.store.getSession({ owner, key }));
    if (found && found.agent !== STAGED_AGENT)
      return new SessionImport(runtime, entry, state, runtime.inspect(found), erased);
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
    return new SessionImport(runtime, entry, state, runtime.inspect(staged), erased);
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
    const isInOrder = (hasGaps(stream) ? seq > last : seq === last + 1) && seq <= this.state.counts[stream];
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
    if (!this.isStaged && (hasGaps(stream) || seq > this.stored.state.counts[stream])) {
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
      (stream) => !hasGaps(stream) && (this.arrived[stream] ?? 0) < this.state.counts[stream],
    );
    if (short)
      throw damagedExport(`${JSON.stringify(this.entry.id)} lacks some of its ${short} records`, {
        stream: short,
      });
    try {
      this.intake.checkState(this.state);
    } catch (cause) {
      throw damagedExport(
        `in the state of ${JSON.stringify(this.entry.id)}, ${describeCause(cause)}`,
        {},
        cause,
      );
    }
    if (this.intake.holdsErased && this.outcome !== 'unchanged') {
      throw importConflict(
        this.entry,
        'holds an item that has been erased here from a session that it is related to',
        'Import it into another store, erase the item there, and export it again.',
      );
    }
    await this.flush();
  }

  /** The session with its last changes staged. Its name and project are still to be settled. */
  async finish(): Promise<Transaction> {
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
      incarnation:
        this.outcome === 'added' ? randomKey().slice(0, INCARNATION_CHARS) : stored.state.incarnation,
      writers: undefined,
      lease: undefined,
      purgeOwedBy: stored.state.purgeOwedBy,
    });
    tx.project = entry.kind === 'session' ? entry.project : '';

    const { records } = tx;
    if (!this.isStaged && counts.journal > 0) records.remove('journal', 1, counts.journal);
    for (const record of this.gained) if (record.stream !== 'checkpoint') records.staged.push(record);
    if (!this.isStaged)
      await mergeCheckpoints(
        entry,
        tx,
        this.gained.filter(({ stream }) => stream === 'checkpoint'),
      );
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
    if (records.length > 0)
      await (this.isStaged ? this.write(records) : checkSame(this.entry, this.stored, records));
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
}
