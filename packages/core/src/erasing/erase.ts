import { familyOf } from '../forks/family.ts';
import { sameJson } from '../json/equal.ts';
import { type Erasure, erasedEntry } from '../log/erasure.ts';
import { makeId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { encodeItem, tagOf } from '../log/item-codec.ts';
import { itemTerms } from '../search/item-document.ts';
import { logChanges } from '../session/changelog.ts';
import { voidReasoning } from '../session/head.ts';
import { itemSeq } from '../session/pins.ts';
import { isReserved } from '../session/reserved.ts';
import type { Transaction } from '../session/transaction.ts';
import { type Doomed, findDoomed, sees } from './doomed-items.ts';
import { tracePacks } from './pack-traces.ts';
import { holderOf, PieceUses } from './piece-uses.ts';
import { SummaryTraces } from './summary-traces.ts';

export interface Erased {
  /** The item, its copies on other branches and in forks, and the results of Tierline's tools that quoted it. */
  readonly itemIds: readonly string[];
}

function replaceItems(member: Transaction, doomed: readonly Doomed[]): void {
  const { records } = member;
  for (const { holder, item, left } of doomed.filter((held) => sees(member, held))) {
    records.countIndexed('item', itemTerms(item) ?? [], -1);
    if (holder === member)
      records.replace('item', item.seq, encodeItem({ ...item, ...left }, 0), tagOf(item));
    // A fork may have its own vectors for an item that it inherits.
    else records.remove('item', item.seq);
  }
}

/** The next request compacts again from the last summary that stays. */
async function moveOn(member: Transaction, seqs: readonly number[], summaries: SummaryTraces): Promise<void> {
  const { state } = member;
  const { boundary, pins } = state;
  const isSound = ([seq]: readonly number[]): boolean => !seqs.includes(seq as number);
  state.boundary = summaries.lastSound(member, boundary);
  state.readySummary = undefined;
  state.lease = undefined;
  if (seqs.length === 0 && state.boundary === boundary) return;
  Object.assign(state, {
    pins: pins.filter(isSound),
    shelvedPins: state.shelvedPins.filter(isSound),
    recalls: undefined,
    recalledFor: undefined,
    open: state.open.map(({ draft: _, ...pack }) => pack),
  });
  voidReasoning(state);
  if (!isReserved(member.handle.agent)) await logChanges(member, { boundary, pins }, 'erase');
}

/** One commit changes the whole family. It reads all of their items, packs and pieces to find what to change. */
export async function erase(tx: Transaction, id: unknown): Promise<Erased> {
  const seq = itemSeq(tx, id);
  const item = (await tx.items.get(seq)) as Item;
  if (item.erased && sameJson(item.message, erasedEntry(item).message))
    return { itemIds: [makeId(tx.ref.key, 'item', seq)] };

  const family = await familyOf(tx);
  const holder = family.find(({ ref }) => ref.key === holderOf(tx, 'item', seq)) as Transaction;
  const uses = new PieceUses();
  const doomed = await findDoomed(family, { holder, item }, uses);
  const summaries = new SummaryTraces(doomed);
  const erasuresOf = (member: Transaction): Erasure[] => [
    ...(member.state.erased ?? []),
    ...doomed.map(
      (held): Erasure => [
        held.left.erased ?? [],
        sees(member, held) ? held.item.seq : 0,
        member.state.counts.pack,
      ],
    ),
  ];
  for (const member of family) {
    await summaries.eraseIn(member);
    const isErasedBoundary = (boundary: number): boolean => summaries.isErased(member, boundary);
    await tracePacks(member, { erasures: erasuresOf(member), doomed, isErasedBoundary, uses });
  }

  for (const member of family) {
    await uses.blankIn(member);
    replaceItems(member, doomed);
    await moveOn(
      member,
      doomed.filter((held) => sees(member, held)).map((held) => held.item.seq),
      summaries,
    );
    member.state.erased = erasuresOf(member);
    if (member === tx) continue;
    member.isUpkeep = true;
    tx.enlisted.add(member);
  }
  const erased = {
    itemIds: doomed.map((held) => makeId((sees(tx, held) ? tx : held.holder).ref.key, 'item', held.item.seq)),
  };
  tx.announcements.push(['erased', erased]);
  // This process's copies go at once, and other processes' at their next call.
  tx.afterCommit.push(() => tx.memory.cachesAfter(tx.state.erased?.length ?? 0));
  return erased;
}
