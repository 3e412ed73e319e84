import { memoryTerms, toVersion, type Version, writeMemory } from '../memories/memory-record.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Unmatched } from './items.ts';
import { PAGE, type Placed, resolve, type WireMemory } from './protocol.ts';

async function versionsOf({ records }: Transaction, first: number): Promise<Version[]> {
  return (await records.find('memory', [String(first)])).map(toVersion);
}

async function* versionsAfter({ records }: Transaction, after: number): AsyncGenerator<Version> {
  for await (const record of records.scan('memory', [after + 1, records.count('memory')]))
    yield toVersion(record);
}

export async function memoriesAfter(tx: Transaction, after: number): Promise<WireMemory[]> {
  const page: WireMemory[] = [];
  let chars = 0;
  for await (const { seq, first, text, at } of versionsAfter(tx, after)) {
    chars += text.length;
    if (page.length === PAGE.records || (chars > PAGE.chars && page.length > 0)) break;
    const earlier = first === seq ? [] : await versionsOf(tx, first);
    page.push({ seq, parent: earlier.findLast((version) => version.seq < seq)?.seq ?? 0, text, at });
  }
  return page;
}

/**
 * A version that follows the latest one here revises or removes the memory. If the memory has changed here as well,
 * a revision becomes a memory of its own and a removal is dropped, so that no text is lost.
 */
export async function graftMemories(
  tx: Transaction,
  arrivals: readonly WireMemory[],
  { after, isTaken }: Unmatched,
): Promise<Placed> {
  const { records } = tx;
  const placed: Placed = new Map();
  if (arrivals.length === 0) return placed;
  const free = new Set<Version>();
  for await (const version of versionsAfter(tx, after))
    if (!(await isTaken?.(version.seq))) free.add(version);
  const written: Version[] = [];

  const versionAt = async (seq: number): Promise<Version | undefined> =>
    written.find((version) => version.seq === seq) ??
    (await records.read('memory', seq === 0 ? [] : [seq])).map(toVersion)[0];

  const place = async ({ text, at }: WireMemory, parent: Version | undefined): Promise<number> => {
    const line = parent ? [...(await versionsOf(tx, parent.first)), ...written] : [];
    const next = line.find(({ first, seq }) => first === parent?.first && seq > parent.seq);
    const twin = [...free].find(
      (version) =>
        version.text === text &&
        version.seq > (parent?.seq ?? 0) &&
        (version.seq === next?.seq || (version.at === at && text !== '')),
    );
    if (twin) {
      free.delete(twin);
      return twin.seq;
    }
    const follows = parent?.text && !next;
    if (!follows && text === '') return 0;
    if (follows) records.unindex('memory', parent.seq, memoryTerms(parent) ?? []);
    const version = writeMemory(records, {
      first: follows ? parent.first : records.count('memory') + 1,
      text,
      at,
    });
    written.push(version);
    return version.seq;
  };

  for (const [index, arrival] of arrivals.entries()) {
    const parent = resolve(arrival.parent, placed, records.count('memory'), `memories.${index}.parent`);
    placed.set(arrival.seq, await place(arrival, await versionAt(parent)));
  }
  return placed;
}
