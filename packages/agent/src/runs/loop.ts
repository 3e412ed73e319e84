import { type ContextItem, TierlineError } from '@tierline/core';
import { isOutage } from '../release-later.ts';
import { catchUp } from './catch-up.ts';
import { isLastAnswer, isOnBranch } from './on-branch.ts';
import { abandonRound, logRound, type Round, runRound } from './round.ts';
import { type CallState, type RunRecord, uniqueId } from './run-record.ts';
import type { RunLimits } from './run-types.ts';
import { askModel, type Step } from './step.ts';
import { dropRound } from './unsettled.ts';
import type { Work } from './work.ts';

const DEFAULT_STEPS = 50;
const CUT_OFF =
  'The answer reached its length limit within this call, so it was not run. Send less at a time.';
const LEFT_BEHIND = {
  code: 'conflict',
  message: 'The conversation has gone on without this run. Start another.',
} as const;

function limitReached({ limits, steps, cost }: RunRecord): keyof RunLimits | undefined {
  if (steps >= (limits.steps ?? DEFAULT_STEPS)) return 'steps';
  return limits.cost !== undefined && cost >= limits.cost ? 'cost' : undefined;
}

function unpriced(model: string | undefined): TierlineError {
  return new TierlineError(
    'invalid_option',
    `The model ${model} has no known price, so limits.cost cannot hold.`,
    {
      fix: 'Give it one in the models option of createTierline, or set no limit on cost.',
      facts: { path: 'limits.cost' },
    },
  );
}

function count(record: RunRecord, { item, cost }: Step): void {
  Object.assign(record, {
    tipId: item.id,
    answerId: item.id,
    steps: record.steps + 1,
    cost: record.cost + (cost ?? 0),
  });
}

/** Takes an answer into the record. Gives its round, unless it is the plan or the last word. */
function adopt(record: RunRecord, step: Step): Round | undefined {
  const { item, calls, cost } = step;
  count(record, step);
  if (calls.length === 0) {
    record.status = record.phase === 'planning' ? 'waiting' : 'done';
    record.planGate = record.phase === 'planning' ? uniqueId(record) : undefined;
    return undefined;
  }
  // What is left of cut-off arguments can be valid, and wrong.
  record.round = calls.map(
    (_, index): CallState =>
      item.truncated && index === calls.length - 1 ? { result: { content: CUT_OFF, isError: true } } : {},
  );
  if (cost === undefined && record.limits.cost !== undefined) throw unpriced(item.model);
  return { item, calls };
}

/** Ends a run that the conversation has left behind. It logs what the round has done, unless its call is erased. */
async function leave(work: Work, round?: Round): Promise<void> {
  const { session, record } = work.claim;
  const hasBegun = record.round?.some(({ started, result }) => started || result);
  if (round && hasBegun && !(await session.item(round.item.id)).erased) {
    abandonRound(work, round, 'The conversation went on without this call.');
    await logRound(work, round);
  }
  dropRound(record);
  Object.assign(
    record,
    { status: 'cancelled', say: undefined },
    work.brake.cause !== 'cancel' && { error: LEFT_BEHIND },
  );
}

/** Whether the round is over and logged. */
async function finishRound(work: Work, round: Round): Promise<boolean> {
  const { session, record } = work.claim;
  await runRound(work, round);
  if (work.brake.cause === 'left' || !(await isLastAnswer(session, round.item)))
    return leave(work, round).then(() => false);
  const { cause } = work.brake;
  if (cause === 'cancel') abandonRound(work, round, 'The user cancelled this call.');
  if (cause === 'time') abandonRound(work, round, 'The time ran out during this call.');
  if (record.round?.every(({ result }) => result)) {
    await logRound(work, round);
    return true;
  }
  if (cause === undefined) record.status = 'waiting';
  return false;
}

/** The model's answer to the tip. Undefined when the conversation has gone another way meanwhile. */
async function nextStep(work: Work, tip: ContextItem): Promise<Step | undefined> {
  const { session, record } = work.claim;
  let step: Step;
  try {
    step = await askModel(work);
  } catch (error) {
    if (isOutage(error) || (await isOnBranch(session, tip))) throw error;
    return undefined;
  }
  if (await isOnBranch(session, tip, step.item)) return step;
  count(record, step);
  return undefined;
}

/** Works until the record's status is no longer `running`, or the brake stops it. The caller saves the end. */
export async function loop(work: Work): Promise<void> {
  const { claim, brake } = work;
  const { record } = claim;
  const standing = await catchUp(claim, { keepPartial: brake.cause === 'cancel' });
  if (standing.kind === 'left') return leave(work, standing.round);
  let round = standing.kind === 'round' ? standing.round : undefined;
  let step = standing.kind === 'answered' ? standing.step : undefined;
  const tip = standing.kind === 'unanswered' ? standing.tip : undefined;
  for (;;) {
    if (step) {
      round = adopt(record, step);
      if (!round) return;
      await work.save();
    }
    if (round && !(await finishRound(work, round))) return;
    if (brake.cause) return;
    record.limit = limitReached(record);
    if (record.limit) {
      record.status = 'limited';
      return;
    }
    step = await nextStep(work, round?.item ?? (tip as ContextItem));
    if (!step) return leave(work);
  }
}
