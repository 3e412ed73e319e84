import { z } from '@hono/zod-openapi';
import type { Run, RunInfo, RunLimits, RunOptions } from '@tierline/agent';
import { checkRouting } from '../agent/check-routing.ts';
import { LIMITS, type WaryAgent } from '../agent/stored-runs.ts';
import { HttpError, notFound } from '../http/errors.ts';
import { fromCursor, nextCursor, paging, takePage } from '../http/paging.ts';
import { type Call, type Route, sessionRoute } from '../http/route.ts';
import { invalid } from '../http/validate.ts';
import { FrameStream } from '../live/frame-stream.ts';
import { lastingAccess, type SessionCall } from '../live/lasting-access.ts';
import { content } from '../schemas/item.ts';
import { routing, runInfo, runLimits, stream } from '../schemas/run.ts';
import { requireRole } from '../users/access.ts';

const RUNS_A_PAGE = 20;
const RUN_ID = /^[1-9]\d{0,14}$/;

const limits = runLimits.optional().describe("Up to the server's.");
const runOptions = { limits, routing: routing.optional(), stream };

/** The model may repeat what was recalled, and its tools may fetch it. */
const working = {
  method: 'post',
  role: 'editor',
  showsRecalled: true,
  response: runInfo,
  produces: ['text/event-stream'],
  statuses: [202, 200],
} as const;

type RunCall = SessionCall &
  Pick<Call, 'subject'> & { readonly body: RunOptions & { readonly stream?: boolean | undefined } };

function checkCeilings(given: RunLimits = {}, ceilings: RunLimits): void {
  for (const limit of LIMITS) {
    if ((given[limit] ?? 0) > (ceilings[limit] ?? Number.POSITIVE_INFINITY))
      throw invalid('body', `limits.${limit}`, `is over this server's ${ceilings[limit]}`);
  }
}

/** The run is not tied to the request, so it goes on when the client has gone. */
async function setToWork(
  call: RunCall,
  begin: (agent: WaryAgent, options: RunOptions) => Promise<Run>,
): Promise<Response | RunInfo> {
  const { services, session, body, subject } = call;
  const { agent, runs, ceilings, requireModel } = services.kit;
  const model = requireModel();
  checkCeilings(body.limits, ceilings);
  await checkRouting(model, session, body.routing);
  const frames = body.stream ? new FrameStream() : undefined;
  const options = { limits: body.limits, routing: body.routing };
  const run = await runs.start(call, () => begin(agent, options), frames?.add);
  subject.target ??= run.id;
  return frames?.respond(lastingAccess(call)) ?? services.kit.shown.run(run);
}

function startingRoute(id: string, path: string, summary: string, start: 'run' | 'task'): Route {
  return sessionRoute({
    ...working,
    id,
    path,
    summary,
    body: z.strictObject({ prompt: content, ...runOptions }),
    handle: (call) =>
      setToWork(call, (agent, options) => agent[start](call.session, call.body.prompt, options)),
  });
}

export const runRoutes: readonly Route[] = [
  startingRoute(
    'startRun',
    '/runs',
    "Logs a prompt, and has the server's model answer it with its tools.",
    'run',
  ),
  startingRoute('startTask', '/tasks', 'Starts a run that plans first, and waits for approval.', 'task'),
  sessionRoute({
    ...working,
    id: 'regenerate',
    path: '/runs/regenerate',
    summary: "Answers a user's message again, on a new branch. Default: the latest.",
    body: z.strictObject({ itemId: z.string().max(200).optional(), ...runOptions }),
    handle: (call) =>
      setToWork(call, (agent, options) =>
        agent.regenerate(call.session, { ...options, itemId: call.body.itemId }),
      ),
  }),
  sessionRoute({
    ...working,
    id: 'resumeRun',
    path: '/runs/resume',
    summary: 'Goes on with the latest run, if it is interrupted, failed or limited.',
    body: z.strictObject({ limits, stream }),
    handle: (call) =>
      setToWork(call, async (agent) => {
        const run = await agent.resume(call.session, { limits: call.body.limits });
        if (run) return run;
        throw new HttpError('conflict', 'This session has no run to resume.', { fix: 'Start one.' });
      }),
  }),
  sessionRoute({
    id: 'cancelRun',
    method: 'post',
    path: '/runs/cancel',
    summary: 'Ends the latest run and any parallel ask, on whatever node. A partial answer is kept.',
    role: 'editor',
    response: z.object({ run: runInfo.optional() }),
    async handle({ services: { kit }, session, subject }) {
      const [run] = await Promise.all([kit.agent.cancel(session), kit.asks.stop(session)]);
      subject.target = run?.id;
      return { run: run && kit.shown.run(run) };
    },
  }),
  sessionRoute({
    id: 'listRuns',
    method: 'get',
    path: '/runs',
    summary: 'Runs and tasks, the newest first.',
    role: 'viewer',
    query: paging,
    response: z.object({ runs: z.array(runInfo), cursor: nextCursor }),
    async handle({ services, session, query }) {
      const limit = Math.min(query.limit ?? RUNS_A_PAGE, RUNS_A_PAGE * 5);
      const before = fromCursor(query, z.string().regex(RUN_ID));
      const runs = await services.kit.agent.runs(session, { before, limit: limit + 1 });
      const { values, cursor } = await takePage(runs, { limit }, { position: ({ id }) => id });
      return { runs: values.map(services.kit.shown.run), cursor };
    },
  }),
  sessionRoute({
    id: 'getRun',
    method: 'get',
    path: '/runs/:runId',
    summary: 'A run, with the approvals that it waits for.',
    role: 'viewer',
    response: runInfo,
    async handle({ services, session, params: { runId } }) {
      const run = RUN_ID.test(runId) && (await services.kit.agent.getRun(session, runId));
      if (!run) throw notFound('run', runId);
      return services.kit.shown.run(run);
    },
  }),
  sessionRoute({
    ...working,
    id: 'approve',
    path: '/approvals/:approvalId/approve',
    summary: "Approves a plan, or one in its place. Only the owner may approve a tool's call.",
    body: z.strictObject({ plan: z.string().optional(), stream }),
    async handle(call) {
      const { services, session, params, role, body } = call;
      const run = await services.kit.agent.getRun(session);
      const approval = run?.approvals.find(({ id }) => id === params.approvalId);
      if (!approval) throw notFound('approval', params.approvalId);
      // A plan unlocks nothing that an editor's own chat could not do.
      if (approval.kind !== 'plan') requireRole(role, 'owner', "approve a tool's call");
      return setToWork(call, (agent) => agent.approve(session, approval.id, { plan: body.plan }));
    },
  }),
  sessionRoute({
    ...working,
    id: 'reject',
    path: '/approvals/:approvalId/reject',
    summary: 'Refuses a call or a plan, and tells the model why. Without a reason, a plan ends its task.',
    body: z.strictObject({ reason: z.string().optional(), stream }),
    handle: (call) =>
      setToWork(call, (agent) =>
        agent.reject(call.session, call.params.approvalId, { reason: call.body.reason }),
      ),
  }),
];
