import { listen } from '@tierline/server';
import { expect, onTestFinished, test } from 'vitest';
import { fullAgent } from './full-agent.ts';
import { answerOf, type Caller, tokenFor, useRig } from './harness.ts';
import { routeCases } from './route-cases.ts';
import { staged } from './staging.ts';
import { chatReply, chatRequest, newWorkspace } from './workspace.ts';

const ITEMS = '/v1/sessions/a/items';
const say = (content: unknown) => ({ role: 'user', content });

async function setUp(options?: Parameters<typeof useRig>[0]) {
  const rig = useRig(options);
  await rig.as('alice').ok('POST', '/v1/sessions', { id: 'a' });
  return { rig, alice: rig.as('alice') };
}

test.each<[string, string, unknown, number, string, string]>([
  ['malformed JSON', ITEMS, '{"role": "user", ', 400, 'invalid_json', 'body'],
  ['invalid UTF-8', ITEMS, Uint8Array.of(0x22, 0xff, 0x22), 400, 'invalid_json', 'body'],
  ['no body', ITEMS, undefined, 400, 'invalid_request', 'item.role'],
  ['null', ITEMS, 'null', 400, 'invalid_request', 'item'],
  [
    'a wrong role',
    ITEMS,
    [say('fine'), { role: 'king', content: '' }],
    400,
    'invalid_request',
    'items[1].role',
  ],
  ['wrong content', ITEMS, say(7), 400, 'invalid_request', 'item.content'],
  ['an unknown field', ITEMS, { ...say(''), colour: 1 }, 400, 'invalid_request', 'item.colour'],
  [
    'a wrong date',
    ITEMS,
    { ...say(''), createdAt: '2020-02-30T00:00:00Z' },
    400,
    'invalid_request',
    'item.createdAt',
  ],
  ['too many items', ITEMS, `[${'0,'.repeat(200_000)}0]`, 400, 'invalid_request', 'body'],
  ['millions of values', ITEMS, `[${'0,'.repeat(3e6)}0]`, 413, 'limit_exceeded', '[2000000]'],
  ['too many parts', ITEMS, say(Array(20_000).fill(0)), 400, 'invalid_request', 'item.content'],
  [
    'deep nesting',
    ITEMS,
    `[0,{"a\\"]":"[","content":${'['.repeat(1e6)}`,
    413,
    'limit_exceeded',
    '[1].content[0][0][0][0][0][0]',
  ],
  [
    'an unknown format',
    '/v1/sessions/a/prepare',
    { format: 'morse', request: {} },
    400,
    'invalid_request',
    'format',
  ],
  ['no request', '/v1/sessions/a/prepare', { format: 'openai-chat' }, 400, 'invalid_request', 'request'],
  [
    'a wrong message',
    '/v1/sessions/a/prepare',
    { format: 'openai-chat', request: { messages: [7] } },
    400,
    'invalid_message',
    'messages[0]',
  ],
  ['a run without a prompt', '/v1/sessions/a/runs', {}, 400, 'invalid_request', 'prompt'],
  [
    'a limit of no steps',
    '/v1/sessions/a/tasks',
    { prompt: 'Go', limits: { steps: 0 } },
    400,
    'invalid_request',
    'limits.steps',
  ],
  ['an ask with tools', '/v1/sessions/a/ask-all', { tools: [] }, 400, 'invalid_request', 'tools'],
  [
    'other arguments in an approval',
    '/v1/sessions/a/approvals/1/approve',
    { input: {} },
    400,
    'invalid_request',
    'input',
  ],
  ['an id that no URL can hold', '/v1/sessions', { id: '..' }, 400, 'invalid_request', 'id'],
  ['NUL in an id', '/v1/sessions', { id: 'a\0' }, 400, 'invalid_request', 'id'],
  ['a reserved agent', '/v1/sessions', { agent: '\u0001project' }, 400, 'invalid_option', 'agent'],
  ['NUL in a path', '/v1/sessions/a%00/items', say(''), 400, 'invalid_request', 'id'],
  ['a broken escape', '/v1/sessions/%E0%A4%A/items', say(''), 400, 'invalid_request', 'path'],
  ['an unknown parameter', `${ITEMS}?onwer=bob`, say(''), 400, 'invalid_request', 'onwer'],
  [
    'a file without content',
    '/v1/projects/p/files',
    { files: [{ path: 'package.json' }] },
    400,
    'invalid_request',
    'files[0].content',
  ],
])(
  '%s is refused with a code and a path, and changes nothing',
  async (_, path, body, status, code, field) => {
    const { rig, alice } = await setUp();
    const before = await rig.store.listSessions({ owner: 'alice', limit: 10 });
    const answer = await alice.call('POST', path, body);
    expect({ status: answer.status, ...answer.body.error }).toMatchObject({ status, code, path: field });
    expect(answer.text.length).toBeLessThan(600);
    expect(await rig.store.listSessions({ owner: 'alice', limit: 10 })).toEqual(before);
  },
);

test.each(['limit=0', 'limit=1001', 'limit=x', 'cursor=x', 'after=-1', 'order=up'])(
  'a list refuses %s',
  async (query) => {
    const { alice } = await setUp();
    const { status, body } = await alice.call('GET', `${ITEMS}?${query}`);
    expect([status, body.error.path]).toEqual([400, query.split('=')[0]]);
  },
);

