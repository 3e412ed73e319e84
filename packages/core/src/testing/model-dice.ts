import type { Commit, NewRecord, NewVector, RecordRange, SessionChange } from '../ports/store.ts';
import { commitOf, record, times } from './fixtures.ts';
import { embedding, posting, seededIntegers } from './index-fixtures.ts';
import type { Model, Models } from './model.ts';

export const streams: readonly string[] = ['items', 'files'];
export const projects: readonly string[] = ['one', 'two'];
export const tags: readonly string[] = ['x', 'y'];
const vocabulary = ['a', 'A', '@a', 'a b', '会'];

/** Seeded changes and queries, drawn from so few values that they often collide. */
export class Dice {
  readonly below: (bound: number) => number;
  readonly owners: readonly string[];
  readonly keys: readonly string[];
  readonly names: readonly string[] = times(5, (n) => `name ${n}`);

  constructor(seed: number) {
    this.below = seededIntegers(seed);
    this.owners = times(2, (n) => `owner ${seed} ${n}`);
    this.keys = times(5, (n) => `key ${seed} ${n}`);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  terms(): string[] {
    return [...new Set(times(this.below(4), () => this.pick(vocabulary)))];
  }

  /** Small whole numbers make ties and zero vectors common. */
  values(): number[] {
    return times(2 + this.below(2), () => this.below(4) - 1);
  }

  /** Mostly one that can be made. */
  change(models: Models, owner: string): SessionChange {
    const owned = models.filter(({ session }) => session.owner === owner);
    const fate = this.below(30);
    if (owned.length === 0 || fate < 3) {
      const header = { project: this.pick(projects), updatedAt: this.below(3), state: 'created' };
      const names = { key: this.pick(this.keys), agent: 'agent', name: this.pick(this.names) };
      return { kind: 'create', session: { ...names, ...header } };
    }
    const model = this.pick(fate === 3 ? models : owned);
    const { key, version } = model.session;
    if (fate === 4) return { kind: 'delete', key, expectedVersion: version };
    const commit = this.#commit(model);
    if (fate === 5) return { kind: 'commit', key, commit: { ...commit, expectedVersion: version + 1 } };
    if (fate === 6) {
      const records = [...commit.records, this.pick([...model.records, ...commit.records])];
      return { kind: 'commit', key, commit: { ...commit, records } };
    }
    const rename = fate < 10 ? { agent: 'agent', name: this.pick(this.names) } : undefined;
    return { kind: 'commit', key, commit, rename };
  }

  #commit({ session, records: old }: Model): Commit {
    const last = Math.max(0, ...old.map(({ seq }) => seq));
    const remove = times(this.below(3) === 0 ? 1 : 0, (): RecordRange => {
      const from = 1 + this.below(last);
      return { stream: this.pick(streams), from, to: from + this.below(4) };
    });
    const records = [
      ...remove
        .filter(({ from }) => from <= last && this.below(2) === 0)
        .map(({ stream, from }) => this.#record(stream, from)),
      ...times(1 + this.below(3), (n) => this.#record(this.pick(streams), last + n)),
    ];
    const someRecord = (): NewRecord => this.pick([...old, ...records]);
    const someVector = ({ stream, seq, passages = [] }: NewRecord): NewVector =>
      embedding(posting(seq, this.below(passages.length)), this.values(), stream);
    return {
      ...commitOf(session.version, records),
      project: this.pick(projects),
      updatedAt: this.below(3),
      remove,
      rewrite: times(this.below(2), someRecord).map(({ stream, seq }) => ({
        stream,
        seq,
        payload: `rewritten ${session.version}`,
      })),
      dropVectors: this.below(15) === 0,
      vectors: times(this.below(6), someRecord).map(someVector),
      unindex: times(this.below(2), someRecord).map(({ stream, seq }) => ({ stream, seq })),
    };
  }

  #record(stream: string, seq: number): NewRecord {
    const passages = times(1 + this.below(3), () => this.terms());
    return record(seq, { stream, passages, tag: this.pick(tags), payload: `payload ${this.below(1000)}` });
  }
}
