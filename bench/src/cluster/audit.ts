import type { Compaction, ContextItem } from '@tierline/core';
import type { Follower } from './user.ts';

export interface Faults {
  lost: number;
  doubled: number;
  compactedTwice: number;
  followersAstray: number;
}

export interface Outcome {
  readonly acknowledged: readonly string[];
  readonly items: readonly Pick<ContextItem, 'seq' | 'text'>[];
  readonly compactions: readonly Pick<Compaction, 'id' | 'throughSeq'>[];
  readonly followers: readonly Follower[];
}

const isSame = (first: readonly unknown[], second: readonly unknown[]): boolean =>
  first.length === second.length && first.every((value, index) => value === second[index]);

/** Compares what one session's user and followers were told with what is stored. */
export function audit({ acknowledged, items, compactions, followers }: Outcome): Faults {
  const texts = new Set(items.map(({ text }) => text));
  const [seqs, ids] = [items.map(({ seq }) => seq), compactions.map(({ id }) => id)];
  return {
    lost: acknowledged.filter((text) => !texts.has(text)).length,
    // One that was logged again on another branch leaves a gap in the numbers.
    doubled: (seqs.at(-1) ?? 0) - texts.size,
    compactedTwice: compactions.filter(
      ({ throughSeq }, index) => throughSeq <= (compactions[index - 1]?.throughSeq ?? 0),
    ).length,
    followersAstray: followers.filter(
      (follower) => follower.failure || !isSame(follower.seqs, seqs) || !isSame(follower.compactions, ids),
    ).length,
  };
}