/** Copies of a value, each with one field replaced. */
function* spoiled(value: any, junk: unknown): Generator<unknown> {
  yield junk;
  if (typeof value !== 'object' || value === null) return;
  for (const key of Object.keys(value))
    for (const field of spoiled(value[key], junk))
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: field });
}

async function openApproval(owner: Caller): Promise<string> {
  await owner.ok('POST', '/v1/sessions/chat/runs/cancel');
  await owner.ok('POST', '/v1/sessions/chat/tasks', { prompt: 'Plan it.', stream: true });
  return (await owner.ok('GET', '/v1/sessions/chat/runs?limit=1')).runs[0].approvals[0].id;
}

test('no wrong value in any field of any route is a failure of the server', async () => {
  const { agent, remove } = await fullAgent();
  onTestFinished(remove);
  const rig = useRig({ agent });
  const { ids } = await staged(rig, await newWorkspace(rig), 'idle');
  const alice = rig.as('alice');
  const { paths } = await alice.ok('GET', '/openapi.json');
  let refusals = 0;
  for (const [path, methods] of Object.entries<object>(paths)) {
    for (const [method, { operationId, requestBody }] of Object.entries(methods)) {
      if (!requestBody) continue;
      const values: any = { ...ids, id: path.includes('projects') ? 'team' : 'chat', user: 'bob' };
      for (const junk of [
        null,
        -1e308,
        1e308,
        '\0\ud800',
        [[]],
        JSON.parse('{"__proto__":1,"toString":1}'),
      ]) {
        for (const body of spoiled(routeCases[operationId]?.body ?? {}, junk)) {
          if (path.includes('{approvalId}')) values.approvalId = await openApproval(alice);
          const address = path.replace(/\{(\w+)\}/g, (_, name) => values[name]);
          const sent = JSON.stringify(body);
          const { status } = await alice.call(method.toUpperCase(), address, sent);
          expect(status, `${operationId} ${sent} ${JSON.stringify(rig.logs.at(-1))}`).toBeLessThan(500);
          if (status >= 400) refusals++;
          if (status === 202) await alice.ok('POST', '/v1/sessions/chat/runs/cancel');
        }
      }
    }
  }
  expect(refusals).toBeGreaterThan(300);
});

test('too large a body gets its answer over a socket, with a length or in chunks', async () => {
  const { rig } = await setUp({ limits: { bodyBytes: 100_000 } });
  const { url, close } = await listen(rig.server, { graceMs: 100 });
  onTestFinished(close);
  const headers = { authorization: `Bearer ${await tokenFor('alice')}` };
  const large = JSON.stringify(say('x'.repeat(2_000_000)));
  const post = async (path: string, body: unknown) =>
    answerOf(await fetch(url + path, { method: 'POST', headers, body, duplex: 'half' } as RequestInit));
  for (const body of [large, new Blob([large]).stream()]) {
    const { status, body: answer } = await post(ITEMS, body);
    expect([status, answer.error.facts]).toEqual([413, { path: 'body', limit: 'bodyBytes', max: 100_000 }]);
  }
  expect((await post('/v1/import', new Blob([large]).stream())).body.error.code).toBe('export_damaged');
  expect((await post(ITEMS, new Blob([JSON.stringify(say('small'))]).stream())).status).toBe(201);
});

test('NUL, lone surrogates and a key named __proto__ come back unchanged', async () => {
  const { alice } = await setUp();
  const odd = 'a\0b \ud800 \udc00 \\" [';
  await alice.ok('POST', ITEMS, say(odd));
  const sent = chatRequest(`${odd}?`);
  const request = JSON.parse(`{"__proto__":{"a":1},${JSON.stringify(sent.request).slice(1)}`);
  const prepared = await alice.call('POST', '/v1/sessions/a/prepare', { ...sent, request });
  expect(prepared.text).toContain('"__proto__":{"a":1}');
  await alice.ok('POST', '/v1/sessions/a/record', chatReply(odd));
  expect((await alice.ok('GET', ITEMS)).items.map(({ text }: any) => text)).toEqual([odd, `${odd}?`, odd]);
  expect((await alice.ok('POST', '/v1/sessions/a/memories', { text: odd })).text).toBe(odd);
});

test.each([
  'a/b',
  'a/../b',
  '...',
  '100%',
  '%2F',
  '%25',
  'a b+c?d#e',
  'line\nbreak',
  'Zoë 🌍',
  '__proto__',
  ':id',
  '*',
])('the id %j works in a path', async (id) => {
  const alice = useRig().as('alice');
  await alice.ok('POST', '/v1/sessions', { id, project: id });
  expect((await alice.ok('GET', `/v1/sessions/${encodeURIComponent(id)}`)).id).toBe(id);
  expect((await alice.ok('GET', `/v1/projects/${encodeURIComponent(id)}`)).id).toBe(id);
});

test('an unknown route or method gets an error like any other', async () => {
  const { alice } = await setUp();
  expect((await alice.call('GET', '/v2')).body.error.code).toBe('not_found');
  const { status, headers } = await alice.call('PUT', ITEMS);
  expect([status, headers.get('allow')]).toEqual([405, 'GET, POST']);
});
