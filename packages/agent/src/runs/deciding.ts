import { type Session, TierlineError } from '@tierline/core';
import type { Claim } from './claim.ts';
import type { Desk } from './desk.ts';
import type { Drive } from './drive.ts';
import { goAhead, planAgain } from './planning.ts';
import type { CallState, RunRecord } from './run-record.ts';
import { noteUnsettled } from './unsettled.ts';

export type Decision =
  | { readonly isApproved: true; readonly plan?: string | undefined }
  | { readonly isApproved: false; readonly reason?: string | undefined };

async function decidePlan(desk: Desk, claim: Claim, decision: Decision): Promise<Drive> {
  const { session, record } = claim;
  const key = `plan ${record.planGate}`;
  record.planGate = undefined;
  const task = await session.item(record.promptId as string);
  const plan = await session.item(record.tipId as string);
  if (task.erased || plan.erased) return desk.take(claim, 'cancel');
  if (decision.isApproved) {
    record.say = {
      content: goAhead(task.text, decision.plan ?? plan.text, decision.plan !== undefined),
      key,
    };
    record.phase = 'executing';
  } else if (decision.reason?.trim()) record.say = { content: planAgain(decision.reason), key };
  return desk.take(claim, record.say ? undefined : 'cancel');
}

function decideCall(record: RunRecord, state: CallState, decision: Decision): void {
  const isRetry = state.gate?.kind === 'retry';
  state.gate = undefined;
  if (decision.isApproved) {
    Object.assign(state, { approved: true, started: undefined });
    return;
  }
  const refusal = isRetry
    ? 'This call was begun before, and may or may not have taken effect. The user chose not to repeat it.'
    : 'The user did not approve this call, so it was not run.';
  state.result = {
    content: decision.reason?.trim() ? `${refusal} They said: ${decision.reason}` : refusal,
    isError: true,
  };
  if (state.started) noteUnsettled(record, (record.round as CallState[]).indexOf(state));
}

export async function decide(desk: Desk, session: Session, id: string, decision: Decision): Promise<Drive> {
  const found = await desk.latest(session);
  const claim = found?.status === 'waiting' ? found.claim : undefined;
  if (claim?.record.planGate === id) return decidePlan(desk, claim, decision);
  const state = claim?.record.round?.find(({ gate }) => gate?.id === id);
  if (!claim || !state) {
    throw new TierlineError('not_found', `The approval ${JSON.stringify(id)} is not open in this session.`, {
      fix: 'It may have been decided already. getRun gives the open ones.',
      facts: { kind: 'approval', id },
    });
  }
  if (decision.isApproved && decision.plan !== undefined) {
    throw new TierlineError('invalid_option', 'options.plan is given, but this approval is for a call.', {
      fix: 'To change its arguments, reject it with a reason.',
      facts: { path: 'options.plan' },
    });
  }
  decideCall(claim.record, state, decision);
  if (!claim.record.round?.some(({ gate }) => gate)) return desk.take(claim);
  await claim.save();
  return desk.drive(claim);
}
