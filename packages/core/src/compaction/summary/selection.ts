import { type Count, longestFit } from '../../text/shorten.ts';
import { STANDING } from './cues.ts';
import {
  type Entry,
  HEADINGS,
  label,
  lastTurn,
  render,
  type Section,
  type Summary,
  shownIn,
  title,
} from './document.ts';
import { isRule, rankActions, rankNotes, rankUserWords } from './ranking.ts';

/** Entries in order of preference, and the most tokens that they may take. */
type Claim = readonly [entries: readonly Entry[], maxTokens: number];

const MAX_MISSES = 12;
/** Only wording that recurs many times falls this low. Room is better left to the ledger than spent on it. */
const FILLER = -3;
/** In a small summary, the user's lasting words come before nearly everything else, up to this size. */
const LASTING_TOKENS = 520;

function claimsOn({ turns, entries }: Summary, room: number): Claim[] {
  const unspoken = (section: Section): Entry[] =>
    entries.filter((entry) => entry.turn === undefined && entry.section === section);
  const spoken = entries.filter(({ turn }) => turn !== undefined);
  const ranked = rankUserWords(spoken);
  const words = ranked.filter(({ value }) => value > FILLER).map(({ entry }) => entry);
  const lasting = ranked.filter(({ value }) => value >= STANDING).map(({ entry }) => entry);
  const newRules = ranked
    .filter(isRule)
    .map(({ entry, merit }) => ({ entry, value: merit - Math.log2(2 + turns - lastTurn(entry)) }))
    .sort((a, b) => b.value - a.value)
    .map(({ entry }) => entry);
  const recent = spoken
    .filter((entry) => shownIn(entry, turns) === 'recent')
    .sort((a, b) => lastTurn(b) - lastTurn(a));
  const notes = rankNotes(unspoken('notes'));
  const actions = rankActions(unspoken('actions'));
  const open = unspoken('open').toReversed();
  return [
    [unspoken('goals'), room],
    [newRules, Math.max(room * 0.1, Math.min(room * 0.3, 40))],
    [notes, room * 0.55],
    [lasting, Math.max(room * 0.45, Math.min(room * 0.9, LASTING_TOKENS))],
    [open, room * 0.1],
    [recent, room * 0.1],
    [actions, room * 0.25],
    [lasting, room],
    [notes, room],
    [actions, room * 0.1],
    [words, room],
    [open, room],
    [recent, room * 0.3],
    [actions, room * 0.25],
  ];
}

/** Renders the most valuable entries that fit in `maxTokens`, or '' when none does. */
export function renderWithin(summary: Summary, maxTokens: number, count: Count): string {
  const { turns, entries } = summary;
  const chosen = new Set<Entry>();
  const headed = new Set<Section>();
  let left = maxTokens - count(`${title(turns)}\n`);
  for (const [claimed, share] of claimsOn(summary, left)) {
    let allowance = Math.min(share, left);
    let misses = 0;
    for (const entry of claimed) {
      if (chosen.has(entry)) continue;
      const section = shownIn(entry, turns);
      const heading = headed.has(section) ? '' : `${HEADINGS[section]}\n`;
      const cost = count(`${heading}${label(entry)} ${entry.text}\n`);
      if (cost > allowance) {
        if (++misses > MAX_MISSES) break;
        continue;
      }
      chosen.add(entry);
      headed.add(section);
      allowance -= cost;
      left -= cost;
    }
  }
  // Counts are not exactly additive, so the whole is checked.
  const order = [...chosen];
  const build = (kept: number): string => {
    const shown = new Set(order.slice(0, kept));
    return render({ turns, entries: entries.filter((entry) => shown.has(entry)) });
  };
  return longestFit(order.length, build, maxTokens, count);
}
