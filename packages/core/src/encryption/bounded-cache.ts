/** Keeps what was used lately: the entries of two generations, each of up to `capacity` in weight. */
export class BoundedCache<Value> {
  #young = new Map<string, Value>();
  #old = new Map<string, Value>();
  #weight = 0;

  constructor(private readonly capacity: number) {}

  get(key: string): Value | undefined {
    const young = this.#young.get(key);
    if (young !== undefined) return young;
    const old = this.#old.get(key);
    if (old !== undefined) this.set(key, old);
    return old;
  }

  /** The value must be small: an entry weighs about the bytes of its key and of its place in a map. */
  set(key: string, value: Value): void {
    const weight = key.length + 100;
    if (weight > this.capacity) return;
    if (this.#weight + weight > this.capacity) this.#age();
    this.#young.set(key, value);
    this.#weight += weight;
  }

  clear(): void {
    this.#age();
    this.#age();
  }

  #age(): void {
    this.#old = this.#young;
    this.#young = new Map();
    this.#weight = 0;
  }
}
