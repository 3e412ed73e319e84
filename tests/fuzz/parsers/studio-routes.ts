import { parseTranscript } from '../../../packages/cli/src/input/transcript.ts';
import { createFront } from '../../../packages/cli/src/studio/front.ts';
import { playForExport } from '../../../packages/cli/src/studio/playing.ts';
import { ROUTES, studioRoutes } from '../../../packages/cli/src/studio/routes.ts';
import { Transcripts } from '../../../packages/cli/src/studio/transcripts.ts';
import { once } from '../../../packages/core/src/once.ts';
import { dialects, openai } from '../../support/dialects.ts';
import { collect, type Parser } from '../parser.ts';
import { toJson } from '../places.ts';
import { type Address, casesFor, REFUSALS, readAnswer, toRequest } from './route-call.ts';
import { MODEL, OWNER, router, type Served, serve } from './served.ts';
import { logger, newStage } from './stage.ts';
import { sealed } from './transfer.ts';
import { requestsIn } from './wire-samples.ts';

const TOKEN = 'a-token-of-the-tests';
const HEADERS = {
  host: 'localhost:8790',
  origin: 'http://localhost:8790',
  authorization: `Bearer ${TOKEN}`,
  'sec-fetch-site': 'same-origin',
};
const UPLOAD = { method: 'POST', path: '/studio/transcripts' };
const setup = {
  ...{ version: '1', database: 'chat.db', python: false, limits: { steps: 5 }, missingKeys: [] },
  models: [{ id: MODEL, vendor: 'OpenAI' }],
};

/** What the Studio's player does with a file, in this process, where a crash shows as itself. */
async function play(transcript: unknown): Promise<string> {
  const { tierline, end } = newStage();
  const playing = { sessionId: 'played', name: 'chat.json', budget: 8000 };
  const { pieces } = await playForExport(tierline, parseTranscript(toJson(transcript), 'chat.json'), playing);
  const text = (await collect(pieces)).join('');
  await end();
  return text;
}

const played = once(() => play(requestsIn(openai)[0]));

async function send({ rig }: Served, address: Address, call: unknown): Promise<string> {
  const { tierline, fetch: api } = rig.server;
  const transcripts = new Transcripts(tierline, OWNER);
  const surroundings = { tierline, store: rig.store, owner: OWNER, router, transcripts, setup, engine: {} };
  const failures: unknown[] = [];
  const front = createFront({
    ...{ token: TOKEN, files: new Map(), api, routes: studioRoutes(surroundings) },
    logger: { ...logger, error: (fields) => void failures.push(fields) },
  });
  const request = toRequest(address, call);
  for (const [name, value] of Object.entries(address.headers ? {} : HEADERS))
    request.headers.set(name, value);
  const response = await front(request);
  if (failures.length > 0) throw new Error(JSON.stringify(failures[0]));
  return readAnswer(response);
}

const ofPack = { id: 'chat', agent: '', packId: '' };

/** A valid call of each route. The headers are read before any route is, so one spoils them for all. */
const CALLS: Record<string, Record<string, unknown>> = {
  '/studio/setup': HEADERS,
  '/studio/projects': {},
  '/studio/sample': {},
  '/studio/sessions/:id/turns': { id: 'chat', agent: '', before: 9, limit: 5 },
  '/studio/sessions/:id/packs/:packId/resend': { ...ofPack, body: { model: MODEL } },
  '/studio/sessions/:id/packs/:packId/reply': ofPack,
  '/studio/search': { body: { query: 'the harbour report' } },
  '/studio/transcripts': { name: 'my chat.json', budget: 8000 },
};

function toParser([method, path]: (typeof ROUTES)[number]): Parser {
  const call = CALLS[path];
  if (!call) throw new Error(`The fuzz tests have no call of ${path}.`);
  const address = { method, path, headers: call === HEADERS ? Object.keys(HEADERS) : undefined };
  return {
    name: `${method} ${path}`,
    samples: async () => ['packId' in call ? { ...call, packId: (await serve('idle')).ids.packId } : call],
    refusals: REFUSALS,
    cases: 4 * casesFor(call),
    async start() {
      const served = await serve('idle');
      // Anything but an export would start a process. Uploads are spoiled below.
      const upload = path === UPLOAD.path && { body: await played() };
      return { ...served, read: (input) => send(served, address, upload ? { ...input, ...upload } : input) };
    },
  };
}

/** Records can each be sound and still disagree, as in a damaged store. */
function unlessRefusedOrDamaged(error: { code: never }): void {
  if (![...REFUSALS, 'store_damaged'].includes(error.code)) throw error;
}

/** Looks at the session that an upload made, as the page does. */
async function lookAt(served: Served, answer: string): Promise<void> {
  const { sessionId: id, agent = '' } = JSON.parse(answer);
  const get = (path: string, more = {}): Promise<string> =>
    send(served, { method: 'GET', path: `/studio/sessions/:id${path}` }, { id, agent, ...more });
  for (const { packId } of JSON.parse(await get('/turns')).turns)
    await get('/packs/:packId/reply', { packId });
}

function uploading(
  parser: Omit<Parser, 'start' | 'refusals'>,
  toExport: (input: unknown) => Promise<string>,
): Parser {
  return {
    ...parser,
    refusals: REFUSALS,
    async start() {
      const served = await serve();
      let answer = '';
      return {
        ...served,
        async read(input) {
          answer = await send(served, UPLOAD, { body: await toExport(input) });
        },
        use: () => lookAt(served, answer).catch(unlessRefusedOrDamaged),
      };
    },
  };
}

const entries = async (): Promise<unknown[]> => JSON.parse(await played());

export const studioParsers: readonly Parser[] = [
  ...ROUTES.map(toParser).filter(({ cases }) => cases > 0),
  uploading(
    {
      name: 'a transcript given to the Studio',
      samples: () => dialects.map((each) => requestsIn(each)[0]),
      cases: 40,
    },
    play,
  ),
  uploading(
    {
      name: 'an export given to the Studio',
      samples: async () => [(await entries()).slice(1, -1)],
      cases: 40,
    },
    async (rest) => sealed([(await entries())[0], rest].flat()),
  ),
];
