import type { Cut } from '../compaction/boundary.ts';
import type { ChangeCause, ItemChange } from '../events.ts';
import { makeId } from '../log/ids.ts';
import { ascending, seqsIn, splitAt } from '../log/ranges.ts';
import type { SessionState } from '../log/state.ts';
import { once } from '../once.ts';
import { placementOf } from '../packing/layout.ts';
import type { SeqRange } from '../ports/store.ts';
import type { Tier } from '../scoring/score.ts';
import type { Transaction } from './transaction.ts';

/** What decides the tiers. */
export type Tiering = Pick<SessionState, 'boundary' | 'pins'>;

export interface ChangeRecord {
  readonly at: number;
  readonly cause: ChangeCause;
  readonly pins: readonly (readonly [seq: number, pinned: boolean])[];
  readonly moves: readonly (readonly [from: Tier, to: Tier, items: SeqRange[]])[];
}

export function toChanges({ at, cause, pins, moves }: ChangeRecord, key: string): ItemChange[] {
  const about = (seq: number): Pick<ItemChange, 'itemId' | 'at' | 'cause'> => ({
    itemId: makeId(key, 'item', seq),
    at: new Date(at),
    cause,
  });
  const pinChanges = pins.map(([seq, pinned]): ItemChange => ({ ...about(seq), kind: 'pin', pinned }));
  return pinChanges.concat(
    moves.flatMap(([from, to, items]) =>
      seqsIn(items).map((seq): ItemChange => ({ ...about(seq), kind: 'tier', from, to })),
    ),
  );
}

function tiersUnder(cut: Cut | undefined, pins: Tiering['pins']): (seq: number) => Tier {
  const pinned = new Set(pins.flat());
  return (seq: number): Tier => {
    if (pinned.has(seq) || seq > (cut?.through ?? 0)) return 'hot';
    const size = placementOf(cut, seq)?.[2];
    if (size === undefined) return 'cold';
    return size === 'stub' ? 'warm' : 'hot';
  };
}

async function tierMoves(tx: Transaction, before: Tiering): Promise<ChangeRecord['moves']> {
  const { state } = tx;
  const cuts = [await tx.boundary(before.boundary), await tx.boundary(state.boundary)];
  const throughs = cuts.map((cut) => cut?.through ?? 0);
  const [low, high] = [Math.min(...throughs), Math.max(...throughs)];
  const between = (low < high ? await tx.items.branch(state.head, low) : [])
    .filter(([from]) => from <= high)
    .map(([from, to]): SeqRange => [from, Math.min(to, high)]);
  const named = ascending([
    ...cuts.flatMap((cut) => cut?.placed.map(([seq]) => seq) ?? []),
    ...before.pins.flat(),
    ...state.pins.flat(),
  ]);

  const [was, is] = [tiersUnder(cuts[0], before.pins), tiersUnder(cuts[1], state.pins)];
  const moves = new Map<string, [Tier, Tier, [number, number][]]>();
  // All items of a stretch move alike, so a long one costs no more than a short one.
  const stretches = [
    ...named.filter((seq) => seq <= low).map((seq): SeqRange => [seq, seq]),
    ...splitAt(between, named),
  ];
  for (const [first, last] of stretches) {
    const [from, to] = [was(first), is(first)];
    if (from === to) continue;
    const move = moves.get(from + to) ?? [from, to, []];
    const previous = move[2].at(-1);
    if (previous?.[1] === first - 1) previous[1] = last;
    else move[2].push([first, last]);
    moves.set(from + to, move);
  }
  return [...moves.values()];
}

/** Records and announces how the branch's tiers and pins now differ from `before`. */
export async function logChanges(tx: Transaction, before: Tiering, cause: ChangeCause): Promise<void> {
  const [were, are] = [before, tx.state].map(({ pins }) => new Set(pins.map(([seq]) => seq as number))) as [
    Set<number>,
    Set<number>,
  ];
  const pins = ascending([...were, ...are])
    .filter((seq) => were.has(seq) !== are.has(seq))
    .map((seq) => [seq, are.has(seq)] as const);
  const moves = await tierMoves(tx, before);
  if (pins.length + moves.length === 0) return;
  const record: ChangeRecord = { at: tx.now, cause, pins, moves };
  tx.records.add('change', JSON.stringify(record));
  // One compaction can move a whole backlog, which is spelled out only for a listener or a logger.
  const changes = once(() => toChanges(record, tx.ref.key));
  const details = {
    get changes(): ItemChange[] {
      return changes();
    },
  };
  tx.announcements.push(['changes', details]);
}
