import { seqOf } from './record-stream.ts';
import { SortedList } from './sorted-list.ts';

export const passagesPerRecord = 1024;

/** The postings of one term. */
class Postings extends SortedList<number> {
  readonly term: string;

  constructor(term: string) {
    super(Number);
    this.term = term;
  }
}

const none = new Postings('');

/** Which passages of one stream hold which terms. */
export class TermIndex {
  readonly #byTerm = new Map<string, Postings>();
  readonly #records = new SortedList<{ readonly seq: number; readonly lists: readonly Postings[] }>(seqOf);

  add(seq: number, passages: readonly (readonly string[])[]): void {
    const lists = new Set<Postings>();
    for (const [passage, terms] of passages.entries()) {
      for (const term of terms) {
        const postings = this.#open(term);
        postings.add(seq * passagesPerRecord + passage);
        lists.add(postings);
      }
    }
    if (lists.size > 0) this.#records.add({ seq, lists: [...lists] });
  }

  /** Takes record numbers. */
  remove(from: number, to: number): void {
    for (const { seq, lists } of this.#records.between(from, to)) {
      for (const postings of lists) {
        postings.remove(seq * passagesPerRecord, (seq + 1) * passagesPerRecord - 1);
        if (postings.size === 0) this.#byTerm.delete(postings.term);
      }
    }
    this.#records.remove(from, to);
  }

  /** The highest postings that hold all these terms, descending, among the records up to `through`. */
  holding(terms: readonly string[], limit: number, through: number): number[] {
    const [rarest = none, ...others] = terms
      .map((term) => this.#byTerm.get(term) ?? none)
      .sort((a, b) => a.size - b.size);
    return rarest.highestBelow((through + 1) * passagesPerRecord, limit, (posting) =>
      others.every((postings) => postings.get(posting) !== undefined),
    );
  }

  #open(term: string): Postings {
    let postings = this.#byTerm.get(term);
    if (!postings) {
      postings = new Postings(term);
      this.#byTerm.set(term, postings);
    }
    return postings;
  }
}
