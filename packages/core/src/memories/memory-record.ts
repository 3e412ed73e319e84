import type { Records } from '../log/records.ts';
import { parseStored } from '../log/state.ts';
import { indexTerms } from '../search/analysis/index-terms.ts';
import type { Document } from '../search/shelf.ts';

/** One version of a memory. All its versions are tagged with `first`. */
export interface MemoryRecord {
  /** The `seq` of its first version. */
  readonly first: number;
  /** Empty once it is removed. */
  readonly text: string;
  readonly at: number;
  /** For a project's memory that one agent wrote, and no other sees. */
  readonly agent?: string | undefined;
}

export type Version = MemoryRecord & { readonly seq: number };

export function toVersion({ seq, payload }: { seq: number; payload: string }): Version {
  return { ...parseStored<MemoryRecord>(payload, `memory ${seq}`), seq };
}

export function memoryDocument({ text, at }: MemoryRecord, seq: number): Document {
  return { seq, kind: 'memory', text, createdAt: at };
}

/** The latest version of the memory that has a version with this `seq`. Undefined when it is removed. */
export async function currentMemory(records: Records, seq: number): Promise<Version | undefined> {
  const [any] = seq <= records.count('memory') ? (await records.read('memory', [seq])).map(toVersion) : [];
  const latest = any && (await records.find('memory', [String(any.first)])).map(toVersion).at(-1);
  return latest?.text ? latest : undefined;
}

/** The latest version of each memory that is not removed, oldest first. */
export async function currentMemories(records: Records): Promise<Version[]> {
  const latest = new Map<number, Version>();
  for await (const record of records.scan('memory')) {
    const version = toVersion(record);
    latest.set(version.first, version);
  }
  return [...latest.values()].filter(({ text }) => text !== '');
}

/** Undefined for the version that removes a memory. */
export function memoryTerms(record: MemoryRecord): string[][] | undefined {
  return record.text === '' ? undefined : indexTerms(memoryDocument(record, 0));
}

export function writeMemory(records: Records, record: MemoryRecord): Version {
  return {
    ...record,
    seq: records.add('memory', JSON.stringify(record), String(record.first), memoryTerms(record)),
  };
}

/** Without `agent`, every memory is. */
export function isVisibleTo(agent: string | undefined, memory: MemoryRecord): boolean {
  return agent === undefined || (memory.agent ?? agent) === agent;
}
