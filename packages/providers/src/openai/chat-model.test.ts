import OpenAI from 'openai';
import { expect, it } from 'vitest';
import { serve } from '../shared/loopback.fixture.ts';
import { openaiModel } from './index.ts';

// These clients only build requests, and never send one.
const at = (baseURL) => new OpenAI({ baseURL, apiKey: 'test' });
const local = 'http://localhost:11434/v1';
const openai = 'https://api.openai.com/v1';
const requestOf = (baseURL, model, options = {}, setup = {}): any =>
  openaiModel(at(baseURL), model, options).request({ maxOutputTokens: 100, ...setup }, []);

it.each([
  [openai, 'openai-responses'],
  ['https://eu.api.openai.com/v1', 'openai-responses'],
  ['https://api.x.ai/v1', 'openai-responses'],
  ['https://api.openai.com.example.test/v1', 'openai-chat'],
  [local, 'openai-chat'],
  ['/proxy', 'openai-chat'],
])('chooses the API for %s', (baseURL, name) => {
  expect(openaiModel(at(baseURL), 'm').format.name).toBe(name);
});

it.each([
  [openai, 'gpt-4o', 'max_completion_tokens'],
  ['https://acme.openai.azure.com/openai/v1', 'prod', 'max_completion_tokens'],
  [local, 'gpt-5-mini', 'max_completion_tokens'],
  [local, 'openai/o3', 'max_completion_tokens'],
  [local, 'gpt-oss:20b', 'max_tokens'],
  [local, 'llama3:8b', 'max_tokens'],
])('at %s limits %s with %s', (baseURL, model, field) => {
  expect(requestOf(baseURL, model, { api: 'chat' })).toStrictEqual({
    model,
    messages: [],
    [field]: 100,
    stream: true,
    stream_options: { include_usage: true },
  });
});

it('leaves out stream_options when told to, and tool_choice when there are no tools', () => {
  const request = requestOf(local, 'm', { params: { stream_options: null, tool_choice: 'auto', seed: 1 } });
  expect(request).toStrictEqual({ model: 'm', messages: [], max_tokens: 100, stream: true, seed: 1 });
});

it('builds a Responses request that stores nothing', () => {
  const params = { tools: [{ type: 'web_search' }], include: ['web_search_call.results'] };
  const setup = { system: 'Be brief.', maxOutputTokens: 1, tools: [{ name: 'read', inputSchema: {} }] };
  expect(requestOf(openai, 'gpt-5', { params }, setup)).toStrictEqual({
    model: 'gpt-5',
    instructions: 'Be brief.',
    input: [],
    tools: [
      { type: 'web_search' },
      { type: 'function', name: 'read', parameters: { type: 'object' }, strict: false },
    ],
    max_output_tokens: 16,
    store: false,
    include: ['web_search_call.results', 'reasoning.encrypted_content'],
    stream: true,
  });
  expect(requestOf(openai, 'gpt-5', { params: { store: true } }).store).toBe(true);
  expect(requestOf(openai, 'gpt-4o')).not.toHaveProperty('include');
  expect(requestOf(openai, 'prod', { params: { include: null } }).include).toBeNull();
});

it.each([
  [null, {}, 'client'],
  [at(local), { api: 'completions' }, 'options.api'],
  [at(local), { params: { max_tokens: 1 } }, 'options.params.max_tokens'],
  [at(openai), { params: { previous_response_id: 'resp_1' } }, 'options.params.previous_response_id'],
])('refuses a bad argument: %#', (client: any, options: any, path) => {
  expect(() => openaiModel(client, 'm', options)).toThrow(
    expect.objectContaining({ code: 'invalid_option', facts: { path } }),
  );
});

const failed = (code, message) => ({ type: 'response.failed', response: { error: { code, message } } });

it.each([
  ['responses', failed('server_error', 'Sorry.'), 'model_outage'],
  ['responses', failed('rate_limit_exceeded', 'Slow down.'), 'model_rate_limited'],
  ['responses', failed('invalid_prompt', 'No.'), 'model_rejected'],
  ['responses', { type: 'error', code: 'context_length_exceeded', message: 'Too much.' }, 'model_overflow'],
  ['chat', { choices: [{ delta: {}, finish_reason: 'error' }] }, 'model_outage'],
])('sorts a failure inside a %s stream: %j', async (api: any, event, code) => {
  const model = openaiModel(at(await serve([event])), 'm', { api });
  const events = model.stream(model.request({ maxOutputTokens: 100 }, []), {});
  await expect(events[Symbol.asyncIterator]().next()).rejects.toMatchObject({ code });
});

it('finds no words in a delta that a compatible server left out', () => {
  expect(openaiModel(at(openai), 'm').textOf({ type: 'response.output_text.delta' })).toBe('');
});
