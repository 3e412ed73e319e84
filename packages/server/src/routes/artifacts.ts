import { z } from '@hono/zod-openapi';
import { type Artifact, artifactsOf, isSecretPath } from '@tierline/agent';
import type { Project } from '@tierline/core';
import { noteArtifact } from '../agent/journal-frames.ts';
import { notConfigured } from '../http/errors.ts';
import { fromCursor, limitOf, nextCursor, pageOfSorted, paging, toCursor } from '../http/paging.ts';
import { PRIVATE_HEADERS } from '../http/responses.ts';
import { projectRoute, type Route } from '../http/route.ts';
import { loggable } from '../loggable.ts';
import { name, time } from '../schemas/fields.ts';
import type { Services } from '../services.ts';
import { requireRole } from '../users/access.ts';

const MOST_A_PAGE = 500;
const PRIVATE_KEY = /^[- ].*-----BEGIN [A-Z ]{0,20}PRIVATE KEY/m;

export const provenance = z
  .object({
    sessionId: z.string(),
    agent: z.string(),
    runId: z.string(),
    packId: z.string().describe("The session's `packs/{id}/replay` gives the request that made it."),
    itemId: z.string(),
    model: z.string(),
  })
  .openapi('Provenance');

const status = z.enum(['proposed', 'applied', 'rejected', 'undone']);
const artifact = z
  .object({
    id: z.string(),
    name: z.string(),
    version: z.int(),
    kind: z.enum(['file', 'patch']),
    status,
    createdAt: time,
    bytes: z.int(),
    isText: z.boolean(),
    files: z.array(z.string()),
    test: z
      .object({
        ok: z.boolean(),
        output: z.string(),
        exitCode: z.int().optional(),
        timedOut: z.boolean().optional(),
        testedAt: time,
      })
      .optional(),
    provenance: provenance.optional(),
  })
  .openapi('Artifact');
const artifactPage = z.object({ artifacts: z.array(artifact), cursor: nextCursor });

/** A model wrote it, so a browser must neither run it nor show it as a page of this origin. */
function download(content: string | Uint8Array, { name: path, kind }: Artifact): Response {
  const fileName = `${path.split('/').at(-1)}${kind === 'patch' ? '.diff' : ''}`.replace(/[^\w.-]/g, '_');
  return new Response(content as ConstructorParameters<typeof Response>[0], {
    headers: {
      ...PRIVATE_HEADERS,
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="${fileName}"`,
      'content-security-policy': "sandbox; default-src 'none'",
    },
  });
}

/** The change is made, so a failure to tell of it is only logged. */
async function tellItsSession(
  { tierline, logger }: Services,
  { owner }: Project,
  changed: Artifact,
): Promise<void> {
  const { sessionId, agent } = changed.provenance ?? {};
  try {
    const session = sessionId !== undefined && (await tierline.findSession(sessionId, { owner, agent }));
    if (session) await noteArtifact(session, changed);
  } catch (error) {
    logger.warn({ error: loggable(error) }, 'a session was not told of its artifact');
  }
}

/** Only the owner has the server run code, or write to its disk. */
function reviewRoute(action: 'test' | 'apply' | 'undo' | 'reject', summary: string): Route {
  return projectRoute({
    id: `${action}Artifact`,
    method: 'post',
    path: `/artifacts/:artifactId/${action}`,
    summary,
    role: action === 'reject' ? 'editor' : 'owner',
    response: artifact,
    async handle({ services, project, user, params: { artifactId: id } }) {
      const { kit, closing: signal } = services;
      if (action !== 'reject' && !kit.hasWorkspaces)
        throw notConfigured('workspaces', 'agent.workspaces', 'a folder');
      if (action === 'test' && !kit.hasGate)
        throw notConfigured('test gate', 'agent.gate', '{ command, args }');
      const artifacts = await kit.artifactsIn(project);
      const before = await artifacts.get(id);
      try {
        if (action === 'reject') return await artifacts.reject(id);
        return await kit.runs.counting(user, () => artifacts[action](id, { signal }));
      } finally {
        // An apply that the gate blocks still leaves its verdict.
        await tellItsSession(services, project, before);
      }
    },
  });
}

const reading = { method: 'get', role: 'viewer' } as const;

export const artifactRoutes: readonly Route[] = [
  projectRoute({
    ...reading,
    id: 'listArtifacts',
    path: '/artifacts',
    summary: 'Files and patches that runs have made, the newest first.',
    query: { ...paging, sessionId: name.optional(), runId: name.optional(), status: status.optional() },
    response: artifactPage,
    async handle({ project, query }) {
      const { sessionId, runId, status: wanted } = query;
      const { artifacts, cursor } = await artifactsOf(project).list({
        ...{ sessionId, runId, status: wanted },
        limit: Math.min(limitOf(query), MOST_A_PAGE),
        cursor: fromCursor(query, z.string()),
      });
      return { artifacts, cursor: cursor && toCursor(cursor) };
    },
  }),
  projectRoute({
    ...reading,
    id: 'listArtifactVersions',
    path: '/artifact-versions',
    summary: 'The artifacts of one name, the oldest first.',
    query: { ...paging, name: z.string().min(1) },
    response: artifactPage,
    async handle({ project, query }) {
      const all = await artifactsOf(project).versions(query.name);
      const { values, cursor } = await pageOfSorted(all, query, ({ version }) => version);
      return { artifacts: values, cursor };
    },
  }),
  projectRoute({
    ...reading,
    id: 'getArtifact',
    path: '/artifacts/:artifactId',
    summary: 'An artifact, with where it came from and its latest test.',
    response: artifact,
    handle: async ({ project, params }) => artifactsOf(project).get(params.artifactId),
  }),
  projectRoute({
    ...reading,
    id: 'readArtifact',
    path: '/artifacts/:artifactId/content',
    summary: "A file's bytes, or a patch as a unified diff, always as a download.",
    produces: ['application/octet-stream'],
    async handle({ project, params: { artifactId: id } }) {
      const artifacts = artifactsOf(project);
      return download(await artifacts.read(id), await artifacts.get(id));
    },
  }),
  projectRoute({
    ...reading,
    id: 'diffArtifact',
    path: '/artifacts/:artifactId/diff',
    summary: 'What applying it changes, as a unified diff.',
    response: z.object({ diff: z.string() }),
    async handle({ services, project, role, params: { artifactId: id } }) {
      const artifacts = await services.kit.artifactsIn(project);
      const [{ files }, diff] = await Promise.all([artifacts.get(id), artifacts.diff(id)]);
      // It shows the file that would be replaced, and a member can have the model save one under any name.
      if (files.some(isSecretPath) || PRIVATE_KEY.test(diff))
        requireRole(role, 'owner', 'see the diff of a file that may hold credentials');
      return { diff };
    },
  }),
  reviewRoute('test', "Runs the server's gate on a copy of the workspace that has the change."),
  reviewRoute('apply', 'Runs the gate, if there is one, and then writes all of its files or none.'),
  reviewRoute('undo', 'Puts back what applying it changed.'),
  reviewRoute('reject', 'Marks it so that it is never applied.'),
];
