import type { Entry, Item } from '../log/item.ts';
import type { Stream } from '../log/state.ts';
import type { SeqRange } from '../ports/store.ts';
import type { Transaction } from '../session/transaction.ts';
import { holderOf, PieceUses } from './piece-uses.ts';

/** An item as it is, and the key of the session that stores it. */
export interface HeldItem {
  readonly holder: string;
  readonly item: Item;
}

export interface Doomed extends HeldItem {
  /** What takes its place. */
  readonly left: Entry;
}

export interface Rewrite {
  readonly holder: string;
  readonly stream: Stream;
  readonly seq: number;
  readonly payload: string;
}

export function sees(viewer: Transaction, { holder, item }: HeldItem): boolean {
  return item.seq <= viewer.state.counts.item && holderOf(viewer, 'item', item.seq) === holder;
}

/**
 * What one erasure has found to change so far. It outlasts an attempt that lost to another writer, so that the next
 * reads only what is new: a long search would otherwise never finish beside a busy session.
 */
export class Findings {
  readonly doomed: Doomed[] = [];
  readonly rewrites: Rewrite[] = [];
  readonly uses = new PieceUses();
  /** By holder and `seq` of an erased boundary: the one before it. */
  readonly erasedBoundaries = new Map<string, number>();
  /** By key: what each session's records were like. */
  private readonly editions = new Map<string, string>();
  private readonly read = new Map<string, number>();

  /** False after another erasure, or a deletion, among them. */
  holdsFor(family: readonly Transaction[]): boolean {
    const editions = new Map(
      family.map(({ ref, edition, handle }) => [ref.key, `${edition} ${handle.agent}`]),
    );
    const holds = [...this.editions].every(([key, edition]) => editions.get(key) === edition);
    for (const [key, edition] of editions) this.editions.set(key, edition);
    return holds;
  }

  /** A session's own records that have not been read yet. They count as read from now on. */
  unread({ records, ref }: Transaction, stream: Stream): SeqRange {
    const { from = 1, to = 0 } = records.segments(stream).at(-1) ?? {};
    const last = this.read.get(`${ref.key} ${stream}`) ?? 0;
    this.read.set(`${ref.key} ${stream}`, to);
    return [Math.max(from, last + 1), to];
  }

  seenBy(viewer: Transaction): Doomed[] {
    return this.doomed.filter((held) => sees(viewer, held));
  }
}
