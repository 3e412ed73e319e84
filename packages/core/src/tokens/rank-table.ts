import { decodeBase64 } from './base64.ts';

export const NO_RANK = -1;

const RANK_BITS = 18;
const RANK_MASK = (1 << RANK_BITS) - 1;
const SLOT_MASK = (1 << 19) - 1;

function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ (bytes[index] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}

function sameBytes(a: Uint8Array, aStart: number, b: Uint8Array, bStart: number, length: number): boolean {
  for (let index = 0; index < length; index++) if (a[aStart + index] !== b[bStart + index]) return false;
  return true;
}

/** A vocabulary as an open-addressed hash table in typed arrays: no object or string for any token. */
export class RankTable {
  private readonly bytes: Uint8Array;
  /** Token `rank` is `bytes[starts[rank]..starts[rank + 1])`. */
  private readonly starts = new Int32Array(RANK_MASK + 1);
  /** The top of the hash, then rank + 1; 0 when free. The hash bits settle most misses on the spot. */
  private readonly slots = new Int32Array(SLOT_MASK + 1);

  /** `ranks` is js-tiktoken's list: a label, the first rank (0), then each token in base64, space-separated. */
  constructor(ranks: string) {
    const bytes = new Uint8Array(Math.ceil((ranks.length * 3) / 4));
    let filled = 0;
    let from = ranks.indexOf(' ', ranks.indexOf(' ') + 1) + 1;
    for (let rank = 0; from < ranks.length; rank++) {
      const space = ranks.indexOf(' ', from);
      const to = space < 0 ? ranks.length : space;
      const end = decodeBase64(ranks, from, to, bytes, filled);
      const hash = hashBytes(bytes, filled, end);
      let slot = hash & SLOT_MASK;
      while (this.slots[slot] !== 0) slot = (slot + 1) & SLOT_MASK;
      this.slots[slot] = (hash & ~RANK_MASK) | (rank + 1);
      this.starts[rank + 1] = end;
      filled = end;
      from = to + 1;
    }
    this.bytes = bytes.slice(0, filled);
  }

  /** The rank of the token `bytes[start..end)`, or `NO_RANK`. */
  rank(bytes: Uint8Array, start: number, end: number): number {
    const hash = hashBytes(bytes, start, end);
    for (let slot = hash & SLOT_MASK; ; slot = (slot + 1) & SLOT_MASK) {
      const entry = this.slots[slot] as number;
      if (entry === 0) return NO_RANK;
      if ((entry ^ hash) >>> RANK_BITS !== 0) continue;
      const rank = (entry & RANK_MASK) - 1;
      const from = this.starts[rank] as number;
      const length = (this.starts[rank + 1] as number) - from;
      if (length === end - start && sameBytes(this.bytes, from, bytes, start, length)) return rank;
    }
  }
}
