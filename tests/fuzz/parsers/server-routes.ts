import { paramNames, type Route } from '../../../packages/server/src/http/route.ts';
import { allRoutes } from '../../../packages/server/src/routes/index.ts';
import { routeCases } from '../../server/route-cases.ts';
import type { Parser } from '../parser.ts';
import { casesFor, REFUSALS, readAnswer, toRequest } from './route-call.ts';
import { MODEL, OWNER, type Served, serve } from './served.ts';

type Fields = Record<string, unknown>;

const run = { limits: { steps: 2 }, routing: { models: [MODEL], prefer: 'order' }, stream: false };

/** A valid value for each field that a route may declare. `{name}` stands for one of the server's ids. */
const USUAL: Fields = {
  ...{ id: 'other', owner: OWNER, agent: '', project: 'team', user: 'eddie', sessionId: 'chat', runId: '1' },
  ...{ limit: 5, cursor: [0], order: 'oldest', after: 0, before: 9, version: 1, status: 'proposed' },
  ...{ name: 'The crates', goal: 'Find the crate.', model: MODEL, budget: 8000, spendingLimit: 5 },
  ...{ archived: false, label: 'Before the move', keep: true, scope: 'project', partial: 'keep' },
  ...{ force: true, fast: true, background: false, maxFileBytes: 1000, format: 'markdown' },
  ...{ cache: true, oversize: 'clip', profile: 'simple', aside: false, state: { weather: 'It rains.' } },
  ...{ recall: { tokens: 100, tools: true, grade: 'cheap' }, ...run, 'Idempotency-Key': 'first' },
  ...{ itemId: '{itemId}', laterPackId: '{packId}', pack: '{openPackId}' },
};

/** By operation, where the usual value would be refused, or would reach little. */
const OWN: Record<string, Fields> = {
  listSessions: { archived: 'all', cursor: '{sessionsCursor}' },
  listRuns: { cursor: ['9'] },
  listMembers: { cursor: ['0a'] },
  listSharedProjects: { cursor: ['0a'] },
  listAudit: { cursor: ['zz'] },
  listArtifacts: { cursor: ['9'] },
  streamEvents: { cursor: '{liveCursor}', 'Last-Event-ID': '{liveCursor}' },
  import: { id: 'chat', body: '{export}' },
  appendItems: {
    body: [
      { role: 'user', content: 'Where is it?', name: 'Ada', createdAt: '2026-01-01T00:00:00Z', pinned: true },
      { role: 'user', content: [{ type: 'image', url: 'data:image/png;base64,AAAA' }] },
    ],
  },
  addFiles: { files: [{ path: 'docs/a.txt', content: 'QSBub3RlLg==', encoding: 'base64', stamp: '1' }] },
};

/** Those that only a call to the server gives. */
async function furtherIds({ rig }: Served): Promise<Fields> {
  const { tierline } = rig.server;
  const { ok, call } = rig.withToken(undefined);
  const session = await tierline.findSession('chat', { owner: OWNER });
  const { packs } = await ok('GET', '/v1/sessions/chat/packs');
  const { text } = await call('GET', '/v1/sessions/chat/export');
  const { cursor: liveCursor } = await session!.updates();
  await tierline.session('second', { owner: OWNER });
  const { cursor: sessionsCursor } = await tierline.sessions({ owner: OWNER, limit: 1 });
  return { openPackId: packs.at(-1).id, export: text, liveCursor, sessionsCursor };
}

/** Every field that the route declares is in it, so that none can be missed. */
function templateOf({ id, path, query, headers, body, rawBody }: Route): Fields {
  const given = routeCases[id];
  const isOfProject = path.startsWith('/v1/projects');
  const asked = Object.fromEntries(new URLSearchParams(given?.query));
  const sent = typeof given?.body === 'object' ? given.body : {};
  const fill = (shape: object | undefined, values: Fields): Fields =>
    Object.fromEntries(
      Object.keys(shape ?? {}).map((name) => {
        const value = OWN[id]?.[name] ?? values[name] ?? USUAL[name];
        if (value === undefined) throw new Error(`The fuzz tests have no value for ${name} of ${id}.`);
        return [name, value];
      }),
    );
  const params = Object.fromEntries(paramNames(path).map((name) => [name, USUAL[name] ?? `{${name}}`]));
  return {
    ...params,
    ...('id' in params && { id: isOfProject ? 'team' : 'chat' }),
    ...('memoryId' in params && isOfProject && { memoryId: '{projectMemoryId}' }),
    ...fill({ ...query, ...headers }, asked),
    ...((body ?? rawBody) && {
      body: OWN[id]?.body ?? { ...sent, ...fill(Object(body).shape, { ...sent }) },
    }),
  };
}

async function send(route: Route, { rig }: Served, call: unknown): Promise<void> {
  const response = await rig.server.fetch(
    toRequest({ ...route, headers: Object.keys(route.headers ?? {}) }, call),
  );
  // They never end.
  if (route.id === 'streamEvents' && response.ok) return response.body?.cancel();
  await readAnswer(response);
}

function toParser(route: Route): Parser {
  const template = templateOf(route);
  const stage =
    routeCases[route.id]?.stage ?? (/artifact|tools|runId/.test(route.path) ? 'limited' : undefined);
  return {
    name: `${route.method.toUpperCase()} ${route.path}`,
    async samples() {
      const served = await serve(stage);
      const ids: Fields = { project: 'team', ...served.ids };
      if (/\{(openPackId|export|\w+Cursor)\}/.test(JSON.stringify(template)))
        Object.assign(ids, await furtherIds(served));
      const withId = (_: string, value: unknown): unknown =>
        typeof value === 'string' && /^\{\w+\}$/.test(value) ? ids[value.slice(1, -1)] : value;
      return [JSON.parse(JSON.stringify(template), withId)];
    },
    refusals: REFUSALS,
    cases: casesFor(template),
    async start() {
      const served = await serve(stage);
      return { ...served, read: (call) => send(route, served, call) };
    },
  };
}

/** From the server's own table, less the routes that take nothing. */
export const serverRouteParsers: readonly Parser[] = allRoutes.map(toParser).filter(({ cases }) => cases > 0);
