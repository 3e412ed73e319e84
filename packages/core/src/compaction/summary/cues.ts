import { oncePerPlan } from '../plan-memo.ts';

/** From this strength on, a sentence is filed as a standing instruction, a fact or a decision. */
export const STANDING = 2;

/** Any of the comma-separated patterns, as whole words, between two optional patterns. */
function anyOf(list: string, before = '\\b', after = '\\b'): RegExp {
  return new RegExp(`${before}(?:${list.trim().split(/,\s+/).join('|')})${after}`);
}

const OPENER =
  '^(?:(?:ok|okay|alright|oh|and|also|so|now|next|then|hey|please|just|btw|great|thanks|cool|yes|no)\\W+){0,3}';
const CLAUSE = '(?:^|[,;:.•—–] ?| - |\\b(?:and|but|so|please|just|also|then) )';

const DECISION =
  anyOf(`decided, decision, (?:went|going|go|sticking|stick|staying) with, settled, agreed, chose, chosen,
  picked, opted, ruled out, signed off, approved, locked in, landed on, final (?:answer|call|choice), it is[.!]?$, verdict,
  (?:we're|we are|we've|we have|we) (?:switch|mov|standardi[sz]|adopt|dropp|commit|keep|us)(?:ing|ed), wins, won,
  we(?:'ll| will) (?:use|go|keep|stay|stick|ship|store|do|call), let's (?:use|keep|stay|call|settle|drop), the plan is`);
const GOAL =
  anyOf(`(?:goal|aim|objective|task) (?:here )?is, (?:i|we)(?:'d| would)? (?:need|want|like) to, help me (?:to )?\\w+,
  (?:i'm|i am|we're|we are) (?:building|writing|planning|working on|trying to|looking to|making|organi[sz]ing|preparing)`);
