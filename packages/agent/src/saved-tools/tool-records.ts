import { type Journal, type JournalEntry, type JournalWrite, TierlineError } from '@tierline/core';
import * as z from 'zod';
import type { SavedTool } from './saved-tool-types.ts';

export type ToolRecord = Omit<SavedTool, 'createdAt' | 'uses' | 'failures'>;
type Counts = Pick<SavedTool, 'uses' | 'failures'>;
type Ref = Pick<SavedTool, 'name' | 'version'>;

/** The versions from `first` to `last` exist. A removal puts `first` beyond `last`. */
interface Head {
  readonly first: number;
  readonly last: number;
}

const BATCH_KEYS = 200;
const NO_VERSIONS: Head = { first: 1, last: 0 };

// An import can forge any entry. One that is not sound counts as missing, or it could keep a loop going for ever.
const whole = z.int().min(0);
const headSchema = z.object({ first: whole, last: whole });
const countsSchema = z.object({ uses: whole, failures: whole });
const refSchema = z.object({ name: z.string(), version: whole });
const recordSchema = refSchema.extend({
  description: z.string(),
  code: z.string(),
  inputSchema: z.looseObject({}),
});

const headIn = (entry: JournalEntry | undefined): Head =>
  headSchema.safeParse(entry?.value).data ?? NO_VERSIONS;
const countsIn = (entry: JournalEntry | undefined): Counts =>
  countsSchema.safeParse(entry?.value).data ?? { uses: 0, failures: 0 };

const KEY = {
  count: 'tools/count',
  name: (index: number) => `tools/name/${index}`,
  head: (name: string) => `tools/head/${name}`,
  record: ({ name, version }: Ref) => `tools/version/${name}/${version}`,
  counts: ({ name, version }: Ref) => `tools/counts/${name}/${version}`,
  saved: (key: string) => `tools/saved/${key}`,
  called: (key: string) => `tools/called/${key}`,
};

const replacing = (entry: JournalEntry | undefined, key: string, value: unknown): JournalWrite => ({
  key,
  value,
  ifVersion: entry?.version ?? 0,
});

/** Each conflict means that another writer got through, so this ends. */
async function retrying<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!TierlineError.is(error, 'conflict')) throw error;
    }
  }
}

/** The saved tools in a project's journal. */
export class ToolRecords {
  readonly #journal: Journal;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  /** Default: the latest. */
  async get(name: string, version?: number): Promise<SavedTool | undefined> {
    const { first, last } = await this.#head(name);
    const wanted = version ?? last;
    return wanted < first ? undefined : (await this.#load([{ name, version: wanted }]))[0];
  }

  async versions(name: string): Promise<SavedTool[]> {
    const { first, last } = await this.#head(name);
    const records = await this.#numbered(first, last, (version) => KEY.record({ name, version }));
    return this.#load(records.map((_, index) => ({ name, version: first + index })));
  }

  async list(): Promise<SavedTool[]> {
    const count = whole.safeParse((await this.#journal.get(KEY.count))?.value).data ?? 0;
    const listed = await this.#numbered<unknown>(1, count, KEY.name);
    const names = [...new Set(listed)].filter((name) => typeof name === 'string').sort();
    const heads = await this.#getAll<Head>(names.map(KEY.head));
    return this.#load(
      names.flatMap((name, index) => {
        const { first, last } = headIn(heads[index]);
        return last < first ? [] : [{ name, version: last }];
      }),
    );
  }

  async savedWith(key: string | undefined): Promise<Ref | undefined> {
    if (key === undefined) return undefined;
    return refSchema.safeParse((await this.#journal.get(KEY.saved(key)))?.value).data;
  }

  add(tool: Omit<ToolRecord, 'version'>, key: string | undefined): Promise<Ref> {
    const { name } = tool;
    return retrying(async () => {
      const note = key === undefined ? undefined : await this.#journal.get(KEY.saved(key));
      const earlier = refSchema.safeParse(note?.value).data;
      if (earlier) return earlier;
      const head = await this.#journal.get<Head>(KEY.head(name));
      const { first, last } = headIn(head);
      const ref = { name, version: last + 1 };
      await this.#journal.write([
        replacing(head, KEY.head(name), { first, last: ref.version }),
        { key: KEY.record(ref), value: { ...tool, ...ref } },
        ...(head ? [] : await this.#listing(name)),
        ...(key === undefined ? [] : [replacing(note, KEY.saved(key), ref)]),
      ]);
      return ref;
    });
  }

  async remove(name: string): Promise<boolean> {
    const removed = await retrying(async () => {
      const head = await this.#journal.get<Head>(KEY.head(name));
      const versions = await this.versions(name);
      if (!head || versions.length === 0) return [];
      const { last } = headIn(head);
      await this.#journal.write([replacing(head, KEY.head(name), { first: last + 1, last })]);
      return versions;
    });
    for (const ref of removed) {
      await this.#journal.write([KEY.record(ref), KEY.counts(ref)].map((key) => ({ key, value: undefined })));
    }
    return removed.length > 0;
  }

  /**
   * Counts a call, unless one with this key has been counted. The mark is never removed: a run can be resumed at any
   * later time, and a process that was taken for dead can still finish its call.
   */
  count(ref: Ref, key: string, ok: boolean): Promise<void> {
    return retrying(async () => {
      const [called, counts] = await this.#journal.getAll<Counts>([KEY.called(key), KEY.counts(ref)]);
      if (called) return;
      const { uses, failures } = countsIn(counts);
      await this.#journal.write([
        replacing(called, KEY.called(key), true),
        replacing(counts, KEY.counts(ref), { uses: uses + 1, failures: failures + (ok ? 0 : 1) }),
      ]);
    });
  }

  async #head(name: string): Promise<Head> {
    return headIn(await this.#journal.get(KEY.head(name)));
  }

  async #listing(name: string): Promise<JournalWrite[]> {
    const count = await this.#journal.get<number>(KEY.count);
    const index = (count?.value ?? 0) + 1;
    return [replacing(count, KEY.count, index), { key: KEY.name(index), value: name }];
  }

  async #load(refs: readonly Ref[]): Promise<SavedTool[]> {
    const records = await this.#getAll<ToolRecord>(refs.map(KEY.record));
    const counts = await this.#getAll<Counts>(refs.map(KEY.counts));
    return records.flatMap((record, index) =>
      record && recordSchema.safeParse(record.value).success
        ? [{ ...record.value, createdAt: record.updatedAt, ...countsIn(counts[index]) }]
        : [],
    );
  }

  async #getAll<Value>(keys: readonly string[]): Promise<(JournalEntry<Value> | undefined)[]> {
    const entries: (JournalEntry<Value> | undefined)[] = [];
    for (let start = 0; start < keys.length; start += BATCH_KEYS) {
      entries.push(...(await this.#journal.getAll<Value>(keys.slice(start, start + BATCH_KEYS))));
    }
    return entries;
  }

  /** It stops at a gap, so that a forged counter cannot keep it reading. */
  async #numbered<Value>(first: number, last: number, keyOf: (index: number) => string): Promise<Value[]> {
    const values: Value[] = [];
    for (let start = first; start <= last && values.length === start - first; start += BATCH_KEYS) {
      const keys = Array.from({ length: Math.min(BATCH_KEYS, last - start + 1) }, (_, at) =>
        keyOf(start + at),
      );
      for (const entry of await this.#journal.getAll<Value>(keys)) if (entry) values.push(entry.value);
    }
    return values;
  }
}
