import type { Session, Store, Tierline } from '@tierline/core';
import type { Router } from '@tierline/providers';
import { HttpError } from '@tierline/server';
import type {
  Analysed,
  ProjectList,
  RecordedReply,
  Resent,
  SearchResults,
  StudioSetup,
  TurnPage,
} from '@tierline/studio';
import { packOf } from './pack-numbers.ts';
import { listProjects } from './projects.ts';
import { recordedReply } from './recorded-reply.ts';
import { badRequest, countIn, decodeSegment, readBody, readJson } from './request-input.ts';
import { resend } from './resend.ts';
import { searchAll } from './search/search-all.ts';
import type { Settings } from './settings.ts';
import type { Transcripts } from './transcripts.ts';
import { Turns } from './turns.ts';

const TURNS_A_PAGE = 200;
const MOST_TURNS = 1000;
const MOST_BUDGET = 10_000_000;
const MOST_UPLOAD_MIB = 64;
const MOST_QUERY_CHARS = 1000;

interface Surroundings extends Pick<Settings, 'setup' | 'engine'> {
  readonly tierline: Tierline;
  /** The engine's, so it decrypts. */
  readonly store: Store;
  readonly owner: string | undefined;
  readonly router: Router | undefined;
  readonly transcripts: Transcripts;
}

interface Call extends Surroundings {
  readonly turns: Turns;
  readonly request: Request;
  readonly query: URLSearchParams;
  /** The ids in the path, decoded. */
  readonly ids: readonly string[];
}

type Handler = (
  call: Call,
) => Promise<StudioSetup | ProjectList | TurnPage | RecordedReply | Resent | Analysed | SearchResults>;

async function sessionOf({ tierline, owner, query, ids: [id = ''] }: Call): Promise<Session> {
  const session = await tierline.findSession(id, { owner, agent: query.get('agent') || undefined });
  if (session) return session;
  throw new HttpError('not_found', `There is no session ${JSON.stringify(id)}.`, {
    fix: 'Check the id and the agent.',
    facts: { kind: 'session', id },
  });
}

async function getTurns(call: Call): Promise<TurnPage> {
  const before = countIn(call.query, 'before', Number.MAX_SAFE_INTEGER);
  const limit = countIn(call.query, 'limit', MOST_TURNS) ?? TURNS_A_PAGE;
  return call.turns.page(await sessionOf(call), { before, limit });
}

async function getReply(call: Call): Promise<RecordedReply> {
  const session = await sessionOf(call);
  return recordedReply(session, await packOf(session, call.ids[1] ?? ''));
}

async function postSearch(call: Call): Promise<SearchResults> {
  const { query } = await readJson(call.request);
  if (typeof query !== 'string' || query.length > MOST_QUERY_CHARS)
    throw badRequest('query', `is not a text of at most ${MOST_QUERY_CHARS} characters`, 'Give a few words.');
  return searchAll(call, query, call.request.signal);
}

async function postResend(call: Call): Promise<Resent> {
  const { request, router, setup, ids } = call;
  const { model } = await readJson(request);
  if (!router)
    throw new HttpError('not_configured', 'The Studio has no model.', {
      fix: setup.warnings?.[0] ?? `Set one of ${setup.missingKeys.join(', ')} in .env, and start it again.`,
    });
  const known = setup.models.map(({ id }) => id);
  if (typeof model !== 'string' || !known.includes(model))
    throw badRequest('model', "is not one of the Studio's", `Give one of ${known.join(', ')}.`);
  const session = await sessionOf(call);
  return resend({ ...call, router }, { session, model, packId: ids[1] ?? '', signal: request.signal });
}

async function postTranscript({ request, query, transcripts }: Call): Promise<Analysed> {
  const bytes = await readBody(request, MOST_UPLOAD_MIB, 'Use tierline replay --db or tierline import.');
  const budget = countIn(query, 'budget', MOST_BUDGET);
  const name = (query.get('name') ?? '').replace(/\p{Cc}/gu, ' ').trim() || 'transcript';
  return transcripts.add({ bytes, name, budget }, request.signal);
}

/** A path's ids are written `:name`. */
export const ROUTES: readonly (readonly [method: string, path: string, handle: Handler])[] = [
  ['GET', '/studio/setup', async ({ setup }) => setup],
  ['GET', '/studio/projects', ({ store, owner = '' }) => listProjects(store, owner)],
  ['GET', '/studio/sessions/:id/turns', getTurns],
  ['POST', '/studio/sessions/:id/packs/:packId/resend', postResend],
  ['GET', '/studio/sessions/:id/packs/:packId/reply', getReply],
  ['POST', '/studio/search', postSearch],
  ['POST', '/studio/transcripts', postTranscript],
  ['POST', '/studio/sample', ({ transcripts }) => transcripts.sample()],
];

const patternOf = (path: string): RegExp => new RegExp(`^${path.replace(/:\w+/g, '([^/]+)')}$`);

/** The routes under `/studio`. Failures are thrown. */
export function studioRoutes(surroundings: Surroundings): (request: Request) => Promise<Response> {
  const turns = new Turns();
  const routes = ROUTES.map(([method, path, handle]) => ({ method, pattern: patternOf(path), handle }));
  return async (request) => {
    const { pathname, searchParams: query } = new URL(request.url);
    const route = routes.find(({ pattern }) => pattern.test(pathname));
    const fix = 'Load the page again.';
    if (!route)
      throw new HttpError('not_found', 'There is no such route.', { fix, facts: { kind: 'route' } });
    if (route.method !== request.method)
      throw new HttpError('method_not_allowed', `This route takes ${route.method}.`, { fix });
    const ids = (route.pattern.exec(pathname) ?? []).slice(1).map(decodeSegment);
    const result = await route.handle({ ...surroundings, turns, request, query, ids });
    return Response.json(result, { headers: { 'cache-control': 'no-store' } });
  };
}
