import type { Message, Part, ResultPart } from '../../ports/message.ts';
import { addedSlot, repaired, type Slot } from '../slot.ts';
import type { Target } from '../target.ts';

/** A result, and the message that it came in. A made-up result has none. */
export interface Answer {
  readonly part: ResultPart;
  readonly source?: Slot;
}

export function sameMembers<Member>(first: readonly Member[], second: readonly Member[]): boolean {
  return first.length === second.length && first.every((part, index) => part === second[index]);
}

function resultsFirst(parts: readonly Part[]): Part[] {
  return parts.toSorted((a, b) => Number(b.type === 'result') - Number(a.type === 'result'));
}

function messageOf(parts: readonly Part[], base: Message | undefined): Message {
  const role = parts.every((part) => part.type === 'result') ? 'tool' : 'user';
  // A message that is itself the result cannot serve as the shell of anything else.
  const isShell = base?.parts.every((part) => part.native !== base.native);
  return base && (isShell || role === base.role) ? { ...base, role, parts } : { role, parts };
}

function resultSlot(answers: readonly Answer[], rest: readonly Part[], reply: Slot, target: Target): Slot {
  const parts = resultsFirst([...answers.map(({ part }) => part), ...rest]);
  const sources = [...new Set(answers.flatMap(({ source }) => source ?? []))];
  const [first] = sources;
  if (first && sameMembers(parts, first.message.parts)) return first;

  const madeUp = answers.filter(({ source }) => !source).length;
  const notes =
    madeUp > 0
      ? [`#${reply.items[0]?.seq} had ${madeUp} unanswered call(s), now marked as of unknown outcome.`]
      : [];
  const message = messageOf(parts, first?.message);
  if (!first) return addedSlot(message, 'repaired', target, notes);
  const merged: Slot = {
    ...first,
    form: sources.find(({ form }) => form !== 'verbatim')?.form ?? 'verbatim',
    items: sources.flatMap(({ items }) => items),
    repairs: [...sources.flatMap(({ repairs }) => repairs), ...notes],
  };
  return repaired(merged, message, 'had its results rearranged to match their calls', target);
}

function leftoverSlot(source: Slot, parts: readonly Part[], target: Target): Slot {
  if (sameMembers(parts, source.message.parts)) return source;
  if (parts.length === 0) {
    return {
      ...repaired(source, source.message, 'repeats a result, and is left out', target),
      form: 'omitted',
    };
  }
  return repaired(
    source,
    messageOf(resultsFirst(parts), source.message),
    'had results moved out or quoted',
    target,
  );
}

/** Lays out one round: each reply, its results, and then what else the followers held. */
export function placeAnswers(
  replies: readonly { readonly reply: Slot; readonly answers: readonly Answer[] }[],
  leftovers: Map<Slot, Part[]>,
  target: Target,
): Slot[] {
  const slots: Slot[] = [];
  const [firstFollower] = leftovers.keys();
  for (const { reply, answers } of replies) {
    slots.push(reply);
    if (target.rules.results === 'message-each') {
      for (const answer of answers) slots.push(resultSlot([answer], [], reply, target));
    } else if (answers.length > 0) {
      // Words that came with the first results stay in that message.
      const keepsRest =
        firstFollower && answers[0]?.source === firstFollower && reply === replies.at(-1)?.reply;
      const rest = keepsRest ? (leftovers.get(firstFollower) ?? []) : [];
      if (keepsRest) leftovers.set(firstFollower, []);
      const isIntact = keepsRest && sameAnswers(answers, rest, firstFollower);
      slots.push(isIntact ? firstFollower : resultSlot(answers, rest, reply, target));
    }
  }
  const answering = new Set(replies.flatMap(({ answers }) => answers.map(({ source }) => source)));
  const lastAnswering = [...leftovers.keys()].findLastIndex((source) => answering.has(source));
  for (const [index, [source, parts]] of [...leftovers].entries()) {
    if (parts.length === 0 && answering.has(source)) continue;
    const slot = leftoverSlot(source, parts, target);
    const isOvertaken = slot === source && index < lastAnswering;
    slots.push(
      isOvertaken
        ? repaired(slot, slot.message, 'came before a result, and is sent behind it', target)
        : slot,
    );
  }
  return slots;
}

/** Whether a message already holds just these results, before anything else, in whatever order. */
function sameAnswers(
  answers: readonly Answer[],
  rest: readonly Part[],
  { message: { parts } }: Slot,
): boolean {
  const wanted = new Set([...answers.map(({ part }) => part), ...rest]);
  const isComplete = wanted.size === parts.length && parts.every((part) => wanted.has(part));
  return isComplete && sameMembers(parts, resultsFirst(parts));
}
