interface Entry<Value> {
  readonly value: Value;
  readonly bytes: number;
  generation: number;
}

/** Remembers what has been used since the last sweep but one. */
export class RecordCache<Key, Value> {
  bytes = 0;
  private readonly entries = new Map<Key, Entry<Value>>();
  private generation = 0;

  get(key: Key): Value | undefined {
    const entry = this.entries.get(key);
    if (entry) entry.generation = this.generation;
    return entry?.value;
  }

  bytesOf(key: Key): number {
    return this.entries.get(key)?.bytes ?? 0;
  }

  set(key: Key, value: Value, bytes: number): void {
    this.bytes += bytes - this.bytesOf(key);
    this.entries.set(key, { value, bytes, generation: this.generation });
  }

  /** Forgets whatever has not been used since the previous sweep. */
  sweep(): void {
    for (const [key, entry] of this.entries) {
      if (entry.generation === this.generation) continue;
      this.entries.delete(key);
      this.bytes -= entry.bytes;
    }
    this.generation++;
  }
}
