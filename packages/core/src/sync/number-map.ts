import type { Records } from '../log/records.ts';
import { parseStored } from '../log/state.ts';

const BUCKET = 512;

type Run = [from: number, to: number, length: number];

interface Bucket {
  readonly seq: number | undefined;
  readonly numbers: Map<number, number>;
  isChanged: boolean;
}

function toRuns(numbers: ReadonlyMap<number, number>): Run[] {
  const runs: Run[] = [];
  for (const [from, to] of [...numbers].sort(([a], [b]) => a - b)) {
    const last = runs.at(-1);
    if (last && last[0] + last[2] === from && last[1] + last[2] === to) last[2]++;
    else runs.push([from, to, 1]);
  }
  return runs;
}

/** One side's numbers in the other's, stored as runs, with one record for each stretch that is found by its tag. */
export class NumberMap {
  private readonly buckets = new Map<string, Bucket>();

  constructor(
    private readonly records: Records,
    private readonly name: string,
  ) {}

  /** 0, which is none, is the same on both sides. */
  async get(from: number): Promise<number | undefined> {
    return from === 0 ? 0 : (await this.bucketOf(from)).numbers.get(from);
  }

  async has(from: number): Promise<boolean> {
    return (await this.get(from)) !== undefined;
  }

  /** As the protocol refers to it: by the other side's number, or else as part of the page. */
  async reference(from: number): Promise<number> {
    return (await this.get(from)) ?? -from;
  }

  async set(from: number, to: number): Promise<void> {
    const bucket = await this.bucketOf(from);
    bucket.numbers.set(from, to);
    bucket.isChanged = true;
  }

  /** The last of the numbers that follow `after` without a gap, or `after`. */
  async skipKnown(after: number): Promise<number> {
    let last = after;
    while (await this.has(last + 1)) last++;
    return last;
  }

  /** Once, at the end of the transaction. */
  save(): void {
    for (const [tag, { seq, numbers, isChanged }] of this.buckets) {
      if (!isChanged) continue;
      const payload = JSON.stringify(toRuns(numbers));
      if (seq === undefined) this.records.add('receipt', payload, tag);
      else this.records.replace('receipt', seq, payload, tag);
    }
  }

  private async bucketOf(from: number): Promise<Bucket> {
    const tag = `${this.name} ${Math.floor(from / BUCKET)}`;
    const known = this.buckets.get(tag);
    if (known) return known;
    const [record] = await this.records.find('receipt', [tag]);
    const numbers = new Map<number, number>();
    for (const [first, to, length] of parseStored<Run[]>(record?.payload ?? '[]', 'sync notes')) {
      for (let step = 0; step < length; step++) numbers.set(first + step, to + step);
    }
    const bucket = { seq: record?.seq, numbers, isChanged: false };
    this.buckets.set(tag, bucket);
    return bucket;
  }
}
