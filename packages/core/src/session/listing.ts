import { type Boundary, toCompaction } from '../compaction/boundary.ts';
import type { Compaction } from '../compaction/compaction.ts';
import type { Charge } from '../costs/charge.ts';
import { type ChargeRecord, type Payee, toCharge } from '../costs/charge-codec.ts';
import type { ItemChange } from '../events.ts';
import { clone } from '../json/values.ts';
import type { ContextItem } from '../log/context-item.ts';
import { makeId } from '../log/ids.ts';
import { pagesOf } from '../log/ranges.ts';
import { parseStored, type Stream } from '../log/state.ts';
import { inFormat } from '../log/translate.ts';
import type { ListOptions } from '../options.ts';
import { describePack } from '../packing/describe.ts';
import type { Pack } from '../packing/pack.ts';
import type { StoredPack } from '../packing/stored-pack.ts';
import type { Format } from '../ports/format.ts';
import type { SeqRange } from '../ports/store.ts';
import { type ChangeRecord, toChanges } from './changelog.ts';
import type { Work } from './runtime.ts';
import type { Transaction } from './transaction.ts';

const PAGE = { items: 200, records: 50, packs: 1 };

export type Run = <Result>(work: Work<Result>) => Promise<Result>;

/** Lists what there was at the start, a page a call, so that the session stays usable inside the loop. */
async function* paged<Value>(
  run: Run,
  ranges: Work<SeqRange[]>,
  {
    pageSize,
    after = 0,
    before = Number.POSITIVE_INFINITY,
    newestFirst,
  }: ListOptions & { readonly pageSize: number },
  read: (tx: Transaction, seqs: number[]) => Promise<Value[]>,
): AsyncGenerator<Value> {
  const wanted = (await run(ranges)).map(
    ([from, to]): SeqRange => [Math.max(from, after + 1), Math.min(to, before - 1)],
  );
  if (!newestFirst) {
    for (const page of pagesOf(wanted, pageSize)) yield* await run((tx) => read(tx, page));
    return;
  }
  for (const negated of pagesOf(
    wanted.reverse().map(([from, to]) => [-to, -from]),
    pageSize,
  )) {
    const page = negated.reverse().map((seq) => -seq);
    yield* (await run((tx) => read(tx, page))).reverse();
  }
}

const wholeStream =
  (stream: Stream): Work<SeqRange[]> =>
  async (tx) => [[1, tx.records.count(stream)]];

function listRecords<Stored, Value>(
  run: Run,
  stream: Stream,
  convert: (record: Stored, key: string) => Value[],
): AsyncGenerator<Value> {
  return paged(run, wholeStream(stream), { pageSize: PAGE.records }, async (tx, seqs) =>
    (await tx.records.read(stream, seqs)).flatMap(({ seq, payload }) =>
      convert(parseStored(payload, `${stream} ${seq}`), tx.ref.key),
    ),
  );
}

export function listItems(run: Run, options: ListOptions): AsyncGenerator<ContextItem> {
  return paged(
    run,
    (tx) => tx.items.branch(tx.state.head, options.after),
    { ...options, pageSize: PAGE.items },
    async (tx, seqs) => tx.describe(await tx.items.getAll(seqs, { keep: false })),
  );
}

export function listPacks(run: Run, options: ListOptions): AsyncGenerator<Pack> {
  return paged(
    run,
    wholeStream('pack'),
    { ...options, pageSize: PAGE.packs },
    async ({ packs, ref }, [seq = 0]) => [
      describePack((await packs.get(seq)) as StoredPack, ref.key, makeId(ref.key, 'pack', seq)),
    ],
  );
}

export function listChanges(run: Run): AsyncGenerator<ItemChange> {
  return listRecords<ChangeRecord, ItemChange>(run, 'change', toChanges);
}

export function listCharges(run: Run, options: ListOptions): AsyncGenerator<Charge> {
  return paged(
    run,
    wholeStream('charge'),
    { ...options, pageSize: PAGE.items },
    async ({ records, pieces, ref }, seqs) => {
      const stored = await records.read('charge', seqs);
      const charges = stored.map(({ seq, payload }) => parseStored<ChargeRecord>(payload, `charge ${seq}`));
      const payees = await pieces.getAll<Payee>(charges.map(([payee]) => payee));
      return charges.map((charge, index) => toCharge(charge, payees[index] as Payee, ref.key));
    },
  );
}

export async function listCompactions(run: Run): Promise<Compaction[]> {
  const compactions: Compaction[] = [];
  const stored = listRecords(run, 'boundary', (boundary: Boundary, key) =>
    boundary.aside ? [] : [toCompaction(boundary, key)],
  );
  for await (const compaction of stored) compactions.push(compaction);
  return compactions;
}

export async function history(tx: Transaction, format: Format): Promise<unknown[]> {
  const messages: unknown[] = [];
  for (const page of pagesOf(await tx.items.branch(tx.state.head), PAGE.items)) {
    for (const item of await tx.items.getAll(page, { keep: false })) {
      for (const message of inFormat(item, format).flat()) messages.push(clone(message));
    }
  }
  return messages;
}
