const longestChunk = 512;

/** How many items come before `key` in a list that ascends by `keyOf`. */
function countBelow<Item>(sorted: readonly Item[], key: number, keyOf: (item: Item) => number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(sorted[middle] as Item) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Items that ascend by a distinct number. They lie in chunks, so that a change in the middle moves few. */
export class SortedList<Item> {
  readonly #keyOf: (item: Item) => number;
  /** None is empty. */
  #chunks: Item[][] = [];
  #size = 0;

  constructor(keyOf: (item: Item) => number) {
    this.#keyOf = keyOf;
  }

  get size(): number {
    return this.#size;
  }

  get(key: number): Item | undefined {
    const chunk = this.#chunks[this.#chunkFor(key)];
    const item = chunk?.[countBelow(chunk, key, this.#keyOf)];
    return item !== undefined && this.#keyOf(item) === key ? item : undefined;
  }

  /** Does nothing when the key is taken. */
  add(item: Item): void {
    const key = this.#keyOf(item);
    const index = this.#chunkFor(key);
    const chunk = this.#chunks[index];
    if (!chunk) {
      // A literal has no spare room, and most terms and tags never get a second item.
      this.#chunks = [[item]];
    } else if (this.#keyOf(chunk.at(-1) as Item) < key) {
      chunk.push(item);
    } else {
      const place = countBelow(chunk, key, this.#keyOf);
      if (this.#keyOf(chunk[place] as Item) === key) return;
      chunk.splice(place, 0, item);
    }
    if (chunk && chunk.length > longestChunk) {
      this.#chunks.splice(index + 1, 0, chunk.splice(longestChunk / 2));
    }
    this.#size++;
  }

  /** Both ends are included. */
  between(from: number, to: number): Item[] {
    return this.#chunks
      .slice(this.#chunkFor(from), this.#chunkFor(to) + 1)
      .flatMap((chunk) => chunk.slice(...this.#span(chunk, from, to)));
  }

  /** Both ends are included. */
  remove(from: number, to: number): void {
    const first = this.#chunkFor(from);
    for (let index = Math.min(this.#chunkFor(to), this.#chunks.length - 1); index >= first; index--) {
      const chunk = this.#chunks[index] as Item[];
      const [start, end] = this.#span(chunk, from, to);
      this.#size -= chunk.splice(start, end - start).length;
      if (chunk.length === 0) this.#chunks.splice(index, 1);
    }
  }

  /** The highest `limit` items under `key` that pass the test, descending. */
  highestBelow(key: number, limit: number, passes: (item: Item) => boolean): Item[] {
    const found: Item[] = [];
    for (let index = this.#chunkFor(key); index >= 0; index--) {
      const chunk = this.#chunks[index] ?? [];
      for (let place = countBelow(chunk, key, this.#keyOf) - 1; place >= 0; place--) {
        if (found.length + 1 > limit) return found;
        if (passes(chunk[place] as Item)) found.push(chunk[place] as Item);
      }
    }
    return found;
  }

  /** The last chunk that starts at or under `key`, or else the first. */
  #chunkFor(key: number): number {
    const last = this.#chunks.length - 1;
    const startOf = (chunk: readonly Item[]): number => this.#keyOf(chunk[0] as Item);
    if (last <= 0) return 0;
    if (startOf(this.#chunks[last] as Item[]) <= key) return last;
    return Math.max(0, countBelow(this.#chunks, key + 1, startOf) - 1);
  }

  #span(chunk: readonly Item[], from: number, to: number): [start: number, end: number] {
    return [countBelow(chunk, from, this.#keyOf), countBelow(chunk, to + 1, this.#keyOf)];
  }
}
