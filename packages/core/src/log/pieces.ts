import { hash } from '../json/hash.ts';
import { ascending } from './ranges.ts';
import { RecordCache } from './record-cache.ts';
import type { Records } from './records.ts';
import { parseStored } from './state.ts';

export class PieceCache {
  readonly values = new RecordCache<number, unknown>();
  readonly seqs = new RecordCache<string, number>();
}

/** JSON values that many records refer to, each stored once per session. */
export class Pieces {
  constructor(
    private readonly records: Records,
    private readonly cache: PieceCache,
  ) {}

  /** The `seq` of each value, storing those that are new. */
  async putAll(values: readonly unknown[]): Promise<number[]> {
    const { seqs } = this.cache;
    const payloads = values.map((value) => JSON.stringify(value));
    const unknown = new Map<string, string>();
    for (const payload of payloads) {
      if (seqs.get(payload) === undefined && !unknown.has(payload)) unknown.set(payload, hash(payload));
    }
    if (unknown.size > 0) {
      const found = await this.records.find('piece', [...new Set(unknown.values())]);
      const stored = new Map(found.map(({ payload, seq }) => [payload, seq]));
      for (const [payload, tag] of unknown) {
        const seq = stored.get(payload) ?? this.records.add('piece', payload, tag);
        seqs.set(payload, seq, payload.length);
        this.cache.values.set(seq, JSON.parse(payload), payload.length);
      }
    }
    return payloads.map((payload) => seqs.get(payload) as number);
  }

  async put(value: unknown): Promise<number> {
    return (await this.putAll([value]))[0] as number;
  }

  /** The values are shared, and must not be changed. 0 gives undefined. */
  async getAll<Value>(seqs: readonly number[]): Promise<Value[]> {
    const { values } = this.cache;
    const missing = ascending(seqs.filter((seq) => seq > 0 && values.get(seq) === undefined));
    for (const { seq, payload } of await this.records.read('piece', missing)) {
      values.set(seq, parseStored(payload, `piece ${seq}`), payload.length);
    }
    return seqs.map((seq) => values.get(seq) as Value);
  }

  async get<Value>(seq: number): Promise<Value> {
    return (await this.getAll<Value>([seq]))[0] as Value;
  }
}
