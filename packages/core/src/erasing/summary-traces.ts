import type { Boundary } from '../compaction/boundary.ts';
import { isObject } from '../json/values.ts';
import { ERASED_TEXT } from '../log/erasure.ts';
import { parseStored } from '../log/state.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Doomed, sees } from './doomed-items.ts';
import { holderOf, ownRange } from './piece-uses.ts';

/** A summary may put an item in any words, so each one that had the item before it goes as a whole. */
export class SummaryTraces {
  /** By holder and `seq`: the boundary before it. */
  private readonly erased = new Map<string, number>();

  constructor(private readonly doomed: readonly Doomed[]) {}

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
  async eraseIn(holder: Transaction): Promise<void> {
    const seqs = this.doomed.filter((held) => sees(holder, held)).map(({ item }) => item.seq);
    for await (const { seq, payload } of holder.records.scan('boundary', ownRange(holder, 'boundary'))) {
      const boundary = parseStored<Boundary>(payload, `boundary ${seq}`);
      if (!boundary.erased && !(await this.isMadeFrom(holder, boundary, seqs))) continue;
      this.erased.set(`${holder.ref.key} ${seq}`, boundary.previous);
      const texts = {
        summary: ERASED_TEXT,
        ledger: undefined,
        shownSummary: undefined,
        shownLedger: undefined,
      };
      holder.records.replace('boundary', seq, JSON.stringify({ ...boundary, ...texts, erased: true }));
    }
    await this.eraseModelTexts(holder, seqs);
  }

  private previousOf(viewer: Transaction, seq: number): number | undefined {
    return this.erased.get(`${holderOf(viewer, 'boundary', seq)} ${seq}`);
  }

  private isFromAncestor({ state }: Transaction): boolean {
    return this.doomed.some(({ holder, item }) =>
      state.ancestors?.some(({ key, items }) => key === holder.ref.key && item.seq <= items),
    );
  }

  private async isMadeFrom(
    holder: Transaction,
    boundary: Boundary,
    seqs: readonly number[],
  ): Promise<boolean> {
    if (this.isErased(holder, boundary.previous)) return true;
    if (boundary.trigger === 'task' && this.isFromAncestor(holder)) return true;
    for (const seq of seqs) if (await holder.items.isOnBranch(seq, boundary.reach)) return true;
    return false;
  }

  /** What a summarizer wrote waits in a piece, which stays after a boundary has taken it over. */
  private async eraseModelTexts(holder: Transaction, seqs: readonly number[]): Promise<void> {
    for await (const { seq, payload } of holder.records.scan('piece', ownRange(holder, 'piece'))) {
      const ready = payload.startsWith('{"base":')
        ? parseStored<unknown>(payload, `piece ${seq}`)
        : undefined;
      if (!isObject(ready) || typeof ready.text !== 'string' || typeof ready.through !== 'number') continue;
      const { base, through } = ready;
      if (!this.isErased(holder, Number(base)) && !seqs.some((item) => item <= through)) continue;
      holder.records.replace('piece', seq, JSON.stringify({ ...ready, text: ERASED_TEXT }));
    }
  }
}
