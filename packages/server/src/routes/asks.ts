import { z } from '@hono/zod-openapi';
import type { Answer } from '@tierline/core';
import type { AskAllInput, ModelFailure, ParallelAnswers, Router } from '@tierline/providers';
import { notConfigured, toHttpError, wordsFor } from '../http/errors.ts';
import { type Route, sessionRoute } from '../http/route.ts';
import { FrameStream } from '../live/frame-stream.ts';
import { lastingAccess, type SessionCall } from '../live/lasting-access.ts';
import { loggable } from '../loggable.ts';
import { usage } from '../schemas/fields.ts';
import { content, contextItem } from '../schemas/item.ts';
import { routing, stream } from '../schemas/run.ts';
import type { Services } from '../services.ts';

const answer = z
  .object({
    model: z.string(),
    text: z.string(),
    truncated: z.boolean(),
    usage,
    cost: z.number().optional(),
    item: contextItem,
  })
  .openapi('Answer');
const failure = z
  .object({ model: z.string(), code: z.string(), message: z.string(), partialId: z.string().optional() })
  .openapi('ModelFailure');
const panel = z.object({ answers: z.array(answer), failures: z.array(failure) });

const question = z.strictObject({
  prompt: content.optional().describe('Without it, the models answer the conversation as it stands.'),
  routing: routing.optional(),
  stream,
});
const asking = {
  method: 'post',
  role: 'editor',
  showsRecalled: true,
  produces: ['text/event-stream'],
} as const;

function shownAnswer({ calls: _, pack: __, ...shown }: Answer): z.output<typeof answer> {
  return shown;
}

function shownFailure(
  { model, code, message, partialId }: ModelFailure,
  { showCauses }: Services,
): z.output<typeof failure> {
  return { model, code, message: wordsFor({ code, message }, showCauses), partialId };
}

function shownPanel({ answers, failures }: ParallelAnswers, services: Services): z.output<typeof panel> {
  return {
    answers: answers.map(shownAnswer),
    failures: failures.map((failed) => shownFailure(failed, services)),
  };
}

/** The ask is not tied to the request, so its answers are logged when the client has gone. */
async function askTogether<Result extends object>(
  call: SessionCall & { readonly body: z.output<typeof question> },
  ask: (router: Router, input: AskAllInput) => Promise<Result>,
): Promise<Response | Result> {
  const { services, session, user, body } = call;
  const { router, runs, asks, askOptions } = services.kit;
  if (!router) throw notConfigured('router', 'agent.model', 'what createRouter gives');
  await runs.requireNone(session);
  const frames = body.stream ? new FrameStream() : undefined;
  let begun: () => void;
  const beginning = new Promise<void>((resolve) => {
    begun = resolve;
  });
  const input: AskAllInput = {
    ...askOptions,
    ...body.routing,
    prompt: body.prompt,
    onText(text, model) {
      frames?.add({ type: 'text', model, text });
      begun();
    },
    onFailure: (failed) => frames?.add({ type: 'failure', failure: shownFailure(failed, services) }),
  };
  const result = runs.counting(user, () =>
    asks.during(session, (signal) => ask(router, { ...input, signal })),
  );
  if (!frames) return result;

  // A failure before the first words still gets its status.
  await Promise.race([beginning, result]);
  result.then(
    (done) => frames.add({ type: 'done', result: done }),
    (cause: unknown) => {
      const error = toHttpError(cause, services.showCauses);
      if (error.status >= 500) services.logger.error({ error: loggable(cause) }, 'an ask broke off');
      frames.add({ type: 'failed', error });
    },
  );
  return frames.respond(lastingAccess(call));
}

export const askRoutes: readonly Route[] = [
  sessionRoute({
    ...asking,
    id: 'askAll',
    path: '/ask-all',
    summary: "Asks several models at once, without tools. The branch goes on after an answer's `choose`.",
    body: question,
    response: panel,
    handle: (call) =>
      askTogether(call, async (router, input) =>
        shownPanel(await router.askAll(call.session, input), call.services),
      ),
  }),
  sessionRoute({
    ...asking,
    id: 'consensus',
    path: '/consensus',
    summary:
      "Asks several models at once. The branch goes on from the pick of the server's judge, or of a vote.",
    body: question.extend({
      sibling: z.boolean().optional().describe('Leaves the winner beside the branch.'),
    }),
    response: panel.extend({
      winner: answer,
      method: z.enum(['vote', 'judge']),
      agreeing: z.array(z.string()).describe("The ids of the winner's item, and of those that say the same."),
      tied: z.boolean(),
      reason: z.string().optional(),
      judgeFailure: failure.optional(),
      judgeCost: z.number().optional(),
    }),
    handle: (call) =>
      askTogether(call, async (router, input) => {
        const { judge } = call.services.kit;
        const found = await router.consensus(call.session, { ...input, judge, sibling: call.body.sibling });
        const { method, tied, reason, judgeCost, judgeFailure } = found;
        return {
          ...shownPanel(found, call.services),
          winner: shownAnswer(found.answers.find(({ item }) => item.id === found.item.id) as Answer),
          agreeing: found.agreeing.map(({ item }) => item.id),
          judgeFailure: judgeFailure && shownFailure(judgeFailure, call.services),
          method,
          tied,
          reason,
          judgeCost,
        };
      }),
  }),
];
