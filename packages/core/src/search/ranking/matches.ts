import { MAX_PASSAGES } from '../analysis/passages.ts';
import { seqOfPosting } from '../postings.ts';
import type { Shelf } from '../shelf.ts';
import { WEIGHTS } from './weights.ts';

/** In messages, either way. */
const STRETCH = 12;

/** Whether a message has as much of a clue around it as a reply to one that holds it. */
export const isReplyAmount = (amount: number): boolean => amount >= (WEIGHTS.before[0] ?? 0);

/** What the index says of one record. Clues are named by their place in the search's list. */
export interface Match {
  /** The clues in each passage that has any. */
  readonly passages: Map<number, number[]>;
  /** For each clue, the passages that hold it. */
  readonly counts: Map<number, number>;
  /** It has at least so many passages. */
  length: number;
}

/** Where the clues are on one shelf. */
export class Matches {
  readonly bySeq = new Map<number, Match>();

  constructor(readonly shelf: Shelf) {}

  add(clue: number, postings: readonly number[]): void {
    for (const posting of postings) {
      const seq = seqOfPosting(posting);
      let match = this.bySeq.get(seq);
      if (!match) {
        if (!this.shelf.isVisible(seq)) continue;
        match = { passages: new Map(), counts: new Map(), length: 1 };
        this.bySeq.set(seq, match);
      }
      const passage = posting % MAX_PASSAGES;
      const clues = match.passages.get(passage) ?? [];
      if (clues.includes(clue)) continue;
      clues.push(clue);
      match.passages.set(passage, clues);
      match.counts.set(clue, (match.counts.get(clue) ?? 0) + 1);
      match.length = Math.max(match.length, passage + 1);
    }
  }

  /** Adds a record's clues to `amounts`. A word in one corner of a long record says little of the whole. */
  lend(seq: number | undefined, weight: number, amounts: number[]): void {
    const match = seq === undefined ? undefined : this.bySeq.get(seq);
    if (!match) return;
    for (const [clue, count] of match.counts)
      amounts[clue] = (amounts[clue] ?? 0) + (weight * count) / match.length;
  }

  /** How much of each clue the messages around this one hold. */
  around(seq: number, clues: number): number[] {
    const amounts = new Array<number>(clues).fill(0);
    if (!this.shelf.isConversation) return amounts;
    for (const [direction, near] of [
      [-1, WEIGHTS.before],
      [1, WEIGHTS.after],
    ] as const) {
      let at: number | undefined = seq;
      for (let distance = 0; distance < STRETCH && at !== undefined; distance++) {
        at = this.shelf.step(at, direction);
        this.lend(at, near[distance] ?? WEIGHTS.stretch * (1 - distance / STRETCH), amounts);
      }
    }
    return amounts;
  }
}
