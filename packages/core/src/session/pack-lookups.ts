import type { Tierline } from '../api.ts';
import { TierlineError } from '../errors.ts';
import { notFound, parseId } from '../log/ids.ts';
import { callStore } from '../log/records.ts';
import { checkOptions } from '../option-checks.ts';
import type { LookupOptions } from '../options.ts';
import { describePack } from '../packing/describe.ts';
import { diffPacks } from '../packing/explain.ts';
import { replayRequest, type StoredPack } from '../packing/stored-pack.ts';
import type { Frame } from '../ports/format.ts';
import { explainIn } from './explain-in.ts';
import { handleOf } from './handle.ts';
import { packSeq } from './record.ts';
import { isReserved } from './reserved.ts';
import type { Runtime } from './runtime.ts';
import type { Transaction } from './transaction.ts';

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
      withPack(runtime, packId, lookup, (pack, tx) => explainIn(tx, pack, itemId)),

    async diff(beforePackId, afterPackId, lookup = {}) {
      const before = await withPack(runtime, beforePackId, lookup, (pack) => pack);
      return withPack(runtime, afterPackId, lookup, (after) => diffPacks(before, after));
    },
  };
}
