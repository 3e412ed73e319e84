import { sameJson } from '../../json/equal.ts';
import { type Round, roundsOf } from '../../log/units.ts';
import type { WireRules } from '../../ports/format.ts';
import type { CallPart, Part, ResultPart } from '../../ports/message.ts';
import { quoteResult } from '../quoting.ts';
import { repaired, type Slot, textPart } from '../slot.ts';
import type { Target } from '../target.ts';
import { type Assignment, CallIds } from './call-ids.ts';
import { type Answer, placeAnswers, sameMembers } from './results.ts';

const OUTCOME_UNKNOWN =
  'No result was recorded for this call. Its outcome is unknown: it may or may not have run.';

interface Call {
  readonly part: CallPart;
  readonly sentId: string;
  /** Its reply's answers, which it joins. */
  readonly answers: Answer[];
  result?: ResultPart;
  isNamed?: boolean;
}

interface Pairing {
  readonly target: Target;
  readonly ids: CallIds;
  /** Calls from earlier rounds that may still get results: the logged id, and the one sent. */
  readonly pending: Map<string, string>;
}

const usesTools = ({ message }: Slot): boolean =>
  message.parts.some(({ type }) => type === 'call' || type === 'result');

function withId<Kind extends Part & { id: string }>(part: Kind, id: string): Kind {
  return part.id === id ? part : { ...part, id };
}

function openCalls(
  reply: Slot,
  calls: Map<string, Call[]>,
  answers: Answer[],
  { ids, target }: Pairing,
): Slot {
  const parts = reply.message.parts.map((part, index) => {
    if (part.type !== 'call') return part;
    const sentId = ids.assign(part.id, `${reply.items[0]?.seq}/${index}`);
    const sameId = calls.get(part.id) ?? [];
    sameId.push({ part, sentId, answers });
    calls.set(part.id, sameId);
    return withId(part, sentId);
  });
  if (sameMembers(parts, reply.message.parts)) return reply;
  return repaired(reply, { ...reply.message, parts }, 'had a call id rewritten', target);
}

/** Where the call or the result has no id, the tool's name pairs them. A call that a result names is kept for it. */
function candidatesFor({ id, name }: ResultPart, calls: Map<string, Call[]>): Call[] | undefined {
  if (name === undefined || (id !== '' && calls.has(id))) return calls.get(id);
  const named = (id === '' ? [...calls.values()].flat() : (calls.get('') ?? [])).filter(
    ({ part, isNamed }) => part.name === name && !isNamed,
  );
  return named.length > 0 ? named : undefined;
}

/** Hands a message's results to their calls, and gives the parts that are left. */
function takeResults(source: Slot, calls: Map<string, Call[]>, { pending, target }: Pairing): Part[] {
  return source.message.parts.flatMap((part): Part[] => {
    if (part.type !== 'result') return [part];
    const candidates = candidatesFor(part, calls);
    const call = candidates?.find(({ result }) => !result);
    const sentId = call?.sentId ?? (candidates ? undefined : pending.get(part.id));
    if (sentId === undefined) {
      const isRepeat = candidates?.some(({ result }) => sameJson(result?.content, part.content));
      return isRepeat ? [] : quoteResult(part);
    }
    if (part.pending) pending.set(part.id, sentId);
    else pending.delete(part.id);
    if (!call) return [withId(part, sentId)];
    call.result = part;
    const mayLackId = target.rules.optionalCallIds && part.id === '';
    call.answers.push({ part: mayLackId ? part : withId(part, sentId), source });
    return [];
  });
}

function pairRound({ replies, followers }: Round<Slot>, pairing: Pairing): Slot[] {
  const calls = new Map<string, Call[]>();
  const opened = replies.map((reply) => {
    const answers: Answer[] = [];
    return { reply: openCalls(reply, calls, answers, pairing), answers };
  });
  for (const part of followers.flatMap(({ message }) => message.parts)) {
    const [call] = (part.type === 'result' && part.id !== '' && calls.get(part.id)) || [];
    if (call) call.isNamed = true;
  }
  const leftovers = new Map(followers.map((source) => [source, takeResults(source, calls, pairing)]));
  for (const { part: unanswered, sentId, answers, result } of [...calls.values()].flat()) {
    if (result) continue;
    answers.push({
      part: {
        type: 'result',
        id: sentId,
        name: unanswered.name,
        content: [textPart(OUTCOME_UNKNOWN)],
        isError: true,
        unanswered,
      },
    });
  }
  return placeAnswers(opened, leftovers, pairing.target);
}

interface Remembered {
  readonly round: Round<Slot>;
  readonly rules: WireRules;
  readonly assignments: readonly Assignment[];
  readonly slots: readonly Slot[];
}

/** By a round's first slot. */
const remembered = new WeakMap<Slot, Remembered>();

function pairsAlike(first: WireRules, second: WireRules): boolean {
  return (
    first.results === second.results &&
    first.maxCallIdLength === second.maxCallIdLength &&
    first.plainCallIds === second.plainCallIds &&
    first.uniqueCallIds === second.uniqueCallIds &&
    first.optionalCallIds === second.optionalCallIds
  );
}

/** `pairRound`, giving the same slots while nothing changes. A call that stays open ties rounds together, so those are not kept. */
function pairedOnce(round: Round<Slot>, pairing: Pairing): readonly Slot[] {
  const {
    ids,
    pending,
    target: { rules },
  } = pairing;
  const { replies, followers } = round;
  const first = (replies[0] ?? followers[0]) as Slot;
  const isAlone = pending.size === 0;
  const last = isAlone ? remembered.get(first) : undefined;
  ids.startRound();
  if (
    last &&
    sameMembers(last.round.replies, replies) &&
    sameMembers(last.round.followers, followers) &&
    pairsAlike(last.rules, rules) &&
    ids.repeat(last.assignments)
  )
    return last.slots;
  if (!replies.some(usesTools) && !followers.some(usesTools)) return replies.concat(followers);
  const slots = pairRound(round, pairing);
  if (isAlone && pending.size === 0)
    remembered.set(first, { round, rules, assignments: ids.assignments, slots });
  return slots;
}

/** Gives every call exactly one result, right behind it, and quotes results that answer nothing. */
export function pairCalls(slots: readonly Slot[], target: Target): Slot[] {
  const pairing: Pairing = { target, ids: new CallIds(target.rules), pending: new Map() };
  if (!slots.some(usesTools)) return [...slots];
  const paired: Slot[] = [];
  for (const round of roundsOf(slots)) {
    for (const slot of pairedOnce(round, pairing)) paired.push(slot);
  }
  return paired;
}
