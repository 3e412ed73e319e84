import { z } from '@hono/zod-openapi';
import type { Session, SessionInfo } from '@tierline/core';
import { nextCursor, paging } from '../http/paging.ts';
import { jsonResponse } from '../http/responses.ts';
import { type Route, route, sessionRoute } from '../http/route.ts';
import { addressable, inWorkspace, name, ofSession } from '../schemas/fields.ts';
import { displayName, sessionInfo, sessionSettings } from '../schemas/session.ts';
import type { Services } from '../services.ts';
import { type MemberRole, requireRole } from '../users/access.ts';

const newId = addressable.min(1).describe('Default: a random one.');

/** Ids are unique in a workspace, so a member who could choose one would learn which are taken outside the project. */
function checkChoices(
  role: MemberRole,
  { id, spendingLimit }: { id?: unknown; spendingLimit?: unknown },
): void {
  if (id !== undefined) requireRole(role, 'owner', "choose a session's id");
  if (spendingLimit !== undefined) requireRole(role, 'owner', 'set a spending limit');
}

/** A run would go on with another project's files and workspace, for a prompt that was not written for them. */
async function checkMove({ kit }: Services, session: Session, project: string | undefined): Promise<void> {
  if (project !== undefined && project !== (await session.info()).project)
    await kit.runs.requireNone(session);
}

/** Another's workspace can be entered only through a project. */
async function roleInWorkspace(
  { access }: Services,
  user: string,
  { owner, project = '' }: { owner: string; project: string | undefined },
  needed: MemberRole,
): Promise<MemberRole> {
  return owner === user ? 'owner' : (await access.project(user, { id: project, owner }, needed)).role;
}

function offspringRoute(id: string, path: string, summary: string, call: 'fork' | 'newFromTask'): Route {
  return sessionRoute({
    id,
    method: 'post',
    path,
    summary,
    role: 'editor',
    body: z.strictObject({ id: newId, name: displayName }).partial(),
    response: sessionInfo,
    statuses: [201],
    async handle({ session, role, body, subject }): Promise<SessionInfo> {
      checkChoices(role, body);
      const child: Session = await session[call](body);
      subject.target = child.id;
      return child.info();
    },
  });
}

export const sessionRoutes: readonly Route[] = [
  route({
    id: 'createSession',
    method: 'post',
    path: '/v1/sessions',
    summary: 'Creates a session. One that exists under this id is given these settings, and answers 200.',
    query: inWorkspace,
    body: z.strictObject({ id: newId, agent: name, ...sessionSettings }).partial(),
    response: sessionInfo,
    statuses: [201, 200],
    async handle({ services, user, query: { owner = user }, body, subject }) {
      const { tierline } = services;
      const { id = crypto.randomUUID(), name: shownName, ...settings } = body;
      const { agent, project } = settings;
      Object.assign(subject, { owner, session: id, agent, project });
      checkChoices(await roleInWorkspace(services, user, { owner, project }, 'editor'), body);
      const existed = body.id !== undefined && (await tierline.findSession(id, { owner, agent }));
      if (existed) await checkMove(services, existed, project);
      const session = await tierline.session(id, { ...settings, owner });
      if (shownName !== undefined) await session.rename(shownName);
      return jsonResponse(await session.info(), existed ? 200 : 201);
    },
  }),
  route({
    id: 'listSessions',
    method: 'get',
    path: '/v1/sessions',
    summary: "The picker: sessions, the most recently changed first. Another's workspace needs a project.",
    query: {
      ...paging,
      ...ofSession,
      project: name.optional(),
      query: z.string().max(1000).optional().describe('Words from the id, name, goal, model or a message.'),
      archived: z.enum(['true', 'false', 'all']).optional(),
    },
    response: z.object({ sessions: z.array(sessionInfo), cursor: nextCursor }),
    async handle({ services, user, query: { owner = user, archived, ...filter }, subject }) {
      const { project } = filter;
      Object.assign(subject, { owner, project });
      await roleInWorkspace(services, user, { owner, project }, 'viewer');
      return services.tierline.sessions({
        ...filter,
        owner,
        archived: archived === 'all' ? 'all' : archived === 'true',
      });
    },
  }),
  sessionRoute({
    id: 'getSession',
    method: 'get',
    path: '',
    summary: 'A session, as the picker shows it.',
    role: 'viewer',
    response: sessionInfo,
    handle: ({ session }) => session.info(),
  }),
  sessionRoute({
    id: 'updateSession',
    method: 'patch',
    path: '',
    summary: 'Changes settings. Only the owner may change the project or the spending limit.',
    role: 'editor',
    body: z.strictObject({ ...sessionSettings, archived: z.boolean() }).partial(),
    response: sessionInfo,
    async handle({ services, session, role, body, subject }) {
      checkChoices(role, body);
      subject.project = body.project;
      if (body.project !== undefined) requireRole(role, 'owner', 'move a session');
      await checkMove(services, session, body.project);
      await session.update(body);
      return session.info();
    },
  }),
  sessionRoute({
    id: 'deleteSession',
    method: 'delete',
    path: '',
    summary: 'Removes a session for good.',
    role: 'owner',
    handle: ({ session }) => session.delete(),
  }),
  offspringRoute('forkSession', '/fork', 'A new session that goes on from here.', 'fork'),
  offspringRoute(
    'newFromTask',
    '/new-from-task',
    'An empty session with the goal, pins and a summary of this one.',
    'newFromTask',
  ),
  sessionRoute({
    id: 'resetSession',
    method: 'post',
    path: '/reset',
    summary: 'Starts an empty branch. The old one stays in the log.',
    role: 'editor',
    handle: ({ session }) => session.reset(),
  }),
];
