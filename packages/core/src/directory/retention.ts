import { liveCheckpoints } from '../checkpoints/timeline.ts';
import { TierlineError } from '../errors.ts';
import { release } from '../forks/release.ts';
import { callStore } from '../log/records.ts';
import { damaged } from '../log/state.ts';
import type { RetentionOptions } from '../options.ts';
import type { StoredSession } from '../ports/store.ts';
import type { Engine } from '../session/engine.ts';
import { handleOf } from '../session/handle.ts';
import { PROJECT_AGENT, STAGED_AGENT } from '../session/reserved.ts';
import { dropIfAbandoned } from '../transfer/staging.ts';
import { infoOf, type SessionInfo } from './session-info.ts';
import { storedSessions } from './stored-sessions.ts';

export interface RetentionReport {
  /** In a dry run, those that would be deleted. */
  readonly deleted: readonly SessionInfo[];
  /** Old enough, but they have a checkpoint that is marked to keep. */
  readonly spared: readonly SessionInfo[];
}

const ONE_SESSIONS_TROUBLE: readonly string[] = ['store_damaged', 'store_too_new', 'conflict'];

type Verdict = readonly [keyof RetentionReport, SessionInfo];

/** Undefined for a session that was used, moved or deleted in the meantime. */
async function expire(
  { runtime, jobs }: Engine,
  row: StoredSession,
  dryRun: boolean,
): Promise<Verdict | undefined> {
  const verdict = runtime.run(handleOf(row), async (tx): Promise<Verdict | undefined> => {
    if (tx.row.updatedAt !== row.updatedAt || tx.project !== row.project) return undefined;
    const info = await infoOf(tx);
    if ((await liveCheckpoints(tx)).some(({ keep }) => keep)) return ['spared', info];
    if (dryRun) return ['deleted', info];
    jobs?.cancel(tx);
    await release(tx);
    return ['deleted', info];
  });
  return verdict.catch((error: unknown) =>
    TierlineError.is(error, 'not_found') ? undefined : Promise.reject(error),
  );
}

/** Each project that has a policy, with the time before which its sessions are too old. */
async function cutoffsOf(
  { runtime }: Engine,
  owner: string,
  { project, dryRun }: RetentionOptions,
): Promise<Map<string, number>> {
  const cutoffs = new Map<string, number>();
  for await (const row of storedSessions(runtime.store, { owner, project: '' })) {
    if (row.agent === STAGED_AGENT && !dryRun) await dropIfAbandoned(runtime, row);
    if (row.agent !== PROJECT_AGENT || (project ?? row.name) !== row.name) continue;
    const { state, now } = runtime.inspect(row);
    if (state.maxAgeMs !== undefined) cutoffs.set(row.name, now - state.maxAgeMs);
  }
  return cutoffs;
}

/** A damaged session is reported, and keeps no other from its turn. A store that fails ends the run. */
function passOver({ runtime }: Engine, row: StoredSession, error: unknown): undefined {
  if (TierlineError.is(error) && !ONE_SESSIONS_TROUBLE.includes(error.code)) throw error;
  runtime.announcer.error(handleOf(row), TierlineError.is(error) ? error : damaged('log', error));
}

export async function applyRetention(engine: Engine, options: RetentionOptions): Promise<RetentionReport> {
  const { store } = engine.runtime;
  const report = { deleted: [] as SessionInfo[], spared: [] as SessionInfo[] };
  // `{ owner: user?.id }` must not reach every owner.
  const owners = 'owner' in options ? [options.owner ?? ''] : await callStore(() => store.owners());
  for (const owner of owners) {
    for (const [project, updatedAt] of await cutoffsOf(engine, owner, options)) {
      for await (const row of storedSessions(store, { owner, project, after: { updatedAt, key: '' } })) {
        const verdict = await expire(engine, row, options.dryRun === true).catch((error: unknown) =>
          passOver(engine, row, error),
        );
        if (verdict) report[verdict[0]].push(verdict[1]);
      }
    }
  }
  return report;
}
