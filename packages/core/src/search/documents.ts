import type { ItemLog } from '../log/item-log.ts';
import { ascending } from '../log/ranges.ts';
import type { Records } from '../log/records.ts';
import { isVisibleTo, memoryDocument, toVersion } from '../memories/memory-record.ts';
import { toChunkDocument } from '../projects/file-records.ts';
import { isSearchable, itemDocument } from './item-document.ts';
import type { Document } from './shelf.ts';

export const INDEXED_STREAMS = ['item', 'memory', 'chunk'] as const;
export type IndexedStream = (typeof INDEXED_STREAMS)[number];

/** In order of `seq`. With `agent`, another agent's memories are left out. */
export async function readDocuments(
  { items, records }: { readonly items: ItemLog; readonly records: Records },
  stream: IndexedStream,
  wanted: readonly number[],
  agent?: string,
): Promise<Document[]> {
  const seqs = ascending(wanted);
  if (stream === 'item')
    return (await items.getAll(seqs, { keep: false })).filter(isSearchable).map(itemDocument);
  const stored = await records.read(stream, seqs);
  if (stream === 'chunk') return stored.map(toChunkDocument);
  return stored
    .map(toVersion)
    .flatMap((version) => (isVisibleTo(agent, version) ? memoryDocument(version, version.seq) : []));
}
