import type { Stream } from '../log/state.ts';
import type { Transaction } from '../session/transaction.ts';

/** The key of the session that stores a record which `viewer` sees. */
export function holderOf(viewer: Transaction, stream: Stream, seq: number): string | undefined {
  return viewer.records.segments(stream).find(({ to }) => seq <= to)?.key;
}

/** Gives what is left of a piece. */
export type Blanking = (value: never) => unknown;

/**
 * A piece may spell out text of the items that it serves. One that also serves something which stays holds nothing
 * but what that has, so only those that serve erased things alone are blanked.
 */
export class PieceUses {
  private readonly byHolder = new Map<string, Map<number, Blanking | undefined>>();

  note(viewer: Transaction, piece: number, isErased: boolean, blank: Blanking = () => null): void {
    if (piece === 0) return;
    const key = holderOf(viewer, 'piece', piece) as string;
    const pieces = this.byHolder.get(key) ?? new Map<number, Blanking | undefined>();
    this.byHolder.set(key, pieces);
    if (!isErased || !pieces.has(piece)) pieces.set(piece, isErased ? blank : undefined);
  }

  async blankIn(holder: Transaction): Promise<void> {
    for (const [piece, blank] of this.byHolder.get(holder.ref.key) ?? []) {
      if (blank)
        holder.records.replace('piece', piece, JSON.stringify(blank(await holder.pieces.get<never>(piece))));
    }
  }
}
