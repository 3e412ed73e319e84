import { oncePerPlan } from '../compaction/plan-memo.ts';
import type { Item } from '../log/item.ts';
import { messageText } from '../log/message-text.ts';
import type { Role } from '../ports/message.ts';
import { similarity, termsOf } from './terms.ts';

/** Stored with each pack. A change to the formula takes a new number, and keeps the old one for old packs. */
export const SCORER_VERSION = 1;

export type Tier = 'hot' | 'warm' | 'cold';

export interface Scoring {
  readonly weights: Readonly<Record<Role, number>>;
  readonly halfLifeTurns: number;
  readonly halfLifeMs?: number;
  readonly accessBoost: number;
  readonly relevance: number;
  readonly affinity: number;
  readonly hot: number;
  readonly warm: number;
}

/** score = 1 − (1 − weight × decay × boost) × (1 − relevance) × (1 − affinity), or 1 when pinned. */
export interface ScoreFactors {
  readonly weight: number;
  /** The number of replies since the item. */
  readonly ageTurns: number;
  readonly decay: number;
  /** How often later messages used names that few other items hold. */
  readonly uses: number;
  readonly boost: number;
  /** To the latest request, weighted. */
  readonly relevance: number;
  /** To the session's goal, weighted. */
  readonly affinity: number;
  readonly pinned: boolean;
}

export interface Score {
  readonly score: number;
  readonly factors: ScoreFactors;
}

/** Everything that a score depends on, apart from the item. */
export interface ScoreInputs {
  readonly scoring: Scoring;
  readonly turn: number;
  readonly now: number;
  readonly request: Item | undefined;
  readonly goal: string | undefined;
  readonly uses: ReadonlyMap<number, number>;
  readonly pinned: ReadonlySet<number>;
}

export type Scorer = (item: Item) => Score;

const termsOfItem = oncePerPlan(({ message }: Item): ReadonlySet<string> => termsOf(messageText(message)));

export function createScorer({ scoring, turn, now, request, goal, uses, pinned }: ScoreInputs): Scorer {
  const requestTerms = termsOf(request ? messageText(request.message) : '');
  const goalTerms = termsOf(goal ?? '');
  return (item: Item): Score => {
    const terms = requestTerms.size + goalTerms.size > 0 ? termsOfItem(item) : termsOf('');
    const ageTurns = Math.max(0, turn - item.turn);
    const halfLives = scoring.halfLifeMs
      ? Math.max(0, now - item.createdAt) / scoring.halfLifeMs
      : ageTurns / scoring.halfLifeTurns;
    const used = uses.get(item.seq) ?? 0;
    const factors: ScoreFactors = {
      weight: scoring.weights[item.message.role],
      ageTurns,
      decay: 0.5 ** halfLives,
      uses: used,
      boost: 1 + scoring.accessBoost * Math.log2(1 + used),
      relevance: scoring.relevance * similarity(requestTerms, terms),
      affinity: scoring.affinity * similarity(goalTerms, terms),
      pinned: pinned.has(item.seq),
    };
    const base = Math.min(1, factors.weight * factors.decay * factors.boost);
    const raised = base + (1 - base) * (1 - (1 - factors.relevance) * (1 - factors.affinity));
    return { score: factors.pinned ? 1 : raised, factors };
  };
}

export function tierFor(score: number, { hot, warm }: Scoring): Tier {
  if (score >= hot) return 'hot';
  return score >= warm ? 'warm' : 'cold';
}
