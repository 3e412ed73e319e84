import { type Journal, type JournalWrite, TierlineError } from '@tierline/core';
import { type ArtifactRecord, type Draft, toArtifact } from './artifact-record.ts';
import type { Artifact, ArtifactListOptions, ArtifactPage } from './artifact-types.ts';
import { encode, hashOf } from './bytes.ts';
import { checkLength, checkRecord } from './check-record.ts';

const BATCH = 500;
const ALL = 'artifacts/all';
const recordKey = (id: string): string => `artifacts/record/${id}`;
const onceKey = async (key: string): Promise<string> => `artifacts/key/${await hashOf(encode(key))}`;

// The journal cannot list keys, so a list is its length under one key and each id under a numbered one.
const listKey = (by: 'name' | 'session' | 'run', value: string): string => `artifacts/${by}/${value}`;
const slotKey = (list: string, position: number): string => `artifacts/slot/${position}/${list}`;

/** A project's artifacts as its journal holds them. */
export class Records {
  constructor(private readonly journal: Journal) {}

  async get(id: string): Promise<ArtifactRecord> {
    return (await this.entry(id)).value;
  }

  async withKey(key: string | undefined): Promise<ArtifactRecord | undefined> {
    const found = key === undefined ? undefined : await this.journal.get<string>(await onceKey(key));
    return found && this.get(found.value);
  }

  async add(draft: Draft, blobs: readonly JournalWrite[], key: string | undefined): Promise<ArtifactRecord> {
    const { name, provenance } = draft;
    const lists = [ALL, listKey('name', name)];
    if (provenance) lists.push(listKey('session', provenance.sessionId), listKey('run', provenance.runId));
    const once = key === undefined ? [] : [await onceKey(key)];
    for (;;) {
      const entries = await this.journal.getAll([...lists, ...once]);
      const earlier = entries[lists.length];
      if (earlier) return this.get(String(earlier.value));
      const next = (index: number): number => checkLength(entries[index]?.value) + 1;
      const id = `art_${next(0)}`;
      const record: ArtifactRecord = { ...draft, id, version: next(1), status: 'proposed', at: Date.now() };
      const appends = lists.flatMap((list, index) => [
        { key: list, value: next(index), ifVersion: entries[index]?.version ?? 0 },
        { key: slotKey(list, next(index)), value: id },
      ]);
      const marks = once.map((key) => ({ key, value: id }));
      if (await this.tryWrite([...appends, ...marks, { key: recordKey(id), value: record }, ...blobs]))
        return record;
    }
  }

  /** `change` is called again if another writer came between. */
  async update(
    id: string,
    change: (record: ArtifactRecord) => Partial<ArtifactRecord>,
    blobs: readonly JournalWrite[] = [],
  ): Promise<ArtifactRecord> {
    for (;;) {
      const { key, value, version } = await this.entry(id);
      const record = { ...value, ...change(value) };
      if (await this.tryWrite([{ key, value: record, ifVersion: version }, ...blobs])) return record;
    }
  }

  async latest(name: string): Promise<ArtifactRecord | undefined> {
    const list = listKey('name', name);
    return (await this.slice(list, await this.lengthOf(list), 1))[0];
  }

  async versions(name: string): Promise<ArtifactRecord[]> {
    const list = listKey('name', name);
    const found: ArtifactRecord[] = [];
    for (let last = await this.lengthOf(list); last > 0; last -= BATCH) {
      found.push(...(await this.slice(list, last, BATCH)));
    }
    return found.reverse();
  }

  async page({ sessionId, runId, status, limit = 50, cursor }: ArtifactListOptions): Promise<ArtifactPage> {
    const bySession = sessionId === undefined ? ALL : listKey('session', sessionId);
    const list = runId === undefined ? bySession : listKey('run', runId);
    const artifacts: Artifact[] = [];
    let last = Math.min(Number(cursor ?? Infinity), await this.lengthOf(list));
    while (last > 0) {
      for (const record of await this.slice(list, last, status ? BATCH : limit + 1)) {
        const isOfSession = sessionId === undefined || record.provenance?.sessionId === sessionId;
        if (isOfSession && (status === undefined || record.status === status)) {
          if (artifacts.length === limit) return { artifacts, cursor: String(last) };
          artifacts.push(toArtifact(record));
        }
        last--;
      }
    }
    return { artifacts };
  }

  private async entry(id: string): Promise<{ key: string; value: ArtifactRecord; version: number }> {
    const found = /^art_\d{1,15}$/.test(id) && (await this.journal.get<ArtifactRecord>(recordKey(id)));
    if (found) return { ...found, value: checkRecord(id, found.value) };
    throw new TierlineError('not_found', `The project has no artifact ${JSON.stringify(id.slice(0, 64))}.`, {
      fix: 'Use the id that saving, proposing or listing gave.',
      facts: { id },
    });
  }

  private async lengthOf(list: string): Promise<number> {
    return checkLength((await this.journal.get(list))?.value);
  }

  /** Up to `count` records, from position `last` backwards. */
  private async slice(list: string, last: number, count: number): Promise<ArtifactRecord[]> {
    const slots = Array.from({ length: Math.min(count, last) }, (_, back) => slotKey(list, last - back));
    const ids = await this.journal.getAll<string>(slots);
    const entries = await this.journal.getAll<ArtifactRecord>(ids.map((id) => recordKey(`${id?.value}`)));
    return entries.map((entry, at) => checkRecord(ids[at]?.value, entry?.value));
  }

  private async tryWrite(writes: readonly JournalWrite[]): Promise<boolean> {
    try {
      await this.journal.write(writes);
      return true;
    } catch (error) {
      if (TierlineError.is(error, 'conflict')) return false;
      throw error;
    }
  }
}
