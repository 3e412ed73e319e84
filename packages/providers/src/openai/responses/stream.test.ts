import { describe, expect, it } from 'vitest';
import { collect, frozen } from '../../shared/loopback.fixture.ts';
import { openaiResponses as format } from './format.ts';
import { call, plain, said, search, thought, user } from './items.fixture.ts';

const usage = { input_tokens: 90, output_tokens: 5, input_tokens_details: { cached_tokens: 64 } };
const response = (output, more = {}): any => ({
  model: 'gpt-5',
  status: 'completed',
  output,
  usage,
  ...more,
});
const added = (output_index, item) => ({ type: 'response.output_item.added', output_index, item });
const done = (output_index, item) => ({ type: 'response.output_item.done', output_index, item });
const delta = (output_index, text) => ({
  type: 'response.output_text.delta',
  output_index,
  content_index: 0,
  delta: text,
});
const completed = (output) => ({ type: 'response.completed', response: response(output) });
const collected = (events) => collect(format.collectStream(), frozen(events));

describe('a reply', () => {
  it("is the response's output, without what the SDK's helpers add", () => {
    const content = [{ ...(said('x').content as object[])[0], parsed: null }];
    const output = [thought(), said('x', { content }), call({ parsed_arguments: {} })];
    expect(format.readReply(frozen(response(output)))).toStrictEqual({
      message: [thought(), said('x'), call()],
      model: 'gpt-5',
      usage: {
        inputTokens: 90,
        outputTokens: 5,
        cacheReadTokens: 64,
        cacheWriteTokens: 0,
        requestTokens: 90,
      },
    });
  });

  it('reports long cache writes', () => {
    const input_tokens_details = {
      cache_write_tokens: 30,
      cache_write_tokens_details: { ttl_12h_tokens: 20 },
    };
    const reply = format.readReply(response([said('x')], { usage: { ...usage, input_tokens_details } }));
    expect(reply.usage).toMatchObject({ cacheWriteTokens: 30, longCacheWriteTokens: 20 });
  });

  it.each([
    [[search, said('x')], {}],
    [[said('x')], { previous_response_id: 'resp_1' }],
    [[said('x')], { prompt: { id: 'pmpt_1' } }],
    [[said('x')], { input_transformations: [{ action: 'removed' }] }],
  ])('gives no request size when the server added or removed something: %#', (output, more) => {
    const reply = format.readReply(response(output, more));
    expect([reply.usage?.inputTokens, reply.usage?.requestTokens]).toEqual([90, undefined]);
  });

  it.each([
    ['max_output_tokens', true],
    ['content_filter', undefined],
  ])('that is incomplete for %s has truncated: %s', (reason, truncated) => {
    const reply = format.readReply(response([], { status: 'incomplete', incomplete_details: { reason } }));
    expect([reply.truncated, reply.message]).toEqual([truncated, [plain('')]]);
  });

  it('that failed midway is partial', () => {
    const output = [said('x'), call({ status: 'in_progress' })];
    expect(format.readReply(response(output, { status: 'failed' }))).toMatchObject({
      partial: true,
      message: [said('x')],
    });
  });

  it.each([
    [null, 'reply'],
    [{ choices: [] }, 'reply.output'],
    [response([thought(), call({ call_id: 1 })]), 'reply.output[1].call_id'],
    [response([user('x')]), 'reply.output[0].role'],
    [response([], { status: 'queued' }), 'reply.status'],
    [response([], { status: 'failed' }), 'reply.status'],
  ])('%j is refused at %s', (reply: any, path) => {
    expect(() => format.readReply(reply)).toThrow(
      expect.objectContaining({ code: 'invalid_reply', facts: expect.objectContaining({ path }) }),
    );
  });
});

describe('a stream', () => {
  const second = thought({ id: 'rs_2' });
  const output = [thought(), said('ab'), second, call()];
  const events = [
    added(0, thought({ encrypted_content: 'early' })),
    done(0, thought()),
    added(1, said('', { content: [], status: 'in_progress' })),
    delta(1, 'a'),
    delta(1, 'b'),
    done(1, said('ab')),
    done(2, second),
    added(3, call({ arguments: '' })),
    done(3, call()),
  ];

  it.each([
    ['everything', output],
    ['no encrypted reasoning', output.map(({ encrypted_content, ...item }) => item)],
    ['nothing', []],
  ])('gives the whole output when its last event repeats %s', async (_name, final) => {
    expect(await collected([...events, completed(final)])).toEqual(format.readReply(response(output)));
  });

  it('keeps text, whole calls and followed reasoning, wherever it is cut', async () => {
    const replies = await Promise.all(events.map((_event, last) => collected(events.slice(0, last + 1))));
    const cut = (text) => [thought(), said(text, { status: 'incomplete' })];
    const spoken = output.slice(0, 2);
    expect(replies.map((reply) => reply?.message)).toEqual([
      ...[undefined, undefined, undefined, cut('a'), cut('ab')],
      ...[spoken, spoken, spoken, output],
    ]);
    expect(replies.slice(3).every((reply) => reply?.partial)).toBe(true);
  });

  it('drops reasoning whose own follower was lost, and the ids behind it', async () => {
    const reply = await collected([
      done(0, thought()),
      added(1, call()),
      done(2, call({ id: 'fc_2', call_id: 'b' })),
    ]);
    expect(reply?.message).toStrictEqual([
      { type: 'function_call', call_id: 'b', name: 'read', arguments: '{}' },
    ]);
  });

  it('drops a hosted call whose output never came', async () => {
    const hosted = { type: 'tool_search_call', execution: 'server', call_id: null, arguments: {} };
    expect((await collected([done(0, said('x')), done(1, hosted)]))?.message).toEqual([said('x')]);
  });

  it('keeps a hosted call only when its own output follows it', async () => {
    const hosted = (call_id) => ({ type: 'tool_search_call', execution: 'server', call_id, arguments: {} });
    const found = (call_id) => ({ type: 'tool_search_output', execution: 'server', call_id, tools: [] });
    const output = [hosted('a'), found('a'), hosted('b'), hosted('a')];
    expect((await collected(output.map((item, index) => done(index, item))))?.message).toEqual(
      output.slice(0, 2),
    );
  });

  it('keeps the start of a refusal', async () => {
    const reply = await collected([{ ...delta(0, 'No'), type: 'response.refusal.delta' }]);
    expect(reply?.message).toMatchObject([
      { role: 'assistant', content: [{ type: 'refusal', refusal: 'No' }] },
    ]);
  });
});
