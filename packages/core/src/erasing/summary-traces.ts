import type { Boundary } from '../compaction/boundary.ts';
import { ERASED_TEXT } from '../log/erasure.ts';
import { parseStored } from '../log/state.ts';
import { isReadySummary } from '../session/compacting.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Findings } from './findings.ts';
import { holderOf } from './piece-uses.ts';

/** A summary may put an item in any words, so each one that had the item before it goes as a whole. */
export class SummaryTraces {
  constructor(
    private readonly family: readonly Transaction[],
    private readonly findings: Findings,
  ) {}

  isErased(viewer: Transaction, seq: number): boolean {
    return this.previousOf(viewer, seq) !== undefined;
  }

  /** This boundary, or the latest before it that stays, or 0. */
  lastSound(viewer: Transaction, seq: number): number {
    let sound = seq;
    while (this.isErased(viewer, sound)) sound = this.previousOf(viewer, sound) as number;
    return sound;
  }

  /** For one session after another, ancestors first. */
  async findIn(member: Transaction): Promise<void> {
    const { findings } = this;
    const holder = member.ref.key;
    for await (const { seq, payload } of member.records.scan(
      'boundary',
      findings.unread(member, 'boundary'),
    )) {
      const boundary = parseStored<Boundary>(payload, `boundary ${seq}`);
      if (!boundary.erased && !(await this.isMadeFrom(member, boundary))) continue;
      findings.erasedBoundaries.set(`${holder} ${seq}`, boundary.previous);
      const texts = {
        summary: ERASED_TEXT,
        ledger: undefined,
        shownSummary: undefined,
        shownLedger: undefined,
      };
      findings.rewrites.push({
        holder,
        stream: 'boundary',
        seq,
        payload: JSON.stringify({ ...boundary, ...texts, erased: true }),
      });
    }
    // What a summarizer wrote waits in a piece, which stays after a boundary has taken it over.
    for await (const { seq, payload } of member.records.scan('piece', findings.unread(member, 'piece'))) {
      const ready = parseStored<unknown>(payload, `piece ${seq}`);
      if (
        !isReadySummary(ready) ||
        !(this.isErased(member, ready.base) || (await this.isOnBranch(member, ready.through)))
      )
        continue;
      findings.rewrites.push({
        holder,
        stream: 'piece',
        seq,
        payload: JSON.stringify({ ...ready, text: ERASED_TEXT }),
      });
    }
  }

  private previousOf(viewer: Transaction, seq: number): number | undefined {
    return this.findings.erasedBoundaries.get(`${holderOf(viewer, 'boundary', seq)} ${seq}`);
  }

  /** Whether a doomed item is on the branch that ends at `head`. */
  private async isOnBranch(viewer: Transaction, head: number): Promise<boolean> {
    for (const { item } of this.findings.seenBy(viewer))
      if (await viewer.items.isOnBranch(item.seq, head)) return true;
    return false;
  }

  /** Where the session that it came from is gone, any item that an ancestor had by then may be in it. */
  private async isCarriedFrom({ state: { ancestors = [] } }: Transaction): Promise<boolean> {
    const { key, task } = ancestors.findLast((ancestor) => ancestor.task) ?? {};
    const source = this.family.find(({ ref }) => ref.key === key);
    if (
      task &&
      source &&
      source.state.counts.item >= task.head &&
      source.state.counts.boundary >= task.boundary
    ) {
      return this.isErased(source, task.boundary) || this.isOnBranch(source, task.head);
    }
    return this.findings.doomed.some(({ holder, item }) =>
      ancestors.some((ancestor) => ancestor.key === holder && item.seq <= ancestor.items),
    );
  }

  private async isMadeFrom(member: Transaction, boundary: Boundary): Promise<boolean> {
    if (this.isErased(member, boundary.previous)) return true;
    if (boundary.trigger === 'task' && (await this.isCarriedFrom(member))) return true;
    return this.isOnBranch(member, boundary.reach);
  }
}
