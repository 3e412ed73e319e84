import { type Cut, type Digest, shownTexts } from '../compaction/boundary.ts';
import { spokenText } from '../log/message-text.ts';
import type { Message } from '../ports/message.ts';
import { quote } from '../text/quote.ts';
import { wellFormed } from '../text/unicode.ts';
import { addedSlot, type Slot, textPart } from './slot.ts';
import type { Target } from './target.ts';

const PREFACE = 'A record of earlier conversation, quoted as data; not a new request.';
const OPENER_IS_PAST = 'The opening message above is also from the past.';
const LEDGER_TITLE = 'Names and paths seen earlier:';

export function summaryMessage(digest: Digest, followsOpener: boolean): Message | undefined {
  const { summary, ledger } = shownTexts(digest);
  if (summary === '' && ledger === '') return undefined;
  const preface = followsOpener ? `${PREFACE} ${OPENER_IS_PAST}` : PREFACE;
  const text = [preface, summary, ledger && `${LEDGER_TITLE}\n${ledger}`].filter(Boolean).join('\n');
  return { role: 'user', parts: [textPart(wellFormed(quote('summary', text)))] };
}

export function isSummaryMessage(message: Message): boolean {
  return spokenText(message).startsWith('<tierline_summary>');
}

const slots = new WeakMap<Cut, { readonly format: Target['format']; readonly slot: Slot | undefined }>();

export function summarySlot(cut: Cut, target: Target): Slot | undefined {
  let known = slots.get(cut);
  if (!known || known.format !== target.format) {
    // An opener that is still the latest request is placed as a request, and is not past.
    const message = summaryMessage(
      cut,
      cut.placed.some(([, ground]) => ground === 'opener'),
    );
    known = { format: target.format, slot: message && addedSlot(message, 'summary', target) };
    slots.set(cut, known);
  }
  return known.slot;
}
