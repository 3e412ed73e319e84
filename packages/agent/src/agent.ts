import { type Session, TierlineError } from '@tierline/core';
import { schemas } from './agent-checks.ts';
import type { Agent, AgentOptions } from './agent-types.ts';
import { check } from './check.ts';
import { cancel } from './runs/cancelling.ts';
import { decide } from './runs/deciding.ts';
import { Desk, type Found } from './runs/desk.ts';
import type { Drive } from './runs/drive.ts';
import { infoOf } from './runs/run-info.ts';
import { idsBefore } from './runs/run-record.ts';
import type { Run, RunInfo, RunLimits, RunStatus } from './runs/run-types.ts';
import { regenerate, start, withLimits } from './runs/starting.ts';
import { Toolbox } from './tools/toolbox.ts';

const DEFAULT_PAGE = 20;
const DEFAULT_GRACE_MS = 10_000;

const describe = ({ claim, status }: Found): Promise<RunInfo> => infoOf(claim.session, claim.record, status);

/** One session's damage must not leave the others' runs waiting at every start. */
function passOverDamage(sessionId: string, error: unknown): undefined {
  if (!TierlineError.is(error, 'export_damaged') && !TierlineError.is(error, 'store_damaged')) throw error;
  console.error(`Tierline: resumeAll passed over the session ${JSON.stringify(sessionId)}.`, error);
}

/** A tool loop over a chat model or a router. Throws `invalid_option`. */
export function createAgent(given: AgentOptions): Agent {
  check(schemas.agent, given, 'options');
  const desk = new Desk({ ...given, toolbox: new Toolbox(given.tools ?? [], given.recall !== false) });

  const toRun = ({ claim: { session, record }, done, frames }: Drive): Run => ({
    id: record.id,
    done,
    cancel: async () => (await cancel(desk, session, record.id)) ?? done,
    [Symbol.asyncIterator]: () => frames[Symbol.asyncIterator](),
  });

  const inTurn = async <Result>(session: Session, task: () => Promise<Result>): Promise<Result> => {
    check(schemas.session, session, 'session');
    return desk.inTurn(session, task);
  };

  const starter =
    (kind: RunInfo['kind']): Agent['run'] =>
    async (session, prompt, options = {}) => {
      check(schemas.prompt, prompt, 'prompt');
      check(schemas.run, options, 'options');
      return toRun(await inTurn(session, () => start(desk, session, kind, prompt, options)));
    };

  const resume = (
    session: Session,
    from: readonly RunStatus[],
    limits?: RunLimits,
  ): Promise<Run | undefined> =>
    inTurn(session, async () => {
      const { claim, status } = (await desk.latest(session)) ?? {};
      if (!claim || !from.includes(status as RunStatus)) return undefined;
      claim.record.limits = withLimits(claim.record.limits, limits);
      return toRun(await desk.take(claim));
    });

  return {
    run: starter('chat'),
    task: starter('task'),

    async regenerate(session, options = {}) {
      check(schemas.regenerate, options, 'options');
      return toRun(await inTurn(session, () => regenerate(desk, session, options)));
    },

    async approve(session, id, options = {}) {
      check(schemas.id, id, 'approvalId');
      check(schemas.approve, options, 'options');
      return toRun(await inTurn(session, () => decide(desk, session, id, { ...options, isApproved: true })));
    },

    async reject(session, id, options = {}) {
      check(schemas.id, id, 'approvalId');
      check(schemas.reject, options, 'options');
      return toRun(await inTurn(session, () => decide(desk, session, id, { ...options, isApproved: false })));
    },

    async cancel(session) {
      const { count } = await inTurn(session, () => desk.count(session));
      return cancel(desk, session, String(count));
    },

    async resume(session, options = {}) {
      check(schemas.resume, options, 'options');
      return resume(session, ['interrupted', 'failed', 'limited'], options.limits);
    },

    async resumeAll(options = {}) {
      check(schemas.resumeAll, options, 'options');
      const { tierline } = given;
      const runs: Run[] = [];
      let cursor: string | undefined;
      do {
        const page = await tierline.sessions({ ...options, archived: 'all', limit: 1000, cursor });
        for (const { id, owner, agent } of page.sessions) {
          const run = await tierline
            .findSession(id, { owner, agent })
            .then((session) => session && resume(session, ['interrupted']))
            .catch((error: unknown) => passOverDamage(id, error));
          if (run) runs.push(run);
        }
        ({ cursor } = page);
      } while (cursor !== undefined);
      return runs;
    },

    async getRun(session, id) {
      check(schemas.id.optional(), id, 'runId');
      return inTurn(session, async () => {
        const found = id === undefined ? await desk.latest(session) : (await desk.find(session, [id]))[0];
        if (found || id === undefined) return found && describe(found);
        throw new TierlineError('not_found', `There is no run ${JSON.stringify(id)} in this session.`, {
          fix: 'Give an id from runs.',
          facts: { kind: 'run', id },
        });
      });
    },

    async runs(session, options = {}) {
      check(schemas.runs, options, 'options');
      const { before = Number.POSITIVE_INFINITY, limit = DEFAULT_PAGE } = options;
      return inTurn(session, async () => {
        const ids = idsBefore(Math.min((await desk.count(session)).count + 1, Number(before)), limit);
        return Promise.all((await desk.find(session, ids)).map(describe));
      });
    },

    async close(options = {}) {
      check(schemas.close, options, 'options');
      await desk.close(options.graceMs ?? DEFAULT_GRACE_MS);
    },
  };
}
