import type { Tierline } from '../api.ts';
import { TierlineError } from '../errors.ts';
import { notFound, parseId } from '../log/ids.ts';
import type { Item } from '../log/item.ts';
import { callStore } from '../log/records.ts';
import { checkOptions } from '../option-checks.ts';
import type { LookupOptions } from '../options.ts';
import { describePack } from '../packing/describe.ts';
import { diffPacks, explainExcerpt, explainItem, explainSummary } from '../packing/explain.ts';
import type { Explanation } from '../packing/pack.ts';
import { replayRequest, type StoredPack } from '../packing/stored-pack.ts';
import type { Frame } from '../ports/format.ts';
import { itemSeq } from './pins.ts';
import { packSeq } from './record.ts';
import { isReserved } from './reserved.ts';
import type { Runtime } from './runtime.ts';
import { handleOf, type Transaction } from './transaction.ts';

type FoundPack = StoredPack & { readonly key: string };

async function withPack<Result>(
  runtime: Runtime,
  packId: string,
  options: LookupOptions,
  use: (pack: FoundPack, tx: Transaction) => Result | Promise<Result>,
): Promise<Result> {
  checkOptions('lookup', options);
  runtime.checkOpen();
  const key = parseId(packId, 'pack')?.key;
  // `{ owner: user?.id }` must not open every owner's packs.
  const owner = 'owner' in options ? (options.owner ?? '') : undefined;
  const row =
    key && (await callStore(() => runtime.store.getSession(owner === undefined ? { key } : { key, owner })));
  if (!row || isReserved(row.agent)) throw notFound('pack', packId, 'in this store');
  return runtime.run(handleOf(row), async (tx) => {
    const pack = (await tx.packs.get(packSeq(tx, packId))) as StoredPack;
    return use({ ...pack, key: row.key }, tx);
  });
}

async function explain(pack: FoundPack, tx: Transaction, itemId: string): Promise<Explanation> {
  const summary = parseId(itemId, 'summary');
  if (summary?.key === pack.key && summary.seq <= tx.state.counts.boundary)
    return explainSummary(pack, pack.key, summary.seq);
  const isExcerpt = pack.lines.some(({ recall }) =>
    recall?.hits.some(({ item, excerpt }) => !item && excerpt.id === itemId),
  );
  if (isExcerpt || parseId(itemId, 'chunk') || parseId(itemId, 'memory'))
    return explainExcerpt(pack, pack.key, itemId);
  const item = (await tx.items.get(itemSeq(tx, itemId))) as Item;
  return explainItem(pack, pack.key, item, await tx.items.isOnBranch(item.seq, pack.head?.seq ?? 0));
}

function replay(pack: StoredPack, packId: string): Frame {
  if (!pack.lines.some(({ isErased }) => isErased)) return replayRequest(pack);
  throw new TierlineError(
    'erased',
    `The request ${packId} held an item that has been erased, so it cannot be replayed.`,
    {
      fix: 'tierline.pack() still tells what else it held.',
      facts: { packId },
    },
  );
}

/** The calls that find a pack by its id alone. */
export function packLookups(runtime: Runtime): Pick<Tierline, 'pack' | 'replay' | 'explain' | 'diff'> {
  return {
    pack: (packId, lookup = {}) =>
      withPack(runtime, packId, lookup, (pack) => describePack(pack, pack.key, packId)),
    replay: <Request>(packId: string, lookup: LookupOptions = {}) =>
      withPack(runtime, packId, lookup, (pack) => replay(pack, packId) as Request),
    explain: (packId, itemId, lookup = {}) =>
      withPack(runtime, packId, lookup, (pack, tx) => explain(pack, tx, itemId)),

    async diff(beforePackId, afterPackId, lookup = {}) {
      const before = await withPack(runtime, beforePackId, lookup, (pack) => pack);
      return withPack(runtime, afterPackId, lookup, (after) => diffPacks(before, after));
    },
  };
}
