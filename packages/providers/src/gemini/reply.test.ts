import { describe, expect, it } from 'vitest';
import { collect, frozen } from '../shared/loopback.fixture.ts';
import { geminiContents as format } from './index.ts';

const response = (parts, finishReason?, rest = {}) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason }],
  ...rest,
});
const streamed = (...chunks) => collect(format.collectStream(), frozen(chunks));
const message = (...parts) => ({ role: 'model', parts });
const counts = {
  promptTokenCount: 100,
  cachedContentTokenCount: 60,
  candidatesTokenCount: 5,
  thoughtsTokenCount: 7,
};
const usage = { inputTokens: 100, outputTokens: 12, cacheReadTokens: 60, cacheWriteTokens: 0 };

describe.each([
  ['whole', async (body) => format.readReply(frozen(body))],
  ['streamed', streamed],
])('a Gemini reply, %s', (_, read) => {
  it('has its model and usage, and says when it was cut off', async () => {
    const body = response([{ text: 'a' }], 'MAX_TOKENS', { usageMetadata: counts, modelVersion: 'g' });
    expect(await read(body)).toStrictEqual({
      message: message({ text: 'a' }),
      model: 'g',
      usage: { ...usage, requestTokens: 100 },
      truncated: true,
    });
  });

  it('bills what server tools read, and does not take it for the size of the request', async () => {
    const usageMetadata = { ...counts, toolUsePromptTokenCount: 50 };
    const reply = await read(response([{ text: 'a' }], 'STOP', { usageMetadata }));
    expect(reply.usage).toStrictEqual({ ...usage, inputTokens: 150 });
  });

  it.each([
    { promptFeedback: { blockReason: 'SAFETY' } },
    { prompt_feedback: { block_reason: 'SAFETY' }, candidates: [] },
    { candidates: [{ finishReason: 'SAFETY' }] },
    { candidates: [{ content: { role: 'model' }, finish_reason: 'STOP' }] },
  ])('is an empty message with its usage for %j', async (body) => {
    expect(await read({ ...body, usageMetadata: counts })).toMatchObject({ message: message(), usage });
  });
});

it.each([
  [Promise.resolve({}), 'reply.candidates'],
  [{ choices: [] }, 'reply.candidates'],
  [response([{ text: 1 }]), 'reply.candidates[0].content.parts[0].text'],
])('refuses the reply %j', (body, path) => {
  expect(() => format.readReply(body)).toThrow(
    expect.objectContaining({ code: 'invalid_reply', facts: expect.objectContaining({ path }) }),
  );
});

describe('a Gemini stream', () => {
  const each = (...parts) => parts.map((part) => response([part]));
  const end = response([{ text: '' }], 'STOP');

  it('merges text, but never across a signature or a thought', async () => {
    const thought = (text) => ({ text, thought: true });
    const [first, last] = ['a', ''].map((text) => ({ text, thoughtSignature: 'c2ln' }));
    const reply = await streamed(
      ...each(thought('h'), thought('m'), first, { text: 'b' }, { text: 'c' }, last),
      end,
    );
    expect(reply).toStrictEqual({ message: message(thought('hm'), first, { text: 'bc' }, last) });
  });

  it('follows the first candidate only, and is partial without a finish reason', async () => {
    const other = { candidates: [{ index: 1, content: message({ text: 'x' }), finishReason: 'STOP' }] };
    expect(await streamed(other)).toBeUndefined();
    expect(await streamed(...each({ text: 'a' }), other)).toEqual({
      message: message({ text: 'a' }),
      partial: true,
    });
  });

  it('gives the last answer, and the usage of all, when the SDK runs callable tools', async () => {
    const call = response([{ functionCall: { name: 'read' } }], 'STOP', { usageMetadata: counts });
    const result = {
      candidates: [{ content: { role: 'user', parts: [{ functionResponse: { name: 'read' } }] } }],
    };
    const answer = response([{ text: 'a' }], 'STOP', { usageMetadata: { promptTokenCount: 130 } });
    expect(await streamed(call, result, answer)).toStrictEqual({
      message: message({ text: 'a' }),
      usage: { ...usage, inputTokens: 230, requestTokens: 100 },
    });
  });

  it('keeps no reference into an event', () => {
    const args = { path: 'a' };
    const collector = format.collectStream();
    collector.push(response([{ functionCall: { name: 'read', args } }]));
    args.path = 'b';
    expect(collector.reply().message.parts[0].functionCall.args).toEqual({ path: 'a' });
  });

  it('puts streamed arguments together, and leaves out a call that is cut off', async () => {
    const piece = (jsonPath, value) => ({
      functionCall: { partialArgs: [{ jsonPath, ...value }], willContinue: true },
    });
    const opening = { functionCall: { name: 'go', willContinue: true }, thoughtSignature: 'c2ln' };
    const reply = await streamed(
      ...each(
        opening,
        piece("$.stops[0]['to city']", { stringValue: 'Os' }),
        piece("$.stops[0]['to city']", { stringValue: 'lo' }),
        piece('$.stops[1]', { nullValue: 'NULL_VALUE' }),
        piece('$.__proto__.fast', { boolValue: false }),
        { functionCall: {} },
        opening,
      ),
    );
    const args = '{"stops":[{"to city":"Oslo"},null],"__proto__":{"fast":false}}';
    expect(JSON.stringify(reply.message.parts)).toBe(
      `[{"functionCall":{"name":"go","args":${args}},"thoughtSignature":"c2ln"}]`,
    );
    expect({}).not.toHaveProperty('fast');
  });
});

it('tells that a stream which broke off inside its first call must be paid for', () => {
  const collector = format.collectStream();
  expect(collector.begun?.()).toBeUndefined();
  const part = { functionCall: { name: 'read', willContinue: true } };
  collector.push(response([part], undefined, { usageMetadata: counts }));
  expect(collector.reply()).toBeUndefined();
  expect(collector.begun?.()).toMatchObject({ usage });
});

it('tells the same of one that broke off after the SDK had run a tool', () => {
  const collector = format.collectStream();
  collector.push(response([{ functionCall: { name: 'read' } }], 'STOP', { usageMetadata: counts }));
  collector.push(response([{ functionResponse: { name: 'read', response: {} } }]));
  expect(collector.reply()).toBeUndefined();
  expect(collector.begun?.()).toMatchObject({ usage });
});
