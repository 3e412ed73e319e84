import { clip } from '../../text/shorten.ts';
import { oncePerPlan } from '../plan-memo.ts';
import { attributedLines, type Passage } from './attribution.ts';
import { BULLET } from './document.ts';
import { splitSentences } from './sentences.ts';

const MAX_LIST_CHARS = 260;
const LIST_ITEM = /^(?:[-*•–]|\d{1,2}[.)]) (?:\[[ xX]\] )?/;

/**
 * A message's prose as sentences, each with its source. A list stays with its lead-in, which may reverse
 * its meaning ("never do these:"). Code is left out.
 */
export const passagesOf = oncePerPlan((message: string): readonly Passage[] => {
  const passages: Passage[] = [];
  let leadIn: string | undefined;
  for (const { text, source } of attributedLines(message)) {
    const item = text.replace(LIST_ITEM, '');
    const last = passages.at(-1);
    const isUnmarkedItem = leadIn?.endsWith(':') && item.length < 100 && /^[^#].*[^.!?:]$/.test(item);
    const isItem = item !== text || isUnmarkedItem;
    const sameSide = last !== undefined && (last.source === 'pasted') === (source === 'pasted');
    if (leadIn !== undefined && sameSide && isItem && item.length <= MAX_LIST_CHARS) {
      const fits = last.text.length + item.length <= MAX_LIST_CHARS || !last.text.includes(BULLET);
      if (fits) passages.pop();
      passages.push({ text: `${fits ? last.text : leadIn}${BULLET}${item}`, source });
      continue;
    }
    const sentences = splitSentences(item);
    for (const sentence of sentences) passages.push({ text: sentence, source });
    const closing = sentences.at(-1);
    const leads =
      closing !== undefined && (/[:：]$/.test(closing) || (item === text && !closing.endsWith('?')));
    leadIn = leads ? clip(closing, 80) : undefined;
  }
  return passages;
});
