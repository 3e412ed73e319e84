import { checkpointCode } from '../checkpoints/add-checkpoint.ts';
import { sameJson } from '../json/equal.ts';
import { makeId } from '../log/ids.ts';
import type { Entry, Item } from '../log/item.ts';
import type { SessionState } from '../log/state.ts';
import { logChanges } from './changelog.ts';
import type { Transaction } from './transaction.ts';

/** The latest boundary whose summary says nothing about items off the branch, or 0. */
async function boundaryOnBranch(tx: Transaction, fork: number): Promise<number> {
  const { head } = tx.state;
  let boundary = fork === 0 ? undefined : await tx.boundary(tx.state.boundary);
  // A cut at the very head would leave the latest messages out, unless it was made so.
  while (boundary && (boundary.reach > fork || (boundary.through >= head && boundary.head !== head))) {
    boundary = await tx.boundary(boundary.previous);
  }
  if (boundary) return boundary.seq;
  const { preface } = tx.state;
  return preface && (await tx.items.isOnBranch(preface.item, head))
    ? unerasedBoundary(tx, preface.boundary)
    : 0;
}

/** This boundary, or the latest before it whose summary has not been erased, or 0. */
export async function unerasedBoundary(tx: Transaction, seq: number): Promise<number> {
  let boundary = await tx.boundary(seq);
  while (boundary?.erased) boundary = await tx.boundary(boundary.previous);
  return boundary?.seq ?? 0;
}

/** What was signed up to this item, behind a prefix that is now gone, may not be sent again. */
export function voidReasoning(state: SessionState, through = state.counts.item): void {
  state.reasoning = { ...state.reasoning, stale: Math.max(state.reasoning.stale, through) };
}

/** A pin waits on its own branch. If the host sent the message again on the new one, the copy is pinned too. */
async function movePins(tx: Transaction, added: readonly Item[]): Promise<void> {
  const { state, items } = tx;
  const pins: number[][] = [];
  const shelved: (readonly number[])[] = [];
  for (const pin of [...state.pins, ...state.shelvedPins]) {
    const onBranch: number[] = [];
    for (const seq of pin) if (await items.isOnBranch(seq, state.head)) onBranch.push(seq);
    if (onBranch[0] === pin[0]) {
      pins.push(onBranch);
      continue;
    }
    shelved.push(pin);
    if (!state.pins.includes(pin) || state.head === 0) continue;
    const original = await items.get(pin[0] as number);
    const copy = added.find(({ raw }) => sameJson(raw, original?.raw));
    if (copy) pins.push([copy.seq]);
    else
      tx.warn(
        'pin_left_branch',
        `The pinned item #${pin[0]} is not in the history that was given, so it is no longer sent.`,
      );
  }
  state.pins = pins;
  state.shelvedPins = shelved;
}

export function announceBranch(tx: Transaction, elsewhere: boolean): void {
  const { head } = tx.state;
  tx.announcements.push([
    'branch',
    { headId: head === 0 ? undefined : makeId(tx.ref.key, 'item', head), elsewhere },
  ]);
}

/** Logs entries under `base` and moves the head there. Unless `base` was the head, that is a change of branch. */
export async function logEntries(tx: Transaction, entries: readonly Entry[], base: number): Promise<Item[]> {
  const { state } = tx;
  const oldHead = state.head;
  const fork = await tx.items.fork(oldHead, base);
  const added = await tx.items.add(entries, base, tx.now);
  state.head = added.at(-1)?.seq ?? base;
  if (state.head !== oldHead) state.lastBatch = undefined;
  if (base !== oldHead) await changeBranch(tx, { oldHead, fork, added });
  await checkpointCode(tx, added);
  return added;
}

async function changeBranch(
  tx: Transaction,
  { oldHead, fork, added }: { oldHead: number; fork: number; added: readonly Item[] },
): Promise<void> {
  const { state } = tx;
  const { boundary, pins } = state;
  await movePins(tx, added);
  if (fork !== oldHead) {
    state.boundary = await boundaryOnBranch(tx, fork);
    state.recalledFor = undefined;
    announceBranch(tx, false);
  }
  if (state.boundary !== boundary) {
    state.passing = [];
    state.recalls = undefined;
    // What was signed behind the abandoned summary is void without it. What the host has just sent is its own.
    voidReasoning(state, fork === 0 ? (added[0]?.seq ?? state.counts.item + 1) - 1 : state.counts.item);
  }
  await logChanges(tx, { boundary, pins }, 'branch');
}

export async function reset(tx: Transaction): Promise<void> {
  tx.state.preface = undefined;
  await logEntries(tx, [], 0);
  Object.assign(tx.state, { boundary: 0, passing: [], recalls: undefined });
  forgetExchange(tx);
}

/** Drops what was under way between the host and the model. */
export function forgetExchange(tx: Transaction): void {
  Object.assign(tx.state, {
    abandonedPack: tx.state.open.at(-1)?.seq,
    open: [],
    lastBatch: undefined,
    readySummary: undefined,
    adoptedPack: undefined,
    hostTrims: undefined,
  });
  tx.afterCommit.push(() => {
    tx.memory.lastExchange = undefined;
  });
}
