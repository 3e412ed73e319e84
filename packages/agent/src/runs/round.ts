import { type ContextItem, TierlineError, type ToolCall } from '@tierline/core';
import { messageOf } from '../failure.ts';
import type { Checked } from '../tools/toolbox.ts';
import { gateFor } from './gates.ts';
import { isLastAnswer } from './on-branch.ts';
import { type Place, resultFrame, runCall, unlessHalted } from './run-call.ts';
import { type CallResult, type CallState, uniqueId } from './run-record.ts';
import { noteSettled, noteUnsettled } from './unsettled.ts';
import type { Work } from './work.ts';

const DEFAULT_PARALLEL_TOOLS = 8;
const TOO_LARGE = 'The tool ran, but its result is too large to keep. Ask for less.';

/** An answer with calls. The record's `round` holds their states. */
export interface Round {
  readonly item: ContextItem;
  readonly calls: readonly ToolCall[];
}

const statesOf = ({ claim }: Work): CallState[] => claim.record.round as CallState[];

/** Gives up the largest results, as many as the store's limit demands, or the run could never go on. */
export async function withinLimit(states: readonly CallState[], write: () => Promise<void>): Promise<void> {
  const size = (state?: CallState): number => state?.result?.content.length ?? 0;
  for (;;) {
    try {
      return await write();
    } catch (error) {
      const [largest] = [...states].sort((a, b) => size(b) - size(a));
      if (!TierlineError.is(error, 'limit_exceeded') || !largest || size(largest) <= TOO_LARGE.length)
        throw error;
      largest.result = { content: TOO_LARGE, isError: true };
    }
  }
}

async function settle(work: Work, { item, calls }: Round, index: number): Promise<void> {
  const { setup, claim, brake } = work;
  const [call, state] = [calls[index] as ToolCall, statesOf(work)[index] as CallState];
  if (state.result || brake.stopped.aborted) return;
  const place: Place = { item, index, name: call.name };
  const checking = setup.toolbox
    .check(call, claim.record.phase === 'planning')
    .catch((error: unknown): Checked => ({ refusal: `The arguments are invalid: ${messageOf(error)}` }));
  // A schema and a rule for approval are the host's code, and may hang.
  const checked = await unlessHalted(checking, brake.stopped);
  if (!checked) return;
  if ('refusal' in checked) {
    state.result = { content: checked.refusal, isError: true };
    return work.emit(resultFrame(place, state.result));
  }
  const kind = await unlessHalted(gateFor(work, call, state, checked), brake.stopped);
  if (brake.stopped.aborted) return;
  if (kind) {
    state.gate = { id: uniqueId(claim.record), kind };
    return;
  }
  const { tool, input } = checked;
  if (!tool.readOnly && !state.started) {
    if (!(await isLastAnswer(claim.session, item))) return brake.stop('left');
    state.started = true;
    await work.save();
    if (brake.stopped.aborted) state.started = undefined;
    if (!state.started) return;
  }
  state.result = await runCall(work, place, tool, input);
  if (!state.result) return;
  if (state.approved) await noteSettled(claim.session, claim.record, call);
  if (!tool.readOnly) await work.save();
  work.emit(resultFrame(place, state.result));
}

/** Runs each call that may run. Those that are left without a result wait at a gate, or were stopped. */
export async function runRound(work: Work, round: Round): Promise<void> {
  const waiting = round.calls.keys();
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    try {
      for (const index of waiting) await settle(work, round, index);
    } catch (error) {
      failures.push(error);
      work.brake.halt('failure');
    }
  };
  const lanes = Math.min(round.calls.length, work.setup.parallelTools ?? DEFAULT_PARALLEL_TOOLS);
  await Promise.all(Array.from({ length: lanes }, lane));
  if (failures.length > 0) throw failures[0];
}

/** Gives a result to each call that has none, since the run will not come back to it. */
export function abandonRound(work: Work, { item, calls }: Round, why: string): void {
  const { record } = work.claim;
  for (const [index, state] of statesOf(work).entries()) {
    if (state.result) continue;
    const { name } = calls[index] as ToolCall;
    const outcome = state.started
      ? 'It had begun, and may or may not have taken effect.'
      : 'It has changed nothing.';
    if (state.started) noteUnsettled(record, index);
    state.gate = undefined;
    state.result = { content: `${why} ${outcome}`, isError: true };
    work.emit(resultFrame({ item, index, name }, state.result));
  }
}

export async function logRound(work: Work, { item, calls }: Round): Promise<void> {
  const { session, record } = work.claim;
  const states = statesOf(work);
  await work.claim.confirm();
  await withinLimit(states, () => {
    const results = calls.map(({ id }, index) => ({ id, ...(states[index]?.result as CallResult) }));
    return session.recordResults(results, { answerId: item.id });
  });
  record.round = undefined;
}
