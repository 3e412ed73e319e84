import type { NumberMap } from './number-map.ts';
import type { WireErasure } from './protocol.ts';

/** The records that the other side is not known to have, with their parents as references. */
export async function unknownOf<Sent extends { seq: number; parent: number }>(
  records: readonly Sent[],
  map: NumberMap,
): Promise<Sent[]> {
  const unknown: Sent[] = [];
  for (const record of records) {
    if (!(await map.has(record.seq))) unknown.push({ ...record, parent: await map.reference(record.parent) });
  }
  return unknown;
}

/**
 * The erasures whose items the other side is known to have, in its numbers, and how many lead the list. The others
 * wait: their items travel as placeholders, and may turn out to be there already with their content.
 */
export async function knownErasures(
  erasures: readonly WireErasure[],
  map: NumberMap,
): Promise<{ known: WireErasure[]; leading: number }> {
  const known: WireErasure[] = [];
  let leading = 0;
  for (const [index, erasure] of erasures.entries()) {
    const seq = await map.get(erasure.seq);
    if (seq === undefined) continue;
    known.push({ ...erasure, seq });
    if (leading === index) leading++;
  }
  return { known, leading };
}
