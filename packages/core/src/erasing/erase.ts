import { familyOf, relativesOf } from '../forks/family.ts';
import { toStoredEntry } from '../journal/journal-record.ts';
import type { Erasure } from '../log/erasure.ts';
import { makeId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { encodeItem, tagOf } from '../log/item-codec.ts';
import { itemTerms } from '../search/item-document.ts';
import { logChanges } from '../session/changelog.ts';
import { voidReasoning } from '../session/head.ts';
import { itemSeq } from '../session/pins.ts';
import { isReserved } from '../session/reserved.ts';
import type { Transaction } from '../session/transaction.ts';
import { findDoomed } from './doomed-items.ts';
import { Findings, sees } from './findings.ts';
import { tracePacks } from './pack-traces.ts';
import { holderOf } from './piece-uses.ts';
import { SummaryTraces } from './summary-traces.ts';

export interface Erased {
  /** The item, its copies on other branches and in forks, and the results of Tierline's tools that quoted it. None when all were erased before. */
  readonly itemIds: readonly string[];
}

async function rewrite(member: Transaction, findings: Findings): Promise<void> {
  const { records, ref } = member;
  await findings.uses.blankIn(member);
  const doomed = new Set(findings.seenBy(member).map(({ item }) => item.seq));
  for (const { seq, item } of (await records.existing('journal')).map(toStoredEntry))
    if (item !== undefined && doomed.has(item)) records.remove('journal', seq);
  for (const { holder, stream, seq, payload } of findings.rewrites)
    if (holder === ref.key) records.replace(stream, seq, payload);
  for (const { holder, item, left } of findings.seenBy(member)) {
    records.countIndexed('item', itemTerms(item) ?? [], -1);
    if (holder === ref.key)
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

function erasuresOf(member: Transaction, { doomed }: Findings): Erasure[] {
  const { erased = [], counts } = member.state;
  return [
    ...erased,
    ...doomed.map(
      (held): Erasure => [held.left.erased ?? [], sees(member, held) ? held.item.seq : 0, counts.pack],
    ),
  ];
}

/** One erasure, over all its attempts. */
export class Erasing {
  /** The keys of the sessions that it changed, with what each has had erased. */
  readonly changed = new Map<string, readonly Erasure[]>();
  private findings = new Findings();
  private relatives: readonly string[] | undefined;

  constructor(private readonly id: unknown) {}

  /** One commit changes the whole family. It reads all of their items, packs and pieces to find what to change. */
  async attempt(tx: Transaction): Promise<Erased> {
    const seq = itemSeq(tx, this.id);
    const target = { holder: holderOf(tx, 'item', seq) as string, item: (await tx.items.get(seq)) as Item };
    this.relatives ??= await relativesOf(tx);
    const family = await familyOf(tx, this.relatives);
    if (!this.findings.holdsFor(family)) {
      this.findings = new Findings();
      this.findings.holdsFor(family);
    }
    const { findings } = this;
    await findDoomed(family, target, findings);
    if (findings.doomed.length === 0) return { itemIds: [] };

    const summaries = new SummaryTraces(family, findings);
    for (const member of family) {
      await summaries.findIn(member);
      const isErasedBoundary = (boundary: number): boolean => summaries.isErased(member, boundary);
      await tracePacks(member, { erasures: erasuresOf(member, findings), isErasedBoundary, findings });
    }
    for (const member of family) {
      await rewrite(member, findings);
      await moveOn(
        member,
        findings.seenBy(member).map(({ item }) => item.seq),
        summaries,
      );
      member.state.erased = erasuresOf(member, findings);
      this.changed.set(member.ref.key, member.state.erased);
      if (member === tx) continue;
      member.isUpkeep = true;
      tx.enlisted.add(member);
    }
    const erased = {
      itemIds: findings.doomed.map((held) =>
        makeId(sees(tx, held) ? tx.ref.key : held.holder, 'item', held.item.seq),
      ),
    };
    tx.announcements.push(['erased', erased]);
    return erased;
  }
}
