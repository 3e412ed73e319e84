import { type Session, type Tierline, TierlineError } from '@tierline/core';
import type { StopCause } from './brake.ts';
import { Claim } from './claim.ts';
import { Drive } from './drive.ts';
import { readCount, readRecord } from './read-record.ts';
import { COUNT_KEY, cancelKey, runKey } from './run-record.ts';
import type { RunStatus } from './run-types.ts';
import type { Setup } from './work.ts';

const MOST_ATTEMPTS = 20;

/** A run as it is stored, and what can be done about it. */
export interface Found {
  readonly status: RunStatus;
  /** Valid until another writes the record. */
  readonly claim: Claim;
  /** Set when it is running in this process. */
  readonly drive: Drive | undefined;
}

interface Floor {
  readonly drives: Map<string, Drive>;
  readonly lanes: Map<string, Promise<unknown>>;
}

/** The store sees one holder for each Tierline, so its agents must know of each other's runs. */
const floors = new WeakMap<Tierline, Floor>();

const nameOf = ({ owner, agent, id }: Session): string => JSON.stringify([owner, agent, id]);

/** Where an agent finds runs, and sets them going. */
export class Desk {
  private readonly floor: Floor;
  private readonly own = new Set<Drive>();
  private readonly changes = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(readonly setup: Setup) {
    this.floor = floors.get(setup.tierline) ?? { drives: new Map(), lanes: new Map() };
    floors.set(setup.tierline, this.floor);
  }

  /** Runs `task` after this process's earlier ones for the session, and again if another process was first. */
  inTurn<Result>(session: Session, task: () => Promise<Result>): Promise<Result> {
    if (this.isClosed)
      return Promise.reject(
        new TierlineError('closed', 'This agent has been closed.', { fix: 'Create a new one.' }),
      );
    const attempt = async (left: number): Promise<Result> =>
      task().catch((error: unknown) => {
        if (left > 0 && TierlineError.is(error, 'conflict') && 'version' in error.facts)
          return attempt(left - 1);
        throw error;
      });
    const { lanes } = this.floor;
    const name = nameOf(session);
    const result = (lanes.get(name) ?? Promise.resolve()).then(() => attempt(MOST_ATTEMPTS));
    const over: Promise<unknown> = Promise.allSettled([result]).then(() => {
      this.changes.delete(over);
      if (lanes.get(name) === over) lanes.delete(name);
    });
    lanes.set(name, over);
    this.changes.add(over);
    return result;
  }

  async count(session: Session): Promise<{ count: number; version: number }> {
    const entry = await session.journal.get(COUNT_KEY);
    return { count: readCount(entry), version: entry?.version ?? 0 };
  }

  async find(session: Session, ids: readonly string[]): Promise<Found[]> {
    const local = this.floor.drives.get(nameOf(session));
    return (await session.journal.getAll(ids.map(runKey))).flatMap((entry, index) => {
      if (!entry) return [];
      const { version, held } = entry;
      const record = readRecord(ids[index] as string, entry);
      const drive = held === 'here' && local?.claim.record.id === record.id ? local : undefined;
      const isOrphan = record.status === 'running' && held !== 'elsewhere' && !drive;
      return {
        status: isOrphan ? 'interrupted' : record.status,
        claim: new Claim(session, record, version),
        drive,
      };
    });
  }

  async latest(session: Session): Promise<Found | undefined> {
    return (await this.find(session, [String((await this.count(session)).count)]))[0];
  }

  /** Takes a run over, and goes on with it. */
  async take(claim: Claim, cause?: StopCause): Promise<Drive> {
    Object.assign(claim.record, { status: 'running', limit: undefined, error: undefined });
    await claim.save({ also: cause === 'cancel' ? [{ key: cancelKey(claim.record.id), value: true }] : [] });
    return this.drive(claim, cause);
  }

  /** For a claim that has just been saved. */
  drive(claim: Claim, cause?: StopCause): Drive {
    const { drives } = this.floor;
    const name = nameOf(claim.session);
    const onEnd = (): void => void (drives.get(name) === drive && drives.delete(name));
    const drive = new Drive(this.setup, claim, { cause, onEnd });
    drives.set(name, drive);
    this.own.add(drive);
    void drive.done.then(() => this.own.delete(drive));
    return drive;
  }

  async close(graceMs: number): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.changes);
    const drives = [...this.own];
    for (const { brake } of drives) brake.stop('close');
    const timer = setTimeout(() => {
      for (const { brake } of drives) brake.halt('close');
    }, graceMs);
    await Promise.all(drives.map(({ done }) => done));
    clearTimeout(timer);
  }
}
