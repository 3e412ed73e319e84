import type { Session, ToolCall } from '@tierline/core';
import type { CallRef, RunRecord } from './run-record.ts';

// Calls that were begun and have no known outcome. The same call again needs approval, until it has run to its end.

const MOST_KEPT = 100;

function canonical({ name, input }: ToolCall): string {
  return JSON.stringify([name, input], (_, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

export function noteUnsettled(record: RunRecord, index: number): void {
  record.unsettled = [...(record.unsettled ?? []), [record.tipId as string, index] as const].slice(
    -MOST_KEPT,
  );
}

/** For a round that will not be logged. */
export function dropRound(record: RunRecord): void {
  for (const [index, { started, result }] of (record.round ?? []).entries())
    if (started && !result) noteUnsettled(record, index);
  record.round = undefined;
}

export async function unsettledLike(
  session: Session,
  { unsettled = [] }: RunRecord,
  call: ToolCall,
): Promise<CallRef[]> {
  const alike: CallRef[] = [];
  for (const ref of unsettled) {
    const earlier = (await session.toolCalls(ref[0]))[ref[1]];
    if (earlier && canonical(earlier) === canonical(call)) alike.push(ref);
  }
  return alike;
}

export async function noteSettled(session: Session, record: RunRecord, call: ToolCall): Promise<void> {
  const alike = await unsettledLike(session, record, call);
  record.unsettled = record.unsettled?.filter((ref) => !alike.includes(ref));
}
