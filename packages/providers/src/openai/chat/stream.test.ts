import OpenAI from 'openai';
import { expect, it } from 'vitest';
import { collect, frozen, serve } from '../../shared/loopback.fixture.ts';
import { openaiChat as format } from './format.ts';

const params = { model: 'gpt-4o', messages: [] };
const connect = async (answer, status?) =>
  new OpenAI({ baseURL: await serve(answer, status), apiKey: 'test', maxRetries: 0 }).chat.completions;
const usage = { prompt_tokens: 90, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 64 } };
const chunk = (delta, more = {}): any => ({
  id: 'c',
  model: 'gpt-4o',
  choices: [{ index: 0, delta, ...more }],
});
const chunks = (...deltas) => [
  chunk({ role: 'assistant', content: '', refusal: null }),
  ...deltas.map((delta) => chunk(delta)),
  chunk({}, { finish_reason: 'stop' }),
  { id: 'c', model: 'gpt-4o', choices: [], usage },
];
const opening = (index, id, args = '') => ({
  tool_calls: [{ index, id, type: 'function', function: { name: 'read', arguments: args } }],
});
const piece = (index, args) => ({ tool_calls: [{ index, function: { arguments: args } }] });

it.each([
  ['text', chunks({ content: 'He' }, { content: 'llo' }), { content: 'Hello' }],
  [
    'a refusal',
    chunks({ refusal: 'N' }, { refusal: 'o.' }),
    { content: [{ type: 'refusal', refusal: 'No.' }] },
  ],
  [
    'interleaved calls',
    chunks(opening(0, 'a'), opening(1, 'b'), piece(1, '{}'), piece(0, '{"p"'), piece(0, ':1}')),
    { content: null, tool_calls: [{ function: { arguments: '{"p":1}' } }, { id: 'b' }] },
  ],
  [
    'a second choice',
    [
      ...chunks({ content: 'a' }),
      chunk({ role: 'assistant', content: 'b' }, { index: 1, finish_reason: 'stop' }),
    ],
    { content: 'a' },
  ],
  [
    'audio that ends without a finish reason',
    chunks(
      { audio: { id: 'au', transcript: 'H', data: 'A' } },
      { audio: { transcript: 'i' } },
      { audio: { expires_at: 1 } },
    ).toSpliced(-2, 1),
    { content: 'Hi', audio: { id: 'au' } },
  ],
  [
    'a legacy call',
    chunks({ function_call: { name: 'read', arguments: '{' } }, { function_call: { arguments: '}' } }),
    { function_call: { name: 'read', arguments: '{}' } },
  ],
])("collects the SDK's own final completion: %s", async (_name, events, expected) => {
  const api = await connect(events);
  const reply = await collect(format.collectStream(), await api.create({ ...params, stream: true }));
  expect(reply).toEqual(format.readReply(await api.stream(params).finalChatCompletion()));
  expect(reply?.message).toMatchObject(expected);
  expect(format.flaw(reply?.message)).toBeUndefined();
});

it('keeps text and whole calls, wherever the stream is cut', async () => {
  const events = frozen(chunks({ content: 'a' }, opening(0, 'x'), piece(0, '{}'), opening(1, 'y', '{"p')));
  const replies: any[] = await Promise.all(
    [1, 2, 3, 4, 5].map((length) => collect(format.collectStream(), events.slice(0, length))),
  );
  expect(
    replies.map((reply) => reply && [reply.partial, reply.message.content, reply.message.tool_calls?.length]),
  ).toEqual([undefined, [true, 'a', undefined], [true, 'a', undefined], [true, 'a', 1], [true, 'a', 1]]);
});

it("joins a compatible server's extra fields, and separates its calls that have no index", async () => {
  const repeated = (reasoning_content) => ({ role: 'assistant', reasoning_content });
  const events = chunks(
    repeated('H'),
    repeated('m'),
    opening(undefined, 'a', '{}'),
    opening(undefined, 'b', '{}'),
  );
  expect((await collect(format.collectStream(), frozen(events)))?.message).toMatchObject({
    role: 'assistant',
    reasoning_content: 'Hm',
    tool_calls: [{ id: 'a' }, { id: 'b' }],
  });
});

it('reads a plain reply without its response-only fields', async () => {
  const message = { role: 'assistant', content: 'hi', refusal: null };
  const choices = [{ index: 0, message: { ...message, annotations: [], tool_calls: [] } }];
  const api = await connect({ model: 'gpt-4o', choices, usage });
  expect(format.readReply(await api.parse(params))).toStrictEqual({
    message,
    model: 'gpt-4o',
    usage: { inputTokens: 90, outputTokens: 5, cacheReadTokens: 64, cacheWriteTokens: 0, requestTokens: 90 },
  });
});

it.each([
  [null, 'reply'],
  [{ choices: [] }, 'reply.choices[0]'],
  [chunk({}), 'reply.choices[0].message'],
  [{ choices: [{ message: { content: 1 } }] }, 'reply.choices[0].message.content'],
])('refuses the reply %j at %s', (reply: any, path) => {
  expect(() => format.readReply(reply)).toThrow(`${path} must be`);
});

const overflow = 'context_length_exceeded';
const tooLong = "This model's maximum context length is 8192 tokens. However,";

it.each([
  [overflow, `${tooLong} your messages resulted in 9000 tokens.`, { tokens: 9000, limit: 8192 }],
  [
    overflow,
    `${tooLong} you requested 9000 tokens (8000 in the messages, 1000 in the completion).`,
    { tokens: 8000, limit: 7192 },
  ],
  [
    overflow,
    'Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 300000 tokens.',
    { tokens: 300_000, limit: 272_000 },
  ],
  [overflow, 'Too much.', {}],
  [
    null,
    "This model's maximum prompt length is 100 but the request contains 120 tokens.",
    { tokens: 120, limit: 100 },
  ],
  ['rate_limit_exceeded', 'Request too large for gpt-4o on tokens per min', undefined],
])('reads overflow from %s: %s', async (code, message, expected) => {
  const api = await connect({ error: { code, message } }, 400);
  const cause = await api.create(params).catch((thrown) => thrown);
  expect(cause).toBeInstanceOf(OpenAI.BadRequestError);
  expect(format.readOverflow(cause)).toEqual(expected);
  expect(format.readOverflow(new Error('The turn failed.', { cause }))).toEqual(expected);
});

it.each([
  [{ role: 'assistant', content: '', reasoning_content: '' }, undefined],
  [{ reasoning_content: 'Hm.' }, {}],
  [{ reasoning_details: [{ type: 'reasoning.text', text: 'Hm.' }] }, {}],
  [opening(0, 'a', '{"pa'), {}],
])('tells whether a stream that broke off after %j must be paid for', (delta, begun) => {
  const collector = format.collectStream();
  collector.push(chunk(delta));
  expect([collector.reply(), collector.begun?.()]).toEqual([undefined, begun]);
});
