import { z } from '@hono/zod-openapi';
import { type Route, route } from '../http/route.ts';
import { addressable, name } from '../schemas/fields.ts';
import { formats } from '../schemas/format.ts';

const OPAQUE = 'The rest is written by `tierline.sync`, and checked by the engine.';
const anySession = z.looseObject({ protocol: z.int() }).describe(OPAQUE);
const oneSession = anySession.extend({ id: name.min(1), agent: name }).describe(OPAQUE);

function syncRoute(
  call: 'list' | 'pull' | 'push',
  id: string,
  summary: string,
  body: z.ZodType<{ protocol: number; id?: string; agent?: string }>,
): Route {
  return route({
    id,
    method: 'post',
    path: `/v1/sync/${call}`,
    summary,
    body,
    response: z.looseObject({}).describe('For `tierline.sync` to read.'),
    audited: call === 'push',
    async handle({ services: { tierline, kit }, user, body: request, subject }) {
      const { id: sessionId, agent = '' } = request;
      Object.assign(subject, { session: sessionId, agent: agent || undefined });
      // A push may move the head or the project from under a run.
      if (call === 'push' && sessionId) await kit.runs.requireNoneIn({ sessionId, agent, owner: user });
      return (await tierline.asRemote({ owner: user, formats })[call](request)) as Record<string, unknown>;
    },
  });
}

/** Only the caller's own workspace: a push may erase, and move a session to another project. */
export const syncRoutes: readonly Route[] = [
  syncRoute('list', 'listForSync', "A page of the caller's sessions, with their versions.", anySession),
  syncRoute('pull', 'pullSession', 'A page of what a device lacks of a session.', oneSession),
  syncRoute(
    'push',
    'pushSession',
    "Merges a page of a device's session, which it creates if need be. Safe to repeat.",
    oneSession.extend({ id: addressable.min(1) }).describe(OPAQUE),
  ),
];
