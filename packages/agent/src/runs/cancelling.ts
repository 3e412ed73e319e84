import type { Session } from '@tierline/core';
import type { Desk } from './desk.ts';
import type { Drive } from './drive.ts';
import { infoOf } from './run-info.ts';
import { cancelKey } from './run-record.ts';
import type { RunInfo } from './run-types.ts';

const POLL_MS = 100;
/** For a run in another process, which then still ends when it sees the request. */
const PATIENCE_MS = 5000;

/** Gives the drive that is ending the run, or else the run as it stands. */
async function attempt(desk: Desk, session: Session, id: string): Promise<Drive | RunInfo | undefined> {
  const [found] = await desk.find(session, [id]);
  if (!found) return undefined;
  const { status, claim, drive } = found;
  drive?.brake.halt('cancel');
  const isAtRest = status !== 'running' && status !== 'done' && status !== 'cancelled';
  if (isAtRest && id === String((await desk.count(session)).count)) return desk.take(claim, 'cancel');
  // Also for a run here, whose process may end before it has stored that.
  if (status === 'running' && (drive || !(await session.journal.get(cancelKey(id)))))
    await session.journal.write([{ key: cancelKey(id), value: true }]);
  return drive ?? infoOf(session, claim.record, status);
}

export async function cancel(desk: Desk, session: Session, id: string): Promise<RunInfo | undefined> {
  for (let waitedMs = 0; ; waitedMs += POLL_MS) {
    const outcome = await desk.inTurn(session, () => attempt(desk, session, id));
    if (outcome && 'done' in outcome) {
      const { text: _, ...run } = await outcome.done;
      // It may have reached a gate or a limit just before.
      if (run.status !== 'waiting' && run.status !== 'limited') return run;
    } else if (outcome?.status !== 'running' || waitedMs >= PATIENCE_MS) return outcome;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
