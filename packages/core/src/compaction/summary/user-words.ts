import { clip } from '../../text/shorten.ts';
import type { Passage } from './attribution.ts';
import { cueStrength, isDecision, isGoal, isRequest, STANDING } from './cues.ts';
import { BULLET, type Entry, PROPOSED, type Section } from './document.ts';
import { passagesOf } from './passages.ts';

const MAX_OWN_PASSAGES = 80;
const MAX_PASTED_PASSAGES = 3;
const SHORT_MESSAGE_PASSAGES = 3;
/** Later on, "I need to" starts one more task, not the purpose of the conversation. */
const OPENING_TURNS = 3;
const QUOTED_SENTENCE = /["“][^"“”]{24,}["”]/g;
const ACCEPTANCE =
  /^(?:(?:ok|okay|great|perfect|good|fine|alright)\W+)?(?:yes|yep|yeah|yup|sure|agreed|deal|approved|do (?:that|it)|go (?:ahead|for it|with (?:that|it|the))|(?:sounds|looks) (?:good|great|right)|(?:that )?works for me|that works|let['’]s (?:do|go with) (?:that|it|the)|good (?:idea|call)|please do|make it so|option \w\b|the (?:first|second|third|latter|former)(?: one)?\W*$|ok(?:ay)?\W*$|sí|oui|ja)(?![\p{L}])|^(?:はい|好的|可以)/iu;

function accepts(answer: string): boolean {
  return ACCEPTANCE.test(answer) && !/^\w+\W+(?:no|nah|not|don['’]?t)\b|^[^,]*\?$/i.test(answer);
}

function sectionOf({ text, source }: Passage, strength: number, turn: number): Section {
  if (source !== 'own') return source === 'pasted' ? 'pasted' : 'remarks';
  if (text.startsWith(PROPOSED)) return 'remarks';
  if (strength >= STANDING && cueStrength(text.replace(QUOTED_SENTENCE, '""')) >= STANDING) {
    return isDecision(text) && !text.includes(BULLET) ? 'decisions' : 'instructions';
  }
  return turn <= OPENING_TURNS && isGoal(text) && !isRequest(text) ? 'goals' : 'remarks';
}

interface Weighed extends Entry {
  readonly strength: number;
}

function strongest(entries: readonly Weighed[], most: number): Weighed[] {
  return entries.toSorted((a, b) => b.strength - a.strength).slice(0, most);
}

/** In a short message, a plain statement beside a rule is its reason or its other half. */
function withNeighbours(entries: readonly Weighed[]): Weighed[] {
  const rule = entries.find(({ section }) => section === 'instructions' || section === 'decisions');
  if (!rule || entries.length > SHORT_MESSAGE_PASSAGES || entries.some(({ section }) => section === 'pasted'))
    return [...entries];
  return entries.map((entry) => {
    const { section, strength, text } = entry;
    const isStatement = strength > 0 && strength < STANDING && !isRequest(text) && !text.endsWith(':');
    return section === 'remarks' && isStatement ? { ...entry, section: rule.section } : entry;
  });
}

/** The entries for what a user wrote in one turn. `proposal` is what the assistant had just put to them. */
export function userEntries(text: string, turn: number, proposal: string | undefined): Entry[] {
  const passages = passagesOf(text);
  const weighed = passages.map((passage): Weighed => {
    const strength = cueStrength(passage.text);
    return { section: sectionOf(passage, strength, turn), text: passage.text, turn, strength };
  });
  const own = weighed.filter(({ section }) => section !== 'pasted');
  const pasted = weighed.filter(({ section, strength }) => section === 'pasted' && strength >= STANDING);
  const kept = new Set([...strongest(own, MAX_OWN_PASSAGES), ...strongest(pasted, MAX_PASTED_PASSAGES)]);
  const entries: Entry[] = withNeighbours(weighed.filter((entry) => kept.has(entry)));

  const answer = passages[0];
  if (proposal !== undefined && answer?.source === 'own' && accepts(answer.text)) {
    const isBare = answer.text.length <= 60;
    const accepted: Entry = {
      section: 'decisions',
      text: `${PROPOSED}${proposal} User: ${clip(answer.text, 60)}`,
      turn,
    };
    entries.splice(0, isBare ? 1 : 0, accepted);
  }
  return entries;
}
