import type { Message } from '../../ports/message.ts';
import { type Count, longestFit } from '../../text/shorten.ts';
import { identifiersOf } from './identifiers.ts';
import { addMentions, decay, decodeWeight, encodeWeight, type Weights } from './weights.ts';

/** Plain JSON, at most about twice the size of `text` plus 250 characters. */
export interface Ledger {
  /** Identifiers that left the prompt, separated by spaces, the most valuable first. */
  readonly text: string;
  /** Identifiers that are remembered but not shown: still in the prompt, or short of room. */
  readonly reserve: string;
  /** One character for each identifier in `text`, then for each in `reserve`. */
  readonly weights: string;
}

export interface LedgerInput {
  readonly previous: Ledger | undefined;
  /** Messages that leave the prompt or are shortened in it, oldest first. */
  readonly leaving: readonly Message[];
  /** Messages that stay verbatim. Their identifiers are remembered, and not listed. */
  readonly staying: readonly Message[];
  readonly maxTokens: number;
  readonly count: Count;
}

const LEADERS_SHARE = 0.6;
const MIN_RESERVE_CHARS = 200;

function listed(text: string): string[] {
  return text.split(' ').filter((identifier) => identifier !== '');
}

function recall(previous: Ledger | undefined, factor: number): Weights {
  if (!previous) return new Map();
  const identifiers = listed(`${previous.text} ${previous.reserve}`);
  return new Map(
    identifiers.map((name, index) => [name, decodeWeight(previous.weights.charAt(index)) * factor]),
  );
}

/** What a reader can take from a path without its being listed: folders, tails and the file's own name. */
function containedIn(identifier: string): string[] {
  const inside = identifier.split(/[\\/.]/);
  for (const { index } of identifier.matchAll(/[\\/]/g)) {
    inside.push(identifier.slice(0, index), identifier.slice(0, index + 1), identifier.slice(index + 1));
  }
  return inside.filter((piece) => piece !== identifier);
}

/** Best weight per token first. Only those that could be listed or remembered are counted. */
function rank(weights: Weights, costOf: Count, most: number): string[] {
  const by = (names: string[], cost: Count): string[] =>
    names
      .map((name) => ({ name, value: (weights.get(name) ?? 0) / cost(name) }))
      .sort((a, b) => b.value - a.value)
      .map(({ name }) => name);
  return by(by([...weights.keys()], (name) => 4 + name.length).slice(0, most), costOf);
}

/**
 * Fills the room in rank order. The leaders are listed as they were written, since that is how they are
 * typed again. After them, nothing is listed that a listed path contains.
 */
function choose(
  ranked: readonly string[],
  visible: ReadonlySet<string>,
  costOf: Count,
  maxTokens: number,
): string[] {
  const leaders: string[] = [];
  const others = new Set<string>();
  const contained = new Set<string>();
  let room = maxTokens;
  for (const identifier of ranked) {
    const leads = others.size === 0 && room > maxTokens * (1 - LEADERS_SHARE);
    if (visible.has(identifier) || (!leads && contained.has(identifier))) continue;
    const inside = new Set(containedIn(identifier));
    let cost = costOf(identifier);
    for (const piece of inside) if (others.has(piece)) cost -= costOf(piece);
    if (cost > room) continue;
    room -= cost;
    if (leads) leaders.push(identifier);
    else others.add(identifier);
    for (const piece of inside) {
      others.delete(piece);
      contained.add(piece);
    }
  }
  return [...leaders, ...others];
}

function reserveOf(ranked: readonly string[], shown: readonly string[], textChars: number): string[] {
  const isShown = new Set(shown);
  let room = Math.max(MIN_RESERVE_CHARS, textChars - shown.length);
  return ranked.filter((identifier) => {
    if (isShown.has(identifier) || identifier.length + 2 > room) return false;
    room -= identifier.length + 2;
    return true;
  });
}

/** The ledger after `leaving` has left the prompt. Its text never exceeds `maxTokens`. */
export function updateLedger({ previous, leaving, staying, maxTokens, count }: LedgerInput): Ledger {
  const weights = recall(previous, decay(leaving.length));
  addMentions(weights, leaving);

  const visible = new Set<string>();
  for (const message of staying) for (const identifier of identifiersOf(message)) visible.add(identifier);

  const costs = new Map<string, number>();
  const costOf = (identifier: string): number => {
    const cost = costs.get(identifier) ?? Math.max(1, count(` ${identifier}`));
    costs.set(identifier, cost);
    return cost;
  };
  const ranked = rank(weights, costOf, Math.max(0, maxTokens) + visible.size + MIN_RESERVE_CHARS);
  const text = squeezeLedger(choose(ranked, visible, costOf, maxTokens).join(' '), maxTokens, count);
  const shown = listed(text);
  const reserve = reserveOf(ranked, shown, text.length);
  return {
    text,
    reserve: reserve.join(' '),
    weights: [...shown, ...reserve].map((name) => encodeWeight(weights.get(name) ?? 0)).join(''),
  };
}

/** Drops whole identifiers from the end of a ledger's text until it fits. Unchanged when it fits. */
export function squeezeLedger(text: string, maxTokens: number, count: Count): string {
  if (count(text) <= maxTokens) return text;
  const identifiers = listed(text);
  return longestFit(identifiers.length, (kept) => identifiers.slice(0, kept).join(' '), maxTokens, count);
}
