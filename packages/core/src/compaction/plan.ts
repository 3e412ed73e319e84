import type { Item } from '../log/item.ts';
import { unitsOf } from '../log/units.ts';
import type { Layout } from '../packing/layout.ts';
import { type Scorer, type Scoring, tierFor } from '../scoring/score.ts';
import type { Size } from './boundary.ts';
import { fairShare } from './clip.ts';
import type { Pricer } from './pricer.ts';
import type { Kept, Protection } from './protection.ts';

/** A clip with less than this says hardly more than a stub. */
const USEFUL_CLIP_TOKENS = 200;
/** The model is waiting for the newest round, so only the budget takes a part of it below this. */
const NEWEST_PART_CHARS = 300;

export interface Planning {
  readonly layout: Layout;
  readonly protection: Protection;
  readonly pricer: Pricer;
}

export interface Recent {
  /** What stays after the cut. */
  readonly tail: readonly Item[];
  readonly clips: ReadonlyMap<number, Kept>;
  readonly tokens: number;
  /** Whether more room would have kept more. */
  readonly wanting: boolean;
}

export interface Selection {
  readonly kept: ReadonlyMap<number, Kept>;
  readonly crowdedOut: readonly number[];
}

/** Protected content is already paid for. */
function extraTokens(item: Item, size: Size, { protection, pricer }: Planning): number {
  const paid = protection.kept.get(item.seq)?.size;
  if (paid === undefined) return pricer.tokens(item, size);
  return paid === 'words' ? pricer.tokens(item, size) - pricer.tokens(item, paid) : 0;
}

function isOpen(item: Item, { protection }: Planning): boolean {
  return (protection.kept.get(item.seq)?.size ?? 'words') === 'words';
}

function sum<Member>(members: readonly Member[], of: (member: Member) => number): number {
  return members.reduce((total, member) => total + of(member), 0);
}

function clipUnit(
  unit: readonly Item[],
  maxTokens: number,
  planning: Planning,
  partChars: number,
): (readonly [Item, Size])[] {
  const { pricer } = planning;
  const cap = fairShare(
    unit.map((item) => extraTokens(item, 'whole', planning)),
    maxTokens,
  );
  return unit
    .filter((item) => isOpen(item, planning))
    .map((item) => {
      const paid = pricer.tokens(item, 'whole') - extraTokens(item, 'whole', planning);
      return [item, pricer.sizeWithin(item, cap + paid, partChars * item.message.parts.length)];
    });
}

/** The latest messages, as many as fit. The newest unit always stays, and an oversized one is clipped. */
export function chooseRecent(
  planning: Planning,
  limits: {
    readonly tokens: number;
    readonly messages: number;
    readonly after: number;
    readonly isSparing: boolean;
  },
): Recent {
  const { layout, protection } = planning;
  const units: Item[][] = [];
  const clips = new Map<number, Kept>();
  let [tokens, messages, wanting] = [0, 0, false];

  for (const unit of unitsOf(layout.tail).reverse()) {
    const isNewest = units.length === 0;
    const start = (unit[0] as Item).seq;
    if (messages >= limits.messages || start <= limits.after || (!isNewest && start <= protection.opener))
      break;
    const left = limits.tokens - tokens;
    let cost = sum(unit, (item) => extraTokens(item, 'whole', planning));
    if (cost > left && cost > 0) {
      wanting = true;
      const share = isNewest ? Math.max(left, Math.min(USEFUL_CLIP_TOKENS, limits.tokens * 2)) : left / 2;
      if (!isNewest && (cost <= limits.tokens || share < USEFUL_CLIP_TOKENS)) break;
      const sizes = clipUnit(unit, share, planning, isNewest && limits.isSparing ? NEWEST_PART_CHARS : 0);
      cost = sum(sizes, ([item, size]) => extraTokens(item, size, planning));
      if (!isNewest && cost > left) break;
      for (const [{ seq }, size] of sizes) if (size !== 'whole') clips.set(seq, { ground: 'oversize', size });
    }
    units.push(unit);
    tokens += cost;
    messages += unit.length;
  }
  return { tail: units.reverse().flat(), clips, tokens, wanting };
}

/**
 * Fills `tokens` with older items, best score first: HOT ones whole and WARM ones as stubs. What is then left
 * of `fillTokens` goes to items that their scores alone would have shortened or dropped. With `hotOnly`, a unit
 * stays whole or not at all.
 */
export function chooseOlder(
  older: readonly Item[],
  planning: Planning,
  {
    tokens,
    fillTokens,
    score,
    scoring,
    hotOnly,
  }: { tokens: number; fillTokens: number; score: Scorer; scoring: Scoring; hotOnly?: boolean },
): Selection {
  const { pricer } = planning;
  const scores = new Map(older.map((item) => [item, score(item).score]));
  const tierOf = (item: Item): string => tierFor(scores.get(item) ?? 0, scoring);
  const units = unitsOf(older)
    .map((unit) => unit.filter((item) => isOpen(item, planning)))
    .filter((unit) => unit.length > 0)
    .map((unit) => ({ unit, best: unit.reduce((best, item) => Math.max(best, scores.get(item) ?? 0), 0) }))
    .reverse()
    .sort((a, b) => b.best - a.best);

  const kept = new Map<number, Kept>();
  let spent = 0;
  const tryToKeep = (unit: readonly Item[], limit: number, choose: (item: Item) => Kept): boolean => {
    const choices = unit.map((item): [Item, Kept] => {
      const choice = choose(item);
      const savesNothing =
        choice.size === 'stub' && pricer.tokens(item, 'stub') >= pricer.tokens(item, 'whole');
      return [item, savesNothing ? { ground: 'short', size: 'whole' } : choice];
    });
    const cost = sum(choices, ([item, { size }]) => {
      const current = kept.get(item.seq);
      return extraTokens(item, size, planning) - (current ? extraTokens(item, current.size, planning) : 0);
    });
    if (spent + cost > limit) return false;
    spent += cost;
    for (const [{ seq }, choice] of choices) kept.set(seq, choice);
    return true;
  };
  const byScore = (item: Item): Kept => ({
    ground: tierOf(item) === 'cold' ? 'unit' : 'score',
    size: tierOf(item) === 'hot' ? 'whole' : 'stub',
  });
  const whole = (item: Item): Kept => ({ ground: tierOf(item) === 'hot' ? 'score' : 'unit', size: 'whole' });
  const asStub = (item: Item): Kept =>
    tierOf(item) === 'hot' ? { ground: 'budget', size: 'stub' } : byScore(item);
  const promoted = (item: Item): Kept => {
    const current = kept.get(item.seq);
    return current?.size === 'whole' ? current : { ground: 'spare-room', size: 'whole' };
  };

  const crowdedOut: number[] = [];
  for (const { unit, best } of units) {
    if (best < (hotOnly ? scoring.hot : scoring.warm)) break;
    if ((hotOnly ? [whole] : [byScore, asStub]).some((choose) => tryToKeep(unit, tokens, choose))) continue;
    for (const item of unit) if (tierOf(item) !== 'cold') crowdedOut.push(item.seq);
  }
  const fillLimit = Math.min(tokens, fillTokens);
  for (const { unit } of hotOnly ? [] : units) {
    if (tryToKeep(unit, fillLimit, promoted) || kept.has((unit[0] as Item).seq)) continue;
    if (!tryToKeep(unit, fillLimit, () => ({ ground: 'spare-room', size: 'stub' }))) break;
  }
  return { kept, crowdedOut: crowdedOut.filter((seq) => !kept.has(seq)) };
}
