import { type JournalWrite, type Session, TierlineError } from '@tierline/core';
import { type RunRecord, runKey } from './run-record.ts';

/** A run's record, with the right to change it. Once another process has written it, every save throws `conflict`. */
export class Claim {
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    readonly session: Session,
    readonly record: RunRecord,
    private version: number,
  ) {}

  asWrite(): JournalWrite {
    return { key: runKey(this.record.id), value: this.record, ifVersion: this.version };
  }

  /** Throws `conflict` if another process has taken the run over, as it does from one that was frozen. */
  async confirm(): Promise<void> {
    await this.saving;
    const { id } = this.record;
    if ((await this.session.journal.get(runKey(id)))?.version === this.version) return;
    throw new TierlineError('conflict', `Another process has taken over run ${id}.`, {
      fix: 'Follow it with getRun.',
    });
  }

  /** Saves run in order, each with the record as it then stands. */
  save({
    release = false,
    also = [],
  }: {
    release?: boolean;
    also?: readonly JournalWrite[];
  } = {}): Promise<void> {
    const { session, record } = this;
    const write = async (): Promise<void> => {
      const hold = record.status === 'running' && !release;
      [this.version] = (await session.journal.write([{ ...this.asWrite(), hold }, ...also])) as [number];
    };
    const saved = this.saving.then(write);
    this.saving = Promise.allSettled([saved]);
    return saved;
  }
}
