import { type ContextItem, type Session, TierlineError } from '@tierline/core';
import type { Prompt, RunOptions } from '../agent-types.ts';
import { logSaid } from './catch-up.ts';
import { Claim } from './claim.ts';
import type { Desk } from './desk.ts';
import type { Drive } from './drive.ts';
import { falseCount } from './read-record.ts';
import { COUNT_KEY, idsBefore, type RunRecord, runKey, uniqueId } from './run-record.ts';
import type { RunLimits, RunStatus } from './run-types.ts';
import { dropRound } from './unsettled.ts';

const SEARCH_PAGE = 100;
const WAYS_OUT: Partial<Record<RunStatus, string>> = {
  running: 'Wait for it, or cancel it.',
  waiting: 'Decide its approvals, or cancel it.',
  interrupted: 'Resume it, or cancel it.',
};

export function withLimits(base: RunLimits | undefined, changes: RunLimits | undefined): RunLimits {
  const given = Object.entries(changes ?? {}).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given) };
}

/** Stores the session's next run, sets the log up with `begin`, and sets it going. */
async function open(
  desk: Desk,
  session: Session,
  { limits, routing }: RunOptions,
  fields: (id: string) => Pick<RunRecord, 'kind' | 'say' | 'promptId' | 'tipId' | 'planningIds'>,
  begin: (claim: Claim) => Promise<void>,
): Promise<Drive> {
  const { count, version } = await desk.count(session);
  const [last] = await desk.find(session, [String(count)]);
  const fix = last && WAYS_OUT[last.status];
  if (fix) {
    const facts = { runId: String(count), status: last.status };
    throw new TierlineError('conflict', `Run ${count} of this session is ${last.status}.`, { fix, facts });
  }
  if (last) dropRound(last.claim.record);
  const id = String(count + 1);
  const own = fields(id);
  const record: RunRecord = {
    ...{ id, status: 'running', steps: 0, cost: 0, timeMs: 0, createdAt: Date.now(), routing, ...own },
    phase: own.kind === 'task' ? 'planning' : 'executing',
    unsettled: last?.claim.record.unsettled,
    limits: withLimits(desk.setup.limits, limits),
  };
  const claim = new Claim(session, record, 0);
  // Writing the last run again keeps another process from resuming it at this moment.
  const also = [
    { key: COUNT_KEY, value: count + 1, ifVersion: version },
    ...(last ? [last.claim.asWrite()] : []),
  ];
  await claim.save({ also });
  try {
    await begin(claim);
  } catch (error) {
    await session.journal.write([
      { key: runKey(id), value: undefined },
      { key: COUNT_KEY, value: count },
    ]);
    throw error;
  }
  return desk.drive(claim);
}

export function start(
  desk: Desk,
  session: Session,
  kind: RunRecord['kind'],
  content: Prompt,
  options: RunOptions,
): Promise<Drive> {
  return open(
    desk,
    session,
    options,
    (id) => ({ kind, say: { content, key: `run ${uniqueId({ id })}` } }),
    logSaid,
  );
}

async function questionToRepeat(session: Session, itemId: string | undefined): Promise<ContextItem> {
  const items = itemId === undefined ? session.items({ newestFirst: true }) : [await session.item(itemId)];
  for await (const item of items) if (item.role === 'user') return item;
  const problem =
    itemId === undefined ? 'The session has no user message.' : `The item ${itemId} is not a user message.`;
  throw new TierlineError('not_found', problem, {
    fix: 'Give the id of the message to answer again.',
    facts: { kind: 'item', id: itemId },
  });
}

/** The task for which this message asked a plan. */
async function taskOf(desk: Desk, session: Session, itemId: string): Promise<RunRecord | undefined> {
  for (let before = (await desk.count(session)).count + 1; before > 1; before -= SEARCH_PAGE) {
    const page = await desk.find(session, idsBefore(before, SEARCH_PAGE));
    // Runs are numbered without gaps, and a search through a false count of them would never end.
    if (page.length === 0) throw falseCount();
    for (const { claim } of page) {
      if (claim.record.planningIds?.includes(itemId)) return claim.record;
      if (claim.record.promptId === itemId) return undefined;
    }
  }
  return undefined;
}

export async function regenerate(
  desk: Desk,
  session: Session,
  options: RunOptions & { readonly itemId?: string | undefined },
): Promise<Drive> {
  const { id } = await questionToRepeat(session, options.itemId);
  // Answering a task's prompt as a chat would act without an approved plan.
  const task = await taskOf(desk, session, id);
  const own = task
    ? { kind: task.kind, promptId: task.promptId, planningIds: [id] }
    : { kind: 'chat' as const, promptId: id };
  return open(
    desk,
    session,
    options,
    () => ({ ...own, tipId: id }),
    () => session.choose(id),
  );
}
