import type { SeqRange } from '../ports/store.ts';

/** Which items are on a branch, and their order. */
export class BranchMap {
  constructor(readonly ranges: readonly SeqRange[]) {}

  get head(): number {
    return this.ranges.at(-1)?.[1] ?? 0;
  }

  has(seq: number): boolean {
    return this.rangeOf(seq) >= 0;
  }

  step(seq: number, places: number): number | undefined {
    let index = this.rangeOf(seq);
    let wanted = seq + places;
    for (let range = this.ranges[index]; range; range = this.ranges[index]) {
      const [from, to] = range;
      if (wanted >= from && wanted <= to) return wanted;
      index += Math.sign(places);
      const next = this.ranges[index] ?? range;
      wanted = places > 0 ? next[0] + (wanted - to - 1) : next[1] - (from - wanted - 1);
    }
    return undefined;
  }

  private rangeOf(seq: number): number {
    for (let [low, high] = [0, this.ranges.length - 1]; low <= high; ) {
      const middle = (low + high) >> 1;
      const [from, to] = this.ranges[middle] as SeqRange;
      if (seq < from) high = middle - 1;
      else if (seq > to) low = middle + 1;
      else return middle;
    }
    return -1;
  }
}
