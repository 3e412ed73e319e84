import { TierlineError } from '../errors.ts';
import { makeId } from '../log/ids.ts';
import type { OpenPack, SessionState } from '../log/state.ts';
import type { StoredPack } from '../packing/stored-pack.ts';
import type { Transaction } from './transaction.ts';

const MAX_OPEN_PACKS = 16;
/** Other words for the same turn come this fast from a program that asks twice, and slower from a person's edit. */
const RIVALRY_MS = 2000;

/**
 * A request that retries or continues an earlier one takes its place. Rivals for the same reply stay open:
 * the same turn put to another model, or at once with other words.
 */
export async function openPack(
  { state, items, now }: Transaction,
  { seq, head, setup }: StoredPack,
): Promise<void> {
  const opened: OpenPack = { seq, head: head?.seq ?? 0, turn: head?.turn ?? 0, at: now, model: setup.model };
  const rivals: OpenPack[] = [];
  for (const other of state.open) {
    if (other.turn !== opened.turn) continue;
    const isRival =
      other.head === opened.head
        ? other.model !== opened.model
        : now - other.at < RIVALRY_MS && !(await items.isOnBranch(other.head, opened.head));
    if (isRival) rivals.push(other);
  }
  state.abandonedPack = undefined;
  state.open = [...rivals, opened].slice(-MAX_OPEN_PACKS);
}

/** A reply names its model in full, where a request may use an alias. */
function byModel(open: SessionState['open'], model: string | undefined): OpenPack[] {
  const named = open.filter(
    (pack) => pack.model !== undefined && model?.startsWith(pack.model.replace(/-latest$/, '')),
  );
  const longest = Math.max(...named.map((pack) => pack.model?.length ?? 0));
  return named.filter((pack) => pack.model?.length === longest);
}

/** The pack that a reply answers when the host names none, or 0 when none is open. Throws `ambiguous_pack`. */
export function onlyOpenPack({ state: { open }, ref }: Transaction, model: string | undefined): number {
  const candidates = open.length > 1 ? byModel(open, model) : open;
  if (open.length <= 1 || candidates.length === 1) return candidates[0]?.seq ?? 0;
  throw new TierlineError(
    'ambiguous_pack',
    `${open.length} requests await a reply, and this one could answer any.`,
    {
      fix: 'Pass the pack that prepare gave: session.record(format, reply, { pack }).',
      facts: { packIds: open.map(({ seq }) => makeId(ref.key, 'pack', seq)) },
    },
  );
}
