import { hash } from '../json/hash.ts';
import { makeId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { logEntries } from '../session/head.ts';
import { pin, unpin } from '../session/pins.ts';
import type { Runtime } from '../session/runtime.ts';
import { sharedSetting } from '../session/settings.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Changes, Fingerprints, Stamped } from './protocol.ts';
import { SHARED_SETTINGS, type SharedSetting } from './shared-settings.ts';

// Three-way merges of what a session points to. The device runs them on a pull and the remote on a push, and a tie
// goes to the remote in both, so that they agree.

export type Side = 'device' | 'remote';

export function settingsOf(tx: Transaction): Stamped {
  const entries = SHARED_SETTINGS.map((field) => [
    field,
    [sharedSetting(tx, field), tx.state.setAt?.[field] ?? 0],
  ]);
  return Object.fromEntries(entries) as Stamped;
}

/** A base is kept as a fingerprint, since the notes of a sync outlive a deleted session. Unset has none. */
export function fingerprint(setting: Stamped[SharedSetting]): string | undefined {
  return setting[0] === null && setting[1] === 0 ? undefined : hash(JSON.stringify(setting));
}

export function changedSettings(settings: Stamped, bases: Fingerprints): Changes['settings'] {
  const changed = SHARED_SETTINGS.filter((field) => fingerprint(settings[field]) !== bases[field]);
  return Object.fromEntries(changed.map((field) => [field, settings[field]]));
}

const isLater = (theirs: number, ours: number, side: Side): boolean =>
  theirs > ours || (theirs === ours && side === 'device');

/** Takes the other side's changes, and gives those that lost to a later one here. */
export async function mergeSettings(
  tx: Transaction,
  runtime: Runtime,
  { settings, bases }: Pick<Changes, 'settings' | 'bases'>,
  side: Side,
): Promise<SharedSetting[]> {
  const refused: SharedSetting[] = [];
  const own = settingsOf(tx);
  for (const field of SHARED_SETTINGS) {
    const [theirs, ours] = [settings[field], own[field]];
    if (!theirs || fingerprint(theirs) === fingerprint(ours)) continue;
    const [value, at] = theirs;
    if (fingerprint(ours) !== bases[field] && !isLater(at, ours[1], side)) {
      refused.push(field);
      continue;
    }
    if (field === 'project') await runtime.configure(tx, { project: String(value ?? '') });
    else Object.assign(tx.state, { [field]: value ?? undefined });
    tx.state.setAt = { ...tx.state.setAt, [field]: at };
  }
  return refused;
}

/**
 * The other side has moved its head from one of `from`. If this side has moved too, the head that continues the
 * other wins, or else the newer item; then the heads have diverged, and it gives the one that lost.
 */
export async function mergeHead(
  tx: Transaction,
  { to, from }: NonNullable<Changes['head']>,
  side: Side,
): Promise<number | undefined> {
  const { items } = tx;
  const { head } = tx.state;
  const fork = await items.fork(head, to);
  if (to === head || (fork === to && !from.includes(head))) return undefined;
  const diverged = fork !== head && !from.includes(head);
  if (diverged) {
    const [theirs, ours] = (await items.getAll([to, head])) as [Item, Item];
    if (!isLater(theirs.createdAt, ours.createdAt, side)) return to;
  }
  await logEntries(tx, [], to);
  return diverged ? head : undefined;
}

/** On whatever branch. */
export function pinsOf({ state }: Transaction): number[] {
  return [...new Set([...state.pins, ...state.shelvedPins].map(([seq]) => seq as number))];
}

export async function mergePins(tx: Transaction, changes: Pick<Changes, 'pin' | 'unpin'>): Promise<void> {
  const { state, ref } = tx;
  const pinned = new Set([0, ...pinsOf(tx)]);
  for (const seq of changes.unpin) if (pinned.delete(seq)) await unpin(tx, makeId(ref.key, 'item', seq));
  for (const seq of new Set(changes.pin)) {
    if (pinned.has(seq)) continue;
    if (await tx.items.isOnBranch(seq, state.head)) await pin(tx, makeId(ref.key, 'item', seq));
    else state.shelvedPins = [...state.shelvedPins, [seq]];
  }
}

/** Taking messages or memories is a use of the session, and the rest of a sync is not. */
export function finishMerge(tx: Transaction, createdAt: number): void {
  const { state, records } = tx;
  state.createdAt = Math.min(state.createdAt ?? createdAt, createdAt);
  tx.isRelay = true;
  tx.isUpkeep = !records.hasGrown('item') && !records.hasGrown('memory');
}
