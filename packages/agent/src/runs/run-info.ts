import type { Session, ToolCall } from '@tierline/core';
import type { RunRecord } from './run-record.ts';
import type { Approval, RunInfo, RunStatus } from './run-types.ts';

async function approvalsOf(session: Session, record: RunRecord): Promise<Approval[]> {
  const { id: runId, status, tipId, planGate, round = [] } = record;
  if (status !== 'waiting' || tipId === undefined) return [];
  if (planGate) {
    const { text: plan, truncated } = await session.item(tipId);
    return [{ id: planGate, runId, kind: 'plan', plan, ...(truncated && { truncated }) }];
  }
  const calls = await session.toolCalls(tipId);
  return round.flatMap(({ gate }, index) => (gate ? { ...gate, runId, call: calls[index] as ToolCall } : []));
}

export async function infoOf(
  session: Session,
  record: RunRecord,
  status: RunStatus = record.status,
): Promise<RunInfo> {
  const { id, kind, phase, promptId, answerId, steps, cost, timeMs, limit, error } = record;
  return {
    ...{ id, kind, status, phase, promptId, answerId, steps, cost, timeMs },
    createdAt: new Date(record.createdAt),
    approvals: status === 'waiting' ? await approvalsOf(session, record) : [],
    ...(limit && { limit }),
    ...(error && { error }),
  };
}
