// What English phrasing tells about a query or a passage. Text in other languages is ranked without it.

import { once } from '../../once.ts';
import { termsOf } from '../analysis/terms.ts';

/** Analysed at its first use, which spares each import that work. */
function termSet(words: string): Pick<ReadonlySet<string>, 'has'> {
  const terms = once(() => new Set(termsOf(words)));
  return { has: (term) => terms().has(term) };
}

/** They frame a request, and say little of its subject. */
export const FRAMING = termSet(`tell say mention talk discuss describe explain ask remember remind recall
  earlier previous previously recent recently ago conversation chat kind type sort thing something anything
  many much often long please help need want know think wonder like get give make take go use let ever still
  according regarding specific exactly likely`);

/** A message of only these, and of framing words, has no subject. */
export const CHATTER =
  termSet(`ok okay k kk alright right yes yeah yep yup nope nah sure fine good great nice cool
  awesome amazing perfect excellent wonderful lovely brilliant interesting thanks thank thx ty cheers appreciate
  welcome hi hello hey yo bye goodbye morning afternoon evening night day today tonight tomorrow later soon now
  see look sound seem work sense understand agree continue proceed ahead carry keep next try retry stop wait
  sorry worry problem never mind lol haha hahaha hmm hm oh ah wow oops really well lot bit little everything
  nothing way time one helpful love glad happy hope care new fun funny true correct wrong actually maybe
  totally absolutely definitely indeed got gotcha finish best bad mate fair enough start ready back moment second meet weekend
  gracias merci danke grazie obrigado hola bonjour hallo ciao vale si oui ja спасибо привет хорошо да нет
  谢谢 好的 你好 ありがとうございます こんにちは はい 감사합니다 네`);

/** They can be part of a subject, but turn up in talk of anything, so that sharing one shows nothing. */
export const EVERYDAY =
  termSet(`write draft create add change fix run check show find put set turn call read list
  suggest recommend translate summarize summarise convert rewrite repeat return break open close move bring leave
  send come feel become mean happen hold play live eat buy pay learn avoid remove update test finish end begin
  short shorter shortest longer longest big bigger small smaller large larger high low better worse worst easy easier
  hard simple simpler clear clearer quick quickly fast faster slow old less least few another else different similar
  first last third two three four five six seven eight nine ten hundred half whole full free real possible exact
  minute hour week month year people person user friend life world place part point line word sentence number name
  example idea question answer reason result detail difference cause system case fact side step version stuff quote
  instead already always almost even yet around without away down`);

const TIME_QUESTION = /\b(?:when|how long|(?:what|which) (?:year|month|day|date|time))\b/i;
const TIME_WORDS =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this|past) (?:night|week|weekend|month|year|spring|summer|fall|autumn|winter)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:day|week|month|year)s|(?:19|20)\d\d)\b/i;
const ABOUT_ASSISTANT =
  /\b(?:(?:did|had) you|you(?:'ve|'d| have| had)? (?:\w{2,20}[^e\W]ed|said|told|gave|wrote|made|found)|your (?:\w{1,20} )?(?:answer|advice|suggestion|recommendation|list|plan)s?)\b/i;
const ABOUT_USER =
  /\b(?:my|mine|our|(?:did|have|had|was|am) (?:i|we)|i(?:'ve| have| had| was)|i (?:\w{2,20}[^e\W]ed|said|told|went|bought|got|took)|(?:what|where|when|who|which|many|much|often)(?: \w{1,20}){0,3} do i)\b/i;
const LOOKS_BACK =
  /\b(?:remember|remind|recall|earlier|previous(?:ly)?|last time|ago|(?:did|have|had|were) we|we (?:\w{2,20}[^e\W]ed|said|chose|had)|what was|what were)\b/i;

const GREETED =
  /\b((?:[Hh](?:i|ey|ello)|[Tt]hank(?:s| you)|[Bb]ye|[Mm]orning),?) \p{Lu}\p{Ll}{1,20}(?=[,.!?]|$| how)/gu;

/** To greet someone is not to ask about them. */
export const withoutAddressee = (query: string): string => query.replace(GREETED, '$1');
export const isQuestion = (query: string): boolean =>
  /[?？؟]|\b(?:what|where|when|who|which|why|how)\b/i.test(query);
/** The verb in "the hotel that you suggested" says whose words are wanted. Those words seldom hold it. */
export const isReporting = (before: string, word: string): boolean =>
  /^(?:suggest|recommend|propose|advise|list|name|offer|provide)(?:e?d)?$/i.test(word) &&
  (word.endsWith('ed') ? /\byou(?:'ve|'d| have| had)? $/i : /\bdid you $/i).test(before);
export const asksForTime = (query: string): boolean => TIME_QUESTION.test(query);
export const tellsTime = (text: string): boolean => TIME_WORDS.test(text);
export const endsInQuestion = (text: string): boolean => /[?？؟]\s*$/.test(text.slice(-8));

/** Whose words a question is about: "what did you suggest", "where is my hotel". */
export function roleAskedAbout(query: string): 'user' | 'assistant' | undefined {
  if (ABOUT_ASSISTANT.test(query)) return 'assistant';
  return ABOUT_USER.test(query) ? 'user' : undefined;
}

export const looksBack = (query: string): boolean =>
  LOOKS_BACK.test(query) || roleAskedAbout(query) !== undefined;
