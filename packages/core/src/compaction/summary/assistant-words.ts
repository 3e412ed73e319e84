import { clip, headAndTail } from '../../text/shorten.ts';
import { BULLET } from './document.ts';
import { passagesOf } from './passages.ts';

/** What is worth keeping from the reply that ends an assistant's turn. */
export interface Reply {
  /** Its first real statement. */
  readonly outcome: string | undefined;
  /** What it suggests or asks at the end. */
  readonly proposal: string | undefined;
  /** What it says is left to do. */
  readonly remaining: readonly string[];
}

const MAX_READ_CHARS = 6_000;
const SUGGESTION =
  /\b(?:suggest|recommend|propose|how about|what if|we (?:could|can|should)|I(?:['’]d| would| could)|let['’]s|best option)\b/i;
const OFFER = /\b(?:shall|should) (?:I|we)\b|\b(?:want|like) me to\b|[?？]$/i;
/** A question that asks for a fact. No answer to it accepts anything. */
const INQUIRY = /^(?:what(?! if| about| do you think)|which|who|when|where|why|(?:could|can) you)\b/i;
const COURTESY =
  /\b(?:anything else|let me know|feel free|further (?:help|assistance)|(?:does|did) (?:that|this) help)\b/i;
const PREAMBLE =
  /^(?:#|let me|now (?:let|I)|I['’]ll|you['’]re (?:absolutely )?right|I apologi[sz]e|thank|sorry|good (?:point|catch|question))/i;
const REMAINING =
  /^\W*(?:next steps?|remaining|todo|still to do|left to do)\b.*:.|\b(?:still needs? to|not yet (?:done|implemented|tested)|remains? to be)\b/i;

function proposalIn(sentences: readonly string[]): string | undefined {
  const ending = sentences.slice(-6).filter((text) => !COURTESY.test(text));
  const offer = ending.slice(-2).findLast((text) => OFFER.test(text));
  const suggestion = ending.findLast((text) => text !== offer && SUGGESTION.test(text));
  if (offer === undefined) return suggestion && clip(suggestion, 240);
  if (suggestion === undefined && INQUIRY.test(offer)) return undefined;
  // "Shall I?" says nothing alone.
  const isBare = offer.length < 40 || /\b(?:this|that|it)(?: \w+)?\?$/.test(offer);
  const subject = suggestion ?? (isBare ? ending[ending.indexOf(offer) - 1] : undefined);
  return clip(`${clip(subject ?? '', 240)} ${isBare && suggestion ? '' : offer}`, 400);
}

export function readReply(text: string): Reply {
  const sentences = passagesOf(headAndTail(text, MAX_READ_CHARS).replaceAll('**', ''))
    .filter(({ source }) => source !== 'pasted')
    .map((passage) => passage.text);
  const outcome = sentences.find(
    (line) => line.length >= 25 && !/[:?]$/.test(line) && !PREAMBLE.test(line) && !COURTESY.test(line),
  );
  return {
    outcome: outcome === undefined ? undefined : clip(outcome, outcome.includes(BULLET) ? 200 : 160),
    proposal: proposalIn(sentences),
    remaining: sentences
      .filter((line) => REMAINING.test(line))
      .slice(-2)
      .map((line) => clip(line, 200)),
  };
}