const TASK = anyOf(
  `fix, add, run, rerun, check, look, read, open, show, tell, give, find, list, explain, summari[sz]e, write, draft, create,
  update, change, rename, move, remove, delete, try, test, implement, refactor, print, search, compare, translate, send,
  describe, review, continue, go on, go ahead, take a look, pull, generate, rewrite, make (?!sure), commit, investigate,
  suggest, calculate, book, see, help, put, revert, (?:can|could|would|will) (?:you|we), let me (?:see|know)`,
  OPENER,
);
/** An order about a kind of thing ("write dates as…") has no word that points at one thing. */
const PARTICULAR = anyOf(
  `the, this, that, these, those, it, them, me, a, an, some, one, two, three, here, there, again, \\d+`,
);
const PAST = anyOf(
  `was, were, had, did, didn't, got, went, broke, came, saw, took, (?:i|we|it|he|she|they|just) \\w{2,}ed`,
);
const STATE = anyOf(
  `(?:is|are)(?! \\w+ing\\b), stays?, go(?:es)?, gets?, lives?, belongs?, means?, comes?, counts?, please[.!]?$`,
);
const POLITE_RULE = anyOf(
  `(?:can|could|would|will) (?:you|we) (?:please )?(?:not|keep|stop|avoid|stick|use|only), would you mind`,
);
const QUESTION = /[?？؟]["')]?$/;

const SCOPE =
  anyOf(`always, never, from (?:now|here|this point|today), going forward, henceforth, in (?:the )?future, whenever,
  (?:every|each|any) ?time, at all (?:times|costs), no matter, under (?:no|any) circumstances?, by default, throughout,
  for the (?:rest|whole|entire|duration|remainder), no exceptions?, without exception, ever, until (?:i|further), regardless,
  everywhere, across the board, as a rule, in general, moving forward, any ?more, no longer, no more, permanently`);

/** Each cue counts once. No single one is needed, and the position of a sentence counts beside them. */
const CUES: readonly (readonly [RegExp, number])[] = [
  [SCOPE, 2.5],
  [DECISION, 2.5],
  [
    anyOf(`rules?, polic(?:y|ies), conventions?, constraints?, requirements?, guidelines?, preferences?, house style, standards?,
      remember, (?:keep|bear) in mind, note that, for the record, fyi, heads.up, important, so you know, be aware, crucial,
      (?:don't|do not) forget, non-negotiable, remind me, for (?:future )?reference, worth knowing, you should know, essential`),
    1.5,
  ],
  [
    anyOf(`must(?:n't)?, shall, (?:has|have|got|needs?) to (?:be|stay|go|have|remain|work|run|use|fit), required?s?, mandatory,
      forbidden, prohibited, banned, off.limits, (?:not|n't) (?:\\w+ )?(?:allowed|permitted|acceptable|an option), no-go,
      out of (?:scope|the question|bounds), off the table, (?:is|are) (?:not )?to be, frozen, insists?, compulsory, may not, (?:is|are) out`),
    2,
  ],
  [
    anyOf(
      `should(?:n't)?, ought, cannot, can't, won't, make sure, ensure, be sure, expects?, needs?, supposed to, doesn't (?:eat|do|like|allow|support|accept)`,
    ),
    1,
  ],
  [
    anyOf(`prefer\\w*, (?:i|we)(?:'d| would) (?:much )?rather, hates?, dislikes?, can't stand, not a fan, (?:don't|do not) (?:want|like|use|eat|do|drink),
      (?:i|we) (?:like|want) (?!to\\b)\\w+, (?:want|like|need) you to, appreciate it if, drives? me, annoys?, pet peeve, works? (?:best|better) for,
      call me, address me, i go by, refer to, my name`),
    2,
  ],
  [
    anyOf(
      `don't, dont, do not, avoid, stop, quit, refrain, no (?!problem|worries|idea|rush|thanks|that|i\\b|it\\b)\\w+, nothing, nobody, steer clear, stay away, hands off, skip, leave, omit`,
      CLAUSE,
    ),
    2,
  ],
  [
    anyOf(
      `use, keep, stick, treat, assume, answer, reply, respond, speak, talk, be, stay, ask, format, prefix, cite, include, limit, follow, spell, sign, end, start, default, favou?r, quote, round, label, flag, warn, wait`,
      CLAUSE,
      ' ',
    ),
    1.5,
  ],
  [anyOf(`all, every\\w*, each, any(?:thing|one|where)?, only, whatever, exclusively, strictly`), 1],
  [
    anyOf(
      `(?:when|if|before|after|unless|once) (?:you|i|we|in doubt|unsure|\\w+ing), without (?:\\w+ing|my)`,
    ),
    1,
  ],
  [anyOf(`instead of, rather than, not, except`), 0.5],
  [
    anyOf(`at (?:most|least), (?:more|less|fewer|longer|later|earlier) than, max(?:imum)?, min(?:imum)?, limit(?:ed)?, cap(?:ped)?, ceiling, budget,
      deadline, due, (?:under|below|above|over|within|up to) \\W?\\d+\\w*, exceed, tops, allerg\\w+, intoleran\\w+, vegan, vegetarian, diabet\\w+,
      wheelchair, colou?r.?blind, dyslexi\\w+, pregnant, time ?zone`),
    1.5,
  ],
  [
    anyOf(
      `(?:my|our) (?:[\\w'-]+ ){1,3}(?:is|are|has|have|lives?|runs?|uses?|works?|can't|only), (?:i'm|i am|we're|we are) (?:an?|on|in|based|\\w+ to), (?:i|we) (?:live|work|use|run|own|have an?|only|deploy|support)`,
    ),
    1.5,
  ],
  [anyOf(`your (?:answers?|repl(?:y|ies)|responses?), answers, replies, responses, messages`), 0.5],
  [
    anyOf(
      `change of plans?, scratch that, correction, on second thought, after all, instead, changed my mind, (?:is|are) now`,
    ),
    1,
  ],
  [
    /必ず|常に|絶対|今後|ないで|禁止|总是|始终|永远|不要|必须|以后|务必|决定|항상|절대|반드시|всегда|никогда|нельзя|\b(?:siempre|nunca|sempre|toujours|jamais|désormais|immer|niemals|nie|altijd|nooit)\b/,
    2.5,
  ],
  // Signs that it was meant for the moment.
  [
    anyOf(
      `still, missing, broken, crash\\w*, fail(?:s|ed|ing), wrong, blank, weird, (?:doesn't|isn't|not) work\\w*, here[.!]?$`,
    ),
    -1,
  ],
  [
    anyOf(
      `for now, right now, this (?:time|once|one), just now, today, tonight, yesterday, this (?:morning|afternoon), last (?:night|week|weekend), quick(?:ly)?, again, yet, a (?:bit|little|sec|second|minute|moment)`,
    ),
    -1,
  ],
  [
    anyOf(
      `(?:this|that|these|those) (?:\\w+ )?(?:file|function|line|test|error|bug|paragraph|sentence|part|section|output|draft|one)s?, lines? \\d+, above[.,]`,
    ),
    -1,
  ],
  [
    anyOf(
      `thanks?, thank you, lol, haha\\w*, hm+, wow, sorry, makes sense, (?:looks?|sounds?) (?:good|great|fine|right), i (?:think|guess|wonder|feel|see), seems?, maybe, interesting`,
    ),
    -1,
  ],
  [
    anyOf(
      `never mind, (?:don't|do not) (?:know|understand|get|see|remember|worry|think), i(?:'ve| have)? (?:never|always) (?:\\w+ed|knew|thought|been|seen|heard|forget|get|wonder), as always`,
    ),
    -3,
  ],
];

function normal(text: string): string {
  return text.toLowerCase().replaceAll('’', "'");
}

function moodOf(words: string): number {
  if (QUESTION.test(words)) return POLITE_RULE.test(words) ? 1 : -2;
  const task = TASK.exec(words);
  if (!task) return STATE.test(words) ? 0.7 : 0;
  const object = words.slice(task[0].length).split(' ', 4);
  return object.length < 4 || PARTICULAR.test(object.slice(0, 3).join(' ')) ? -1.5 : 1;
}

/** How much the wording alone suggests that a sentence is meant to last. Zero is no sign either way. */
export const cueStrength = oncePerPlan((text: string): number => {
  const words = normal(text);
  let strength = 0;
  for (const [cue, weight] of CUES) if (cue.test(words)) strength += weight;
  if (PAST.test(words) && !DECISION.test(words)) strength -= 1;
  if (!SCOPE.test(words)) strength += moodOf(words);
  return Math.min(strength, 5);
});

/** A question, or an order to do one thing. */
export function isRequest(text: string): boolean {
  return moodOf(normal(text)) < 0;
}

export function isDecision(text: string): boolean {
  return DECISION.test(normal(text));
}

export function isGoal(text: string): boolean {
  return GOAL.test(normal(text));
}
